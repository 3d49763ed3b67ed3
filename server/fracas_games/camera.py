"""Records a batch's matches: after each `advance`, a row for every match that moved.

A row is its round, its tick and its marks; for each seat its status and the order applied, as 32-bit
halves; and then the game's frame.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from fracas_games.batch import Batch, grown
from fracas_games.film import FIRST_SEAT, LATE, MARKS, ON_TIME, OUT, ROUND, TICK, check_film
from fracas_jit import UNBOUND, Record, Records, address_of
from fracas_jit.rows import row_of

TAPE_WORDS = 14 * 1024  # For each match. Some hundreds of rows, which is enough to pack well.
TAPE_BYTES = 4 * TAPE_WORDS
_USUAL_FRAME_WORDS = 512
_COUNT = np.dtype([("rows", "i8"), ("words", "i8")], align=True)

shoot: Callable[[Any, Record, Records], int] = UNBOUND  # Bound when compiled for a game.


def record(
    matches: Records,
    seats: Records,
    order_halves: Records,
    state: Any,
    tapes: Records,
    row_ends: Records,
    counts: Records,
    full: Records,
    filled: int,
) -> int:
    """Adds to the `filled` slots in `full` those whose tape must be emptied before the next call.

    Gives their number, or its complement if it stopped at a frame that needs longer tapes.
    """
    for slot in range(len(matches)):
        match, count, words = matches[slot], counts[slot], tapes[slot]
        if not match.moved:
            continue
        start = count.words
        words[start + ROUND], words[start + TICK] = match.round, match.tick
        at = start + FIRST_SEAT
        for index in range(seats.shape[1]):
            seat = seats[slot, index]
            words[at] = OUT if seat.out else LATE if seat.was_late else ON_TIME
            for half in range(order_halves.shape[2]):
                words[at + 1 + half] = order_halves[slot, index, half]
            at += 1 + order_halves.shape[2]
        count.words = at
        words[start + MARKS] = shoot(row_of(state, slot), count, words)
        if count.words > len(words):
            count.words = start
            return ~filled
        match.moved = False
        row_ends[slot, count.rows] = count.words
        count.rows += 1
        # Matches that began together would otherwise all be written out in the same tick.
        if count.words >= TAPE_WORDS - slot * 2531 % (TAPE_WORDS // 4) or count.rows == row_ends.shape[1]:
            full[filled] = slot
            filled += 1
    return filled


class Camera:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        check_film(batch.game.film_for(batch.rules), batch.game.name)
        frame_start = FIRST_SEAT + len(batch.seating) * (1 + batch.orders.itemsize // 4)
        self._tapes = np.zeros((0, TAPE_WORDS + frame_start + _USUAL_FRAME_WORDS), np.int32)
        self._row_ends = np.zeros((0, 1024), np.int32)
        self._counts: Records = np.zeros(0, _COUNT)
        self._full = np.zeros(0, np.int64)
        self._keep_up()
        self._record = batch.compile(record, *self._arguments, 0, shoot=batch.game.shoot)

    def record(self) -> Records:
        """Call after every `advance`. Gives the slots whose tape must now be emptied, by `rewind`."""
        if len(self._counts) != len(self.batch.matches):
            self._keep_up()
        filled = self._record(*self._arguments, 0)
        while filled < 0:
            self._tapes = np.pad(self._tapes, ((0, 0), (0, self._tapes.shape[1] - TAPE_WORDS)))
            self._keep_up()
            filled = self._record(*self._arguments, ~filled)
        return self._full[:filled]

    def core(self) -> tuple[int, Any]:
        """The address and arguments of the compiled `record`. They hold until the tapes next grow."""
        return self._address, (*self._arguments, 0)

    @cached_property
    def _address(self) -> int:
        return address_of(self._record)

    def count(self, slot: int) -> int:
        return int(self._counts["rows"][slot]) if slot < len(self._counts) else 0

    def rows(self, slot: int) -> Records:
        """What is on a tape, as one array padded with zeros. There must be something on it."""
        ends = self._row_ends[slot, : self.count(slot)]
        lengths = ends.copy()
        lengths[1:] -= ends[:-1]
        used = np.arange(lengths.max(), dtype=np.int32) < lengths[:, None]
        rows = np.zeros(used.shape, np.int32)
        rows[used] = self._tapes[slot, : ends[-1]]
        return rows

    def rewind(self, slot: int) -> None:
        self._counts[slot : slot + 1] = (0, 0)

    def _keep_up(self) -> None:
        batch, slots = self.batch, len(self.batch.matches)
        self._tapes, self._row_ends, self._counts, self._full = (
            grown(array, slots) for array in (self._tapes, self._row_ends, self._counts, self._full)
        )
        halves = batch.desk.order_words.view(np.int32).reshape(slots, len(batch.seating), -1)
        tapes = (self._tapes, self._row_ends, self._counts, self._full)
        self._arguments = (batch.matches, batch.seats, halves, batch.state, *tapes)
