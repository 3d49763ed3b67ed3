"""The guess-factor gun: it fires where the enemy went when things last looked like this."""

import math
from dataclasses import dataclass, field

from fracas import Floats, clamp, floats, hypot, several, tanks
from fracas.tanks.bullets import LEAST_POWER, MOST_POWER
from fracas_bots.tanks.champion import neighbours, waves
from fracas_bots.tanks.champion.neighbours import MOST_NEIGHBOURS, STRANGER, Log
from fracas_bots.tanks.champion.waves import Wave
from fracas_bots.tanks.common.enemies import MOST_TANKS, Enemy
from fracas_bots.tanks.common.guns import LONGEST_FLIGHT, Shot
from fracas_bots.tanks.common.motion import HALF_SIZE

WEIGHTS = (STRANGER, 3.0, 2.0, 3.0, 1.5, 3.0, 3.0, 0.5, 1.0, 2.0, 1.0, 3.0)
POINT_BLANK = 150.0


@dataclass
class Gun:
    target: int = -1
    heading: float = 0.0  # That it was last told to take,
    tolerance: float = 0.0  # and how far off that it may fire.
    shot: Shot = field(default_factory=Shot)
    waves: list[Wave] = several(Wave, LONGEST_FLIGHT)  # One for each tick, whether it fired or not.
    log: Log = field(default_factory=Log)
    hits: Floats = floats(MOST_TANKS)
    shots: Floats = floats(MOST_TANKS)

    def __post_init__(self) -> None:
        self.log.weights[:] = WEIGHTS


def follow_waves(gun: Gun, player: int, enemy: Enemy) -> None:
    """Log the waves that have passed an enemy. Ticks that the radar missed are filled in evenly."""
    for index in range(LONGEST_FLIGHT):
        wave = gun.waves[index]
        if not wave.flying or wave.player != player:
            continue
        wave.flying = enemy.gap > 0 and enemy.energy > 0
        for ago in range(enemy.gap - 1, -1, -1):
            x = enemy.x + (enemy.last_x - enemy.x) * ago / enemy.gap
            y = enemy.y + (enemy.last_y - enemy.y) * ago / enemy.gap
            if wave.flying and waves.sweep(wave, enemy.seen - ago, x, y):
                wave.flying = False
                if wave.low <= wave.high:
                    middle = (waves.offset_of(wave.low) + waves.offset_of(wave.high)) / 2
                    neighbours.remember(gun.log, wave, middle)


def half_width(shot: Shot, enemy: Enemy) -> float:
    return math.degrees(math.atan2(HALF_SIZE, hypot(enemy.x - shot.x, enemy.y - shot.y)))


def best_offset(log: Log, wave: Wave, width: float) -> float:
    """The middle of the thickest bunch of neighbours. With none, it leads as a circular gun does."""
    found = neighbours.search(log, wave, MOST_NEIGHBOURS)
    best, most = wave.circular, 0.0
    for candidate in range(found):
        mass = pull = 0.0
        for other in range(found):
            apart = log.offsets[other] - log.offsets[candidate]
            reach = apart / (1.5 * width)
            vote = max(0.0, 1 - reach * reach) / (0.05 + log.gaps[other])
            mass, pull = mass + vote, pull + vote * apart
        if mass > most:
            best, most = log.offsets[candidate] + pull / mass, mass
    return best


def thrifty_power(gun: Gun, me: tanks.Me, enemy: Enemy) -> float:
    """A hit returns three times its cost, so a gun that hits one time in three can afford full power."""
    hit_rate = (gun.hits[gun.target] + 2) / (gun.shots[gun.target] + 4)
    power = MOST_POWER
    if enemy.distance > POINT_BLANK:
        power = min(clamp(9 * hit_rate, 1.0, MOST_POWER), me.energy / 10)
    killing = enemy.energy / 4 if enemy.energy <= 4 else (enemy.energy + 2) / 6
    return max(LEAST_POWER, min(power, killing + 0.01, me.energy - LEAST_POWER))
