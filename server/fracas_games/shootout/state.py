"""What a shootout consists of."""

from typing import NamedTuple

import numpy as np

from fracas_jit import Record, Records
from fracas_protocol.layout import dtype
from fracas_protocol.shootout import DECLARATION, Rules

STATS = ("kicks", "goals", "misses", "saves")
TALLY = np.dtype([(name, "i8") for name in ("score", "round_score", "wins", *STATS)], align=True)
ROUND = np.dtype(
    [
        ("shooter", "i8"),
        ("taken", "i8"),
        ("learn_kicks", "i8"),
        ("in_flight", "?"),  # The ball has been kicked, and it is the keeper's turn.
        ("has_result", "?"),
    ],
    align=True,
)
ATTEMPT = dtype(DECLARATION.layout.lists["events"])  # Kept as it is sent.
NOW, LAST = 0, 1


class Shootout(NamedTuple):
    """One match. In the batch, each of these is an array with a row for each slot."""

    round: Record
    attempts: Records  # The one under way, and the last that was settled.
    tallies: Records


def create_state(rules: Rules, players: int, slots: int) -> Shootout:
    return Shootout(np.zeros(slots, ROUND), np.zeros((slots, 2), ATTEMPT), np.zeros((slots, players), TALLY))
