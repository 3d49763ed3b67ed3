"""Who plays whom."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple


class Fixture(NamedTuple):
    players: tuple[int, ...]
    draw: str  # Fixtures with the same draw share a seed.


def round_robin(entrants: int, repeats: int) -> Iterator[Fixture]:
    """Each seed of a pairing is played from both sides."""
    for repeat in range(repeats):
        for pair in itertools.combinations(range(entrants), 2):
            yield Fixture(pair[::-1] if repeat % 2 else pair, f"{pair}/{repeat // 2}")


FORMATS = {"round-robin": round_robin}
