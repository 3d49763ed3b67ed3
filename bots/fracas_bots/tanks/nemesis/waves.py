"""The gunner of `nemesis-2`. With each real bullet goes a virtual one for every gun and power.

So each shot teaches the value of every action, and none is spent on exploring.
"""

import math
from dataclasses import dataclass

from fracas import Floats, floats, hypot, tanks
from fracas.tanks.bullets import damage_of, heat_of
from fracas_bots.tanks.common.enemies import Enemy
from fracas_bots.tanks.common.motion import HALF_SIZE
from fracas_bots.tanks.nemesis.gunner import q_learn

GUNS = ("neural", "circular", "linear", "point")
POWERS = (0.5, 1.0, 2.0, 3.0)
ACTIONS = len(POWERS) * len(GUNS)  # An action is len(GUNS) * its power's index + its gun's.
RANGES, RANGE_STEP = 4, 150.0  # The states.
RATE, DISCOUNT = 0.02, 0.5
HEAD_START = 5  # What an inherited table counts for, in shots.
MOST_WAVES = 64


@dataclass
class Wave:
    """All the virtual bullets of one power, spreading from where they were fired."""

    flying: bool = False
    target: int = 0
    turn: int = 0
    x: float = 0.0
    y: float = 0.0
    power: float = 0.0
    state: int = 0
    first_action: int = 0
    headings: Floats = floats(len(GUNS))


def state_at(distance: float) -> int:
    return min(int(distance / RANGE_STEP), RANGES - 1)


def reward(power: float, hit: bool) -> float:
    """The energy that a bullet puts between the two tanks, for each unit of the gun's heat."""
    return ((damage_of(power) + 3 * power if hit else 0.0) - power) / heat_of(power)


def overshoot(wave: Wave, turn: int, x: float, y: float) -> float:
    """How far the step that follows that turn takes the wave beyond a place."""
    return (turn - wave.turn + 1) * tanks.bullet_speed(wave.power) - hypot(x - wave.x, y - wave.y)


def settle(wave: Wave, enemy: Enemy, table: Floats, counts: Floats) -> None:
    """If the wave has reached its target, which has just been seen, learn from each of its bullets."""
    beyond = overshoot(wave, enemy.seen, enemy.x, enemy.y)
    if beyond < 0:
        return
    wave.flying = False
    # If it passed between two sightings, the enemy was somewhere between them.
    back = min(int(beyond / tanks.bullet_speed(wave.power)) / max(enemy.gap, 1), 1.0) if enemy.gap else 0.0
    east = enemy.x + back * (enemy.last_x - enemy.x) - wave.x
    north = enemy.y + back * (enemy.last_y - enemy.y) - wave.y
    next_state = state_at(hypot(east, north))
    for gun in range(len(GUNS)):
        angle, action = math.radians(wave.headings[gun]), wave.first_action + gun
        sine, cosine = math.sin(angle), math.cos(angle)
        hit = abs(east * cosine - north * sine) <= HALF_SIZE * (abs(sine) + abs(cosine))
        counts[wave.state, action] += 1
        rate = max(RATE, 1 / (HEAD_START + counts[wave.state, action]))
        q_learn(table, wave.state, action, reward(wave.power, hit), next_state, rate, DISCOUNT)
