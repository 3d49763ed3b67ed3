"""A gun for `nemesis` that counts how far round an enemy gets while a bullet flies, and fires there.

fracas match tanks nemesis:gun=examples/guess_gun.py crazy
"""

import math
from dataclasses import dataclass

from fracas import Floats, clamp, floats, hypot, several, sign, tanks
from fracas_bots.tanks.nemesis import Enemy, Shot, towards

COMPILED = True  # Leave this out to use any Python at all, and the debugger.
BINS, MIDDLE = 31, 15
WAVES = 64
SPEED = 17.0  # Of a bullet of power 1.


@dataclass
class Wave:
    """A pretend bullet, which spreads in every direction from where we were at a sighting."""

    flying: bool = False
    turn: int = 0
    x: float = 0.0
    y: float = 0.0
    direction: float = 0.0
    way: float = 1.0
    segment: int = 0


@dataclass
class Knowledge:
    """Each enemy gets a copy, and `fracas train` saves it."""

    visits: Floats = floats(15, BINS)  # By segment, and by the share of the widest escape angle.
    waves: list[Wave] = several(Wave, WAVES)


def speed_across(enemy: Enemy) -> float:
    return enemy.speed * math.sin(math.radians(enemy.heading - enemy.direction))


def segment_of(enemy: Enemy) -> int:
    """By how fast it crosses our sights, and whether its turn speeds that up or slows it."""
    across = speed_across(enemy)
    gain = sign(across) * enemy.speed * math.cos(math.radians(enemy.heading - enemy.direction))
    return 3 * min(int(abs(across) / 1.6), 4) + int(clamp(gain * enemy.turn_rate / 10 + 1.5, 0.0, 2.0))


def bin_width(bullet_speed: float) -> float:
    return math.degrees(math.asin(8 / bullet_speed)) / MIDDLE


def observe(knowledge: Knowledge, enemy: Enemy, rate: float) -> None:
    for index in range(WAVES):
        wave = knowledge.waves[index]
        east, north = enemy.x - wave.x, enemy.y - wave.y
        if enemy.gap == 0:  # A new round, or it was out of sight.
            wave.flying = False
        elif wave.flying and (enemy.seen - wave.turn) * SPEED >= hypot(east, north):
            wave.flying = False
            angle = wave.way * tanks.relative(math.degrees(math.atan2(east, north)) - wave.direction)
            reached = int(clamp(MIDDLE + angle / bin_width(SPEED) + 0.5, 0.0, BINS - 1.0))
            for other in range(BINS):  # Old visits fade, in case the enemy changes its ways.
                knowledge.visits[wave.segment, other] *= 1 - rate / 100
            knowledge.visits[wave.segment, reached] += rate
    wave = knowledge.waves[enemy.seen % WAVES]
    wave.flying, wave.turn, wave.direction = True, enemy.seen, enemy.direction
    wave.x, wave.y = tanks.project(enemy.x, enemy.y, enemy.direction, -enemy.distance)
    wave.way, wave.segment = sign(speed_across(enemy)), segment_of(enemy)


def aim(knowledge: Knowledge, enemy: Enemy, shot: Shot) -> float:
    visits, best = knowledge.visits[segment_of(enemy)], MIDDLE
    for index in range(BINS):
        if visits[index] > visits[best]:
            best = index
    angle = (best - MIDDLE) * bin_width(tanks.bullet_speed(shot.power))
    return towards(shot, enemy.x, enemy.y) + sign(speed_across(enemy)) * angle
