"""Kicks, dives and winds as indices into a learner's tables."""

from fracas import Floats, random, shootout
from fracas_protocol.shootout import (
    HARDEST_KICK,
    HIGHEST_DIVE,
    HIGHEST_KICK,
    STRONGEST_WIND,
    WIDEST_DIVE,
    WIDEST_KICK,
)

AIMS = (2 * WIDEST_KICK + 1) * (HIGHEST_KICK + 1)
POWERS = 2 * HARDEST_KICK + 1
KICKS = POWERS * AIMS  # Those of the usual power come first.
DIVES = (2 * WIDEST_DIVE + 1) * (HIGHEST_DIVE + 1)
BAND_WIDTH = 3  # Winds that differ by less move the ball by under half a step of the grid.
CALM = (STRONGEST_WIND + BAND_WIDTH // 2) // BAND_WIDTH
BANDS = 2 * CALM + 1


def band_of(wind: int) -> int:
    return CALM + (wind + BAND_WIDTH // 2) // BAND_WIDTH


def kick_index(kick: shootout.Kick) -> int:
    return kick.power % POWERS * AIMS + (kick.direction + WIDEST_KICK) * (HIGHEST_KICK + 1) + kick.height


def dive_index(dive: shootout.Dive) -> int:
    return (dive.angle + WIDEST_DIVE) * (HIGHEST_DIVE + 1) + dive.height


def are_neighbours(kick: int, other: int) -> bool:
    """Of one power, and at most a step apart in direction and in height."""
    heights = HIGHEST_KICK + 1
    across, up = abs(kick // heights - other // heights), abs(kick % heights - other % heights)
    return kick // AIMS == other // AIMS and across <= 1 and up <= 1


def count_kicks(memory: shootout.Memory) -> int:
    """How many the rules allow."""
    return KICKS if memory.rules.power else AIMS


def count_choices(view: shootout.View, memory: shootout.Memory) -> int:
    return count_kicks(memory) if view.role == "shooter" else DIVES


def carry_out(view: shootout.View, order: shootout.Order, choice: int) -> None:
    """Order the kick or the dive with that index."""
    if view.role == "shooter":
        order.power = (choice // AIMS + HARDEST_KICK) % POWERS - HARDEST_KICK
        order.direction = choice % AIMS // (HIGHEST_KICK + 1) - WIDEST_KICK
        order.height = choice % (HIGHEST_KICK + 1)
    else:
        order.angle, order.height = choice // (HIGHEST_DIVE + 1) - WIDEST_DIVE, choice % (HIGHEST_DIVE + 1)


def any_choice(view: shootout.View, memory: shootout.Memory) -> int:
    return int(random(memory) * count_choices(view, memory))


def weighted_choice(memory: shootout.Memory, weights: Floats, count: int, extra: float) -> int:
    """One of the first `count`, with a chance in proportion to its weight plus `extra`."""
    total = 0.0
    for index in range(count):
        total += weights[index] + extra
    left = random(memory) * total
    for index in range(count - 1):
        left -= weights[index] + extra
        if left < 0:
            return index
    return count - 1
