"""A log of past waves with their guess factors, and the search for those most like a new one."""

import math
from dataclasses import dataclass

from fracas import Floats, floats
from fracas_bots.tanks.champion.waves import FEATURES, Wave
from fracas_jit import outlined

KEPT, MOST_NEIGHBOURS = 8192, 32
STRANGER = 1000.0  # The weight of the first feature, which keeps one enemy's waves from another's.


@dataclass
class Log:
    """The latest waves, in a ring."""

    count: int = 0
    weights: Floats = floats(FEATURES)
    points: Floats = floats(KEPT, FEATURES)
    factors: Floats = floats(KEPT)
    wanted: Floats = floats(FEATURES)
    gaps: Floats = floats(MOST_NEIGHBOURS)  # The result of a search, nearest first: squared distances,
    offsets: Floats = floats(MOST_NEIGHBOURS)  # and guess factors as offsets on the wave that was asked for.


def remember(log: Log, wave: Wave, offset: float) -> None:
    at = log.count % KEPT
    log.count += 1
    log.factors[at] = offset / wave.escape
    for feature in range(FEATURES):
        log.points[at, feature] = log.weights[feature] * wave.features[feature]


@outlined
def search(log: Log, wave: Wave, most: int) -> int:
    """Tells how many it found. A gun searches twice a shot, which is too seldom for a tree to pay."""
    points, wanted, gaps, offsets = log.points, log.wanted, log.gaps, log.offsets
    for feature in range(FEATURES):
        wanted[feature] = log.weights[feature] * wave.features[feature]
    stored = min(log.count, KEPT)
    most = min(most, 1 + int(math.sqrt(stored)))
    found, worst = 0, STRANGER
    for index in range(stored):
        gap = 0.0
        for feature in range(FEATURES):
            apart = points[index, feature] - wanted[feature]
            gap += apart * apart
        if gap < worst:
            found = min(found + 1, most)
            at = found - 1
            while at > 0 and gaps[at - 1] > gap:
                gaps[at], offsets[at] = gaps[at - 1], offsets[at - 1]
                at -= 1
            gaps[at], offsets[at] = gap, log.factors[index] * wave.escape
            if found == most:
                worst = gaps[most - 1]
    return found
