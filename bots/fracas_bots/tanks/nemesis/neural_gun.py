"""The paper's neural gun. A gun of your own has the same parts: see `docs/learners/own-gun.md`."""

import math
from dataclasses import dataclass, field

from fracas import Floats, floats, tanks
from fracas_bots.tanks.common.enemies import Enemy, note_error
from fracas_bots.tanks.common.guns import Shot, lead, towards
from fracas_bots.tanks.nemesis.bipolar import INPUTS, Network, forward, train

STILL = 0.05  # Units. A tank at full speed and full lock goes 0.56 to the side.


@dataclass
class Knowledge:
    network: Network = field(default_factory=Network)
    moves: Floats = floats(INPUTS)  # The last six as (right, ahead), oldest first.
    one_tick: bool = False  # Lead as the paper's listing does, and not for the bullet's flight.


def rounded(value: float, threshold: float) -> float:
    return 1.0 if value > threshold else -1.0 if value < -threshold else 0.0


def move_of(east: float, north: float, heading: float) -> tuple[float, float]:
    """One of the nine vectors (right, ahead), for a step from a place where the tank had that heading."""
    sine, cosine = tanks.project(0.0, 0.0, heading, 1.0)
    return rounded(east * cosine - north * sine, STILL), rounded(east * sine + north * cosine, STILL)


def observe(knowledge: Knowledge, enemy: Enemy, rate: float) -> None:
    moves = knowledge.moves
    if enemy.gap == 0:
        for index in range(INPUTS):
            moves[index] = 0.0
        return
    right, ahead = move_of(enemy.x - enemy.last_x, enemy.y - enemy.last_y, enemy.last_heading)
    note_error(enemy, train(knowledge.network, moves, right, ahead, rate))
    for index in range(INPUTS - 2):
        moves[index] = moves[index + 2]
    moves[INPUTS - 2], moves[INPUTS - 1] = right, ahead


def aim(knowledge: Knowledge, enemy: Enemy, shot: Shot) -> float:
    """The enemy is taken to keep its speed, along the vector that the network expects next."""
    forward(knowledge.network, knowledge.moves)
    right, ahead = rounded(knowledge.network.output[0], 0.5), rounded(knowledge.network.output[1], 0.5)
    heading = enemy.heading + math.degrees(math.atan2(right, ahead))
    speed = abs(enemy.speed) if right != 0 or ahead != 0 else 0.0
    if knowledge.one_tick:
        x, y = tanks.project(enemy.x, enemy.y, heading, speed * shot.delay)
        return towards(shot, x, y)
    return lead(enemy, shot, heading, speed, 0.0)
