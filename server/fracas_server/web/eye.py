"""The bot's eye: what one seat sensed, ordered, printed and drew."""

import asyncio
import itertools
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgspec
from msgspec import Struct

from fracas_games.film import STATUSES, TICK, Status
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Shape, Tick
from fracas_server.replays import chunks
from fracas_server.replays.archive import notes_path
from fracas_server.replays.notes import Note
from fracas_server.replays.replay import decoded
from fracas_server.replays.rerun import Rerun
from fracas_server.web.showing import Showing
from fracas_server.web.turns import take_turn

EARLIER_NOTES = 20  # Printed before a window, for a seek to land among.
_SEAT_ROWS_A_TURN = 1024  # Of a rerun: about a millisecond.
_MOMENTS_A_TURN = 8


class Glimpse(Struct):
    """`order` and `status` are of the tick that led to this row: they answer the row before."""

    view: Any
    asked: bool
    order: Any
    status: Status


class Sight(Struct):
    start: int
    rows: int
    glimpses: list[Glimpse]  # One for each row, unless there is a `problem`.
    problem: str | None
    printed: list[tuple[int, str]]  # By tick.
    drawn: list[tuple[int, list[Shape]]]


class _Span(NamedTuple):
    """The ticks that a chunk holds this seat's notes for."""

    chunk: chunks.Chunk
    first: int
    last: int
    prints: bool


class Eye:
    """Views are not recorded, so it plays the match again, from the nearest place that it has been to."""

    def __init__(self, showing: Showing, seat: int) -> None:
        self._showing, self._replay, self._seat = showing, showing.replay, seat
        self._rerun: Rerun | None = None
        self._spans: list[_Span] = []
        self._indexed = 0
        self._busy = asyncio.Lock()

    async def look(self, start: int, count: int) -> Sight:
        async with self._busy:
            count = min(count, len(self._replay) - start)
            if count <= 0:
                return Sight(start, 0, [], None, [], [])
            first, last = (int(self._replay.rows(row, 1)[0, TICK]) for row in (start, start + count - 1))
            sight = Sight(start, count, [], None, [], [])
            texts: dict[int, list[str]] = {}
            async for note in self._notes(first, last):
                if note.text and note.tick <= last:
                    texts.setdefault(note.tick, []).append(note.text)
                if note.shapes and first <= note.tick <= last:
                    sight.drawn.append((note.tick, note.shapes))
            sight.printed = [(tick, "".join(texts[tick])) for tick in sorted(texts)]
            del sight.printed[: max(sum(tick < first for tick, _ in sight.printed) - EARLIER_NOTES, 0)]
            try:
                sight.glimpses = await self._glimpses(start, count)
            except FracasError as error:
                sight.problem = f"What it sensed and ordered cannot be shown. {error}"
            return sight

    async def _glimpses(self, start: int, count: int) -> list[Glimpse]:
        rerun, self._rerun = self._rerun, None  # One that fails or is interrupted is of no more use.
        rerun = rerun or await asyncio.to_thread(Rerun, self._replay)  # It may have to load kernels.
        rerun.jump_towards(start)
        stride = max(_SEAT_ROWS_A_TURN // len(self._replay.header.seating), _MOMENTS_A_TURN)
        while rerun.row < start:
            await take_turn()
            next(rerun.skip_to(min(start, rerun.row + stride)))
        glimpses = []
        while rerun.row < start + count:
            await take_turn()
            for _, message, status, order in rerun.moments(
                self._seat, min(_MOMENTS_A_TURN, start + count - rerun.row)
            ):
                view = msgspec.to_builtins(message.view) if message else None
                fields = msgspec.structs.asdict(order)  # With those at their defaults.
                glimpses.append(Glimpse(view, isinstance(message, Tick), fields, STATUSES[status % 3]))
        self._rerun = rerun
        return glimpses

    async def _notes(self, first: int, last: int) -> AsyncIterator[Note]:
        """This seat's, with those of the ticks from `first` to `last` among them, and some printed before."""
        path, unwritten = notes_path(self._replay.path), []
        if self._showing.live and self._showing.recorder:
            notes = self._showing.recorder.notes
            path, unwritten = notes.writer.draft, self._own(notes.unwritten)
        if path.exists():
            with chunks.open_file(path) as file:
                await self._index(path, file)
                earlier = [span for span in self._spans if span.prints and span.last < first][-2:]
                for span in earlier + [one for one in self._spans if one.first <= last and one.last >= first]:
                    await take_turn()
                    for note in self._read(path, file, span.chunk):
                        yield note
        for note in unwritten:
            yield note

    async def _index(self, path: Path, file: BinaryIO) -> None:
        for number, chunk in zip(itertools.count(), chunks.scan(path, file)):
            if number >= self._indexed:
                if notes := self._read(path, file, chunk):
                    ticks, prints = [note.tick for note in notes], any(note.text for note in notes)
                    self._spans.append(_Span(chunk, min(ticks), max(ticks), prints))
                self._indexed += 1
                await take_turn()
            elif number % 128 == 127:
                await take_turn()

    def _read(self, path: Path, file: BinaryIO, chunk: chunks.Chunk) -> list[Note]:
        return self._own(decoded(path, chunks.unpack(path, file, chunk), list[Note]))

    def _own(self, notes: list[Note]) -> list[Note]:
        return [note for note in notes if note.seat == self._seat]
