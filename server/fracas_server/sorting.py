"""Sorts a tick's places by the packed session that holds them, so that each gets one message."""

import functools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from fracas_jit import Records, compile_function
from fracas_server.clocks import CLOCK

if TYPE_CHECKING:
    from fracas_server.session import Session


def _pile_of(numbers: Records, session: int) -> int:
    """Its index among the sorted `numbers`, or else their length."""
    low, high = 0, len(numbers)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if numbers[middle] < session else (low, middle)
    return low if low < len(numbers) and numbers[low] == session else len(numbers)


def sort_into_piles(
    clocks: Records, places: Records, numbers: Records, ends: Records, piled: Records
) -> None:
    for pile in range(len(ends)):
        ends[pile] = 0
    for place in places:
        ends[_pile_of(numbers, clocks[place].session)] += 1
    start = 0
    for pile in range(len(ends)):
        start, ends[pile] = start + ends[pile], start
    for place in places:
        pile = _pile_of(numbers, clocks[place].session)
        piled[ends[pile]] = place
        ends[pile] += 1


@functools.cache
def compiled_sort() -> Callable[..., Any]:
    example = (np.zeros(1, CLOCK), *[np.zeros(1, np.int64)] * 4)
    return compile_function(sort_into_piles, example, subject="the server")


class PackedSessions:
    def __init__(self) -> None:
        self._sort = compiled_sort()
        self.by_number: dict[int, Session] = {}
        self._piled = np.zeros(0, np.int64)
        self._arrange()

    def add(self, session: "Session") -> None:
        if session.number not in self.by_number:
            self.by_number[session.number] = session
            self._arrange()

    def discard(self, session: "Session") -> None:
        if self.by_number.pop(session.number, None):
            self._arrange()

    def _arrange(self) -> None:
        numbers = sorted(self.by_number)
        self._numbers, self._ends = np.array(numbers, np.int64), np.zeros(len(numbers) + 1, np.int64)
        self._owners = [*(self.by_number[number] for number in numbers), None]

    def piles(self, clocks: Records, places: Records) -> "Iterator[tuple[Session | None, Records]]":
        """The places of each that has any. Those of plain sessions come last, under None."""
        if len(self._piled) < len(places):
            self._piled = np.zeros(2 * len(places), np.int64)
        self._sort(clocks, places, self._numbers, self._ends, self._piled)
        start = 0
        for owner, end in zip(self._owners, self._ends.tolist(), strict=True):
            if end > start:
                yield owner, self._piled[start:end]
            start = end
