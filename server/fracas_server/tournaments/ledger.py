"""An event's results in one array, 16 bytes a player: all that schedules and standings read."""

import enum
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fracas_protocol.messages import PlayerResult

Array = NDArray[Any]
MAX_PLACES = 20_000_000  # Matches times their players.
PAGE_BYTES = 4000  # Fits one page of SQLite's.

# Stored as it is, so a change needs a step in the database's migrations.
PLACE = np.dtype(
    [
        ("score", "<f8"),  # As much of it as counts.
        ("player", "<u2"),
        ("status", "u1"),
        ("halves", "u1"),  # Two for each rival beaten, and one for each tie.
        ("first_halves", "u1"),  # The same, before the match was played again for an absentee.
        ("again", "?"),  # It is waiting for that.
        ("turn", "u1"),
        ("turns", "u1"),
    ]
)


class Status(enum.IntEnum):
    UNPLAYED = 0
    STAYED = 1
    FORFEITED = 2
    ABSENT = 3


class Fixture(NamedTuple):
    """One of `turns` consecutive matches in which the same players rotate through the seats of one seed."""

    number: int  # Its place in the schedule, from 0.
    players: tuple[int, ...]
    turn: int
    turns: int


def places(fixture: Fixture, players: Sequence[PlayerResult]) -> list[tuple[Any, ...]]:
    """Whoever forfeits gains nothing, and nobody gains a score from a match with no rival left in it."""
    ranks = [player.rank for player in players]
    contested = sum(player.outcome == "ok" for player in players) > 1
    rows = []
    for index, player in zip(fixture.players, players, strict=True):
        if player.outcome == "ok":
            status, score = Status.STAYED, player.score if contested else 0.0
            halves = 2 * sum(rank > player.rank for rank in ranks) + ranks.count(player.rank) - 1
        else:
            status = Status.ABSENT if player.outcome == "no_show" else Status.FORFEITED
            score, halves = min(player.score, 0.0), 0
        rows.append((score, index, status, halves, halves, False, fixture.turn, fixture.turns))
    return rows


class Ledger:
    """`rows` has a row for each match in schedule order, whenever it ended, and a column for each seat."""

    def __init__(self, seats: int, rows: Array | None = None) -> None:
        self.seats = seats
        self.rows = np.zeros((0, seats), PLACE) if rows is None else rows
        self._room = self.rows
        self._page_rows = max(PAGE_BYTES // (PLACE.itemsize * seats), 1)

    def copy(self) -> "Ledger":
        return Ledger(self.seats, self.rows.view(np.uint8).copy().view(PLACE))  # Quicker than by fields.

    def span(self, first: int, count: int) -> Array:
        """A copy of those rows, which may lie beyond the last result."""
        rows, known = np.zeros((count, self.seats), PLACE), self.rows[first : first + count]
        rows[: len(known)] = known
        return rows

    def is_played(self, first: int, count: int) -> bool:
        return int(np.count_nonzero(self.rows["status"][first : first + count, 0])) == count

    def is_due(self, number: int) -> bool:
        if number >= len(self.rows):
            return True
        place = self.rows[number, 0]
        return bool(place["again"] or not place["status"])

    def fixture(self, number: int) -> Fixture:
        """Of a match that has been played."""
        row = self.rows[number]
        return Fixture(number, tuple(row["player"].tolist()), int(row["turn"][0]), int(row["turns"][0]))

    def involving(self, *players: int) -> Array:
        """The numbers of the played matches that all of them were in."""
        wanted = self.rows["status"][:, 0] != Status.UNPLAYED
        for player in players:
            wanted &= (self.rows["player"] == player).any(axis=1)
        return np.flatnonzero(wanted)

    def first_forfeits(self) -> list[tuple[int, int]]:
        """The match and the seat of each player's first."""
        forfeited = self.rows["status"] >= Status.FORFEITED
        _, firsts = np.unique(self.rows["player"][forfeited], return_index=True)
        return list(map(tuple, np.argwhere(forfeited)[firsts].tolist()))

    def pages_with(self, numbers: Array, rows: Array) -> list[tuple[int, bytes]]:
        """The pages that would change if those matches had those rows, each with its first match's number."""
        pages, firsts = [], numbers - numbers % self._page_rows
        for first in set(firsts.tolist()):
            page, here = self.span(first, self._page_rows), firsts == first
            page[numbers[here] - first] = rows[here]
            pages.append((first, page.tobytes()))
        return pages

    def apply(self, pages: Iterable[tuple[int, bytes]]) -> None:
        for first, data in pages:
            page = np.frombuffer(data, np.uint8).reshape(-1, PLACE.itemsize * self.seats)
            end = max(first + len(page), len(self.rows))
            if end > len(self._room):
                self._room = np.zeros((2 * end, self.seats), PLACE)
                self._room.view(np.uint8)[: len(self.rows)] = self.rows.view(np.uint8)
            self._room.view(np.uint8)[first : first + len(page)] = page
            self.rows = self._room[:end]
