"""A recorded match: who played, and a row of integers for each tick and each round's start."""

import bisect
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Protocol, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct

from fracas_games.film import FIRST_SEAT, Film
from fracas_games.game import Seat
from fracas_jit import Records
from fracas_protocol.errors import FracasError
from fracas_protocol.layout import WORD_SIZE, Field
from fracas_protocol.messages import PlayerResult
from fracas_server.replays import chunks
from fracas_server.replays.chunks import Chunk, Damaged

T = TypeVar("T")
# Each is several times what the most crowded match needs. They bound the memory that any file can take.
WIDEST_ROW, LARGEST_DOCUMENT = 2**20, 2**22
_MOST_PADDING = 2**23
_DEEPEST_ORDER = 16


class Header(Struct):
    match: str
    game: str
    players: Annotated[list[str], Meta(min_length=1, max_length=1000)]
    seating: Annotated[list[Seat], Meta(min_length=1, max_length=1000)]
    rules: dict[str, Any]
    rounds: Annotated[int, Meta(ge=1)]
    seed: int
    started: float
    order: Field
    film: Film
    guests: list[int]  # The players that joined over the network.

    @property
    def seat_width(self) -> int:
        """The columns of one seat: its status, then its order."""
        return 1 + self.order.size // 4

    @property
    def frame_start(self) -> int:
        return FIRST_SEAT + len(self.seating) * self.seat_width


class Ending(Struct):
    ticks: int
    rows: int
    players: list[PlayerResult]


def encode_rows(rows: Records) -> bytes:
    """Column by column, each value as its change from the row before. Most changes are 0 or repeat."""
    changes = np.empty(rows.shape[::-1], "<i4")
    changes[:, 0] = rows[0]
    np.subtract(rows[1:].T, rows[:-1].T, out=changes[:, 1:])
    return changes.tobytes()


def joined(parts: list[Records]) -> Records:
    """Rows of different widths as one array, padded with zeros."""
    width = max(part.shape[1] for part in parts)
    return np.concatenate([np.pad(part, ((0, 0), (0, width - part.shape[1]))) for part in parts])


def can_join(parts: list[Records]) -> bool:
    """Not if one very wide row would make a great many narrow ones as wide."""
    padded = sum(map(len, parts)) * max(part.shape[1] for part in parts)
    return bool(padded - sum(part.size for part in parts) <= _MOST_PADDING)


class Unwritten(Protocol):
    def __len__(self) -> int: ...

    def rows(self) -> Records: ...


class Replay:
    """Read from a file, or else of a match under way, whose newest rows come from `unwritten`.

    Rows are read as they are asked for, so a long replay takes no more memory than a short one.
    """

    def __init__(self, path: Path, header: Header, unwritten: Unwritten | None = None) -> None:
        self.path, self.header, self.unwritten = path, header, unwritten
        self.ending: Ending | None = None
        self._blocks: list[Chunk] = []
        self._firsts = [0]  # The first row of each block, and then of what follows the last.

    def add_block(self, block: Chunk) -> None:
        self._blocks.append(block)
        self._firsts.append(self._firsts[-1] + block.rows)

    def __len__(self) -> int:
        return self._firsts[-1] + (len(self.unwritten or ()))

    def blocks(self, start: int = 0) -> Iterator[Records]:
        """The rows from `start` on, some hundreds at a time. The width differs from block to block."""
        while start < self._firsts[-1]:
            index = bisect.bisect_right(self._firsts, start) - 1
            block = self._blocks[index]
            with chunks.open_file(self.path) as file:
                changes = np.frombuffer(chunks.unpack(self.path, file, block), "<i4").reshape(-1, block.rows)
            yield np.cumsum(changes, axis=1, dtype=np.int32).T[start - self._firsts[index] :]
            start = self._firsts[index + 1]
        if self.unwritten and start < len(self):
            yield self.unwritten.rows()[start - self._firsts[-1] :]

    def rows(self, start: int, count: int) -> Records:
        """Up to `count` rows as one array."""
        parts = [np.zeros((0, self.header.frame_start), np.int32)]
        for block in self.blocks(start):
            if not can_join([*parts, block[:count]]):
                break
            parts.append(block[:count])
            count -= len(parts[-1])
            if count <= 0:
                break
        return joined(parts)

    def seat_columns(self, rows: Records) -> tuple[Records, Records]:
        """By row and seat: the statuses, and the orders applied as 64-bit words."""
        header = self.header
        seats = rows[:, FIRST_SEAT : header.frame_start].reshape(
            len(rows), len(header.seating), header.seat_width
        )
        return seats[:, :, 0], np.ascontiguousarray(seats[:, :, 1:]).view(np.int64)

    def figures(self, row: Records) -> Iterator[tuple[str, dict[str, float]]]:
        """The name and columns of each figure in a row's frame."""
        film, words = self.header.film, iter(row[self.header.frame_start :].tolist())
        for kind in itertools.takewhile(bool, words):
            figure = film.figures[kind - 1] if 0 < kind <= len(film.figures) else None
            values = [
                word / film.scale for word in itertools.islice(words, len(figure.columns) if figure else 0)
            ]
            if figure is None or len(values) < len(figure.columns):
                raise Damaged(self.path, "a frame does not consist of whole figures")
            yield figure.name, dict(zip(figure.columns, values, strict=True))


def decoded(path: Path, data: bytes, into: type[T]) -> T:
    if len(data) > LARGEST_DOCUMENT:
        raise Damaged(path, f"its header, result or notes take more than {LARGEST_DOCUMENT >> 20} MiB")
    try:
        return msgspec.msgpack.decode(data, type=into)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Damaged(path, str(error)) from None


def _is_laid_out(field: Field, depth: int = 0) -> bool:
    """Whether its fields lie end to end on whole words, as those of an order do."""
    if field.type != "record":
        whole = field.size == WORD_SIZE or (field.type == "text" and field.size > 0 == field.size % WORD_SIZE)
        return whole and field.type != "span" and not field.fields
    offsets = list(itertools.accumulate((inner.size for inner in field.fields), initial=0))
    if depth == _DEEPEST_ORDER or offsets != [*(inner.offset for inner in field.fields), field.size]:
        return False
    return all(_is_laid_out(inner, depth + 1) for inner in field.fields)


def _makes_sense(header: Header, ending: Ending) -> bool:
    try:
        plain = msgspec.json.decode(msgspec.json.encode(header.rules)) == header.rules
    except (TypeError, ValueError, RecursionError):
        return False
    players = set(range(len(header.players)))
    seated = {seat.player for seat in header.seating} == players and len(ending.players) == len(players)
    return plain and seated and header.film.scale > 0 and _is_laid_out(header.order)


def open_replay(path: Path) -> Replay:
    with chunks.open_file(path) as file:
        found = list(chunks.scan(path, file))
        if found and found[0].kind == chunks.NOTES:
            raise FracasError(f"{path.name} holds bots' notes. Give the replay beside it.")
        if len(found) < 3 or found[-1].kind != chunks.RESULT:
            raise FracasError(f"{path.name} is cut off: it ends before the match does.")
        replay = Replay(path, decoded(path, chunks.unpack(path, file, found[0]), Header))
        replay.ending = decoded(path, chunks.unpack(path, file, found[-1]), Ending)
    header = replay.header
    if not _makes_sense(header, replay.ending):
        raise Damaged(path, "its header makes no sense")
    for block in found[1:-1]:
        width, spare = divmod(block.unpacked, 4 * block.rows) if block.rows else (0, 0)
        if block.kind != chunks.ROWS or spare or not header.frame_start <= width <= WIDEST_ROW:
            raise Damaged(path, f"the chunk at byte {block.offset} does not hold whole rows")
        replay.add_block(block)
    if len(replay) != replay.ending.rows:
        raise Damaged(path, "some of its ticks are missing")
    return replay
