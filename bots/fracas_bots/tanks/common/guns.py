"""The guns that learn nothing. Each gives the heading to fire along."""

import math
from dataclasses import dataclass

from fracas import hypot, tanks
from fracas_bots.tanks.common.enemies import Enemy
from fracas_bots.tanks.common.motion import inside
from fracas_jit import outlined

LONGEST_FLIGHT = 120  # Ticks. The slowest bullet is then beyond the radar's reach.
SWING_TICKS = 4  # So shortly before a shot, the gun could not swing to another target.


@dataclass
class Shot:
    """The bullet that would be fired in the next tick."""

    x: float = 0.0
    y: float = 0.0
    power: float = 1.0
    delay: int = 1  # Moves that the enemy makes between its sighting and the bullet's first step.
    width: float = 0.0  # Of the field.
    height: float = 0.0


def towards(shot: Shot, x: float, y: float) -> float:
    return math.degrees(math.atan2(x - shot.x, y - shot.y))


def has_arrived(shot: Shot, power: float, moves: int, x: float, y: float) -> bool:
    """Whether a bullet is as far out as an enemy that has reached (x, y) in that many moves."""
    return (moves - shot.delay + 1) * tanks.bullet_speed(power) >= hypot(x - shot.x, y - shot.y)


@outlined
def lead(enemy: Enemy, shot: Shot, heading: float, speed: float, turn_rate: float) -> float:
    """The heading that hits an enemy which goes on like that, as far as the walls let it."""
    x, y = enemy.x, enemy.y
    for moves in range(1, shot.delay + LONGEST_FLIGHT):
        heading += turn_rate
        x, y = tanks.project(x, y, heading, speed)
        x, y = inside(x, shot.width), inside(y, shot.height)
        if has_arrived(shot, shot.power, moves, x, y):
            break
    return towards(shot, x, y)


def point(enemy: Enemy, shot: Shot) -> float:
    return towards(shot, enemy.x, enemy.y)


def linear(enemy: Enemy, shot: Shot) -> float:
    return lead(enemy, shot, enemy.heading, enemy.speed, 0.0)


def circular(enemy: Enemy, shot: Shot) -> float:
    return lead(enemy, shot, enemy.heading, enemy.speed, enemy.turn_rate)


def spray(enemy: Enemy, shot: Shot, number: int, width: float) -> float:
    """Bullets go in turn to the middle and the two ends of a line of that width across the enemy."""
    aside = ((number + 1) % 3 - 1) * width / 2
    return point(enemy, shot) + math.degrees(math.atan2(aside, hypot(enemy.x - shot.x, enemy.y - shot.y)))
