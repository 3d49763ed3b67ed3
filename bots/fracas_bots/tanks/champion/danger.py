"""Where on an enemy's wave its bullet is likely to be."""

import math
from dataclasses import dataclass, field

from fracas import Floats, clamp, floats, hypot, tanks
from fracas_bots.tanks.champion import neighbours, waves
from fracas_bots.tanks.champion.neighbours import STRANGER, Log
from fracas_bots.tanks.champion.waves import Wave
from fracas_bots.tanks.common.enemies import MOST_TANKS
from fracas_jit import outlined

BINS, BIN_WIDTH = 128, 0.8  # Degrees. Together they are wider than any tank can escape.
WEIGHTS = (STRANGER, 2.0, 2.0, 2.0, 1.0, 0.5, 1.5, 0.5, 1.0, 0.0, 2.0, 1.0)
NEIGHBOURS = 12
# The ways that an enemy may aim. A fixed gun points along its hull or across it; the last is none of these.
HEAD_ON, LINEAR, CIRCULAR, FIXED, LEARNED = range(5)
FIRST_TRUST = (1.0, 0.3, 0.3, 0.6, 0.2)
SPREADS = (3.0, 2.0, 2.0, 1.0, 3.0)  # Degrees.
FADING = 0.9  # Of trust, with each bullet that comes to light.


@dataclass
class Threat:
    """An enemy's wave."""

    wave: Wave = field(default_factory=Wave)
    belief: float = 1.0  # That there is a bullet on it, meant for this tank.
    stale: bool = False  # `odds` needs working out.
    aims: Floats = floats(LEARNED)  # Offsets.
    odds: Floats = floats(BINS + 1)  # That the bullet is in any bin before this one.


@dataclass
class Gunners:
    """What the enemies' bullets have shown of their guns."""

    log: Log = field(default_factory=Log)
    trust: Floats = floats(MOST_TANKS, len(FIRST_TRUST))
    bins: Floats = floats(BINS)

    def __post_init__(self) -> None:
        self.log.weights[:], self.trust[:] = WEIGHTS, FIRST_TRUST


def note_aims(threat: Threat, hull_heading: float, belief: float) -> None:
    wave, aims = threat.wave, threat.aims
    threat.belief, threat.stale = belief, True
    aims[HEAD_ON], aims[LINEAR], aims[CIRCULAR] = 0.0, wave.linear, wave.circular
    aims[FIXED] = (hull_heading - wave.heading + 45) % 90 - 45


def bump(apart: float, spread: float) -> float:
    """Its tails are long, so that further from a bullet is always safer."""
    return spread / (math.pi * (spread * spread + apart * apart))


def learn(gunners: Gunners, threat: Threat, heading: float) -> None:
    """Share out trust among the guns by how well each explains a bullet."""
    wave = threat.wave
    offset, trust = tanks.relative(heading - wave.heading), gunners.trust[wave.player]
    neighbours.remember(gunners.log, wave, offset)
    by_chance = total = 1 / abs(wave.escape)
    for gun in range(LEARNED):
        total += bump(offset - threat.aims[gun], SPREADS[gun])
    for gun in range(LEARNED + 1):
        fit = by_chance if gun == LEARNED else bump(offset - threat.aims[gun], SPREADS[gun])
        trust[gun] = FADING * trust[gun] + fit / total


def bin_of(offset: float) -> float:
    return clamp(offset / BIN_WIDTH + BINS / 2, 0.0, BINS - 1e-9)


@outlined
def add_bump(bins: Floats, offset: float, spread: float, mass: float) -> None:
    for at in range(BINS):
        bins[at] += mass * BIN_WIDTH * bump((at + 0.5 - BINS / 2) * BIN_WIDTH - offset, spread)


def spread_odds(gunners: Gunners, threat: Threat, known_guns: bool) -> None:
    """Fill `gunners.bins`."""
    bins, log, trust = gunners.bins, gunners.log, gunners.trust[threat.wave.player]
    guns, total = LEARNED if known_guns else 1, trust[LEARNED]
    for gun in range(guns):
        total += trust[gun]
    learned = trust[LEARNED] / total
    for at in range(BINS):  # A third of what no known gun explains could be anywhere.
        bins[at] = learned / 3 / BINS
    for gun in range(guns):
        add_bump(bins, threat.aims[gun], SPREADS[gun], trust[gun] / total)
    found, votes = neighbours.search(log, threat.wave, NEIGHBOURS), 0.0
    for index in range(found):
        votes += 1 / (0.5 + log.gaps[index])
    for index in range(found):
        share = 1 / (0.5 + log.gaps[index]) / votes
        add_bump(bins, log.offsets[index], SPREADS[LEARNED], learned * 2 / 3 * share)


@outlined
def cast_shadow(bins: Floats, wave: Wave, turn: int, bullet: tanks.Bullet) -> None:
    """Clear the offsets at which the enemy's bullet is sure to run into one of this tank's."""
    x, y, speed = bullet.x - wave.x, bullet.y - wave.y, tanks.bullet_speed(bullet.power)
    east, north = tanks.project(0.0, 0.0, bullet.heading, 1.0)
    nearest, aside = -(x * east + y * north), x * north - y * east  # Along its path, and across.
    for ahead in range(int(nearest / speed) + 1):
        inner = waves.radius(wave, turn + ahead)
        outer = inner + wave.speed
        if inner > hypot(x, y):
            break
        # The stretch of its path that it flies in this tick, and on which it is inside the ring.
        first = max(ahead * speed, nearest - math.sqrt(max(outer * outer - aside * aside, 0.0)))
        last = min((ahead + 1) * speed, nearest - math.sqrt(max(inner * inner - aside * aside, 0.0)))
        if first < last:
            one = bin_of(waves.offset_of(waves.slope_to(wave, x + first * east, y + first * north)))
            other = bin_of(waves.offset_of(waves.slope_to(wave, x + last * east, y + last * north)))
            low, high = min(one, other), max(one, other)
            for at in range(int(low), int(high) + 1):
                bins[at] *= 1 - (min(high, at + 1.0) - max(low, float(at)))


def sum_odds(threat: Threat, bins: Floats) -> None:
    threat.stale = False
    for at in range(BINS):
        threat.odds[at + 1] = threat.odds[at] + bins[at]


def odds_below(threat: Threat, slope: float) -> float:
    place = bin_of(waves.offset_of(slope))
    at = int(place)
    return float(threat.odds[at] + (place - at) * (threat.odds[at + 1] - threat.odds[at]))


def odds_of_hit(threat: Threat) -> float:
    """Over the contact that `waves.sweep` has found."""
    wave = threat.wave
    return odds_below(threat, wave.high) - odds_below(threat, wave.low) if wave.low <= wave.high else 0.0
