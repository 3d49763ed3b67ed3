"""What bots printed and drew. It is theirs alone, so it is kept in a file apart from the replay."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from fracas_protocol.messages import LOG_CHARACTERS, MOST_SHAPES, Draw, Log, Shape
from fracas_server.replays import chunks
from fracas_server.replays.archive import notes_path
from fracas_server.replays.replay import decoded

BYTES_A_SEAT = 8 * 1024 * 1024
_BYTES_A_CHUNK = 16 * 1024
_BYTES_A_NOTE = 32  # Besides its content, so that empty ones count too.


class Note(Struct, array_like=True):
    seat: int  # An index into the replay's seating.
    tick: int
    text: str
    shapes: list[Shape]


def read_notes(path: Path) -> Iterator[list[Note]]:
    """Some at a time, in the order of their arrival. A match in which nobody took notes has no file."""
    if path.exists():
        with chunks.open_file(path) as file:
            for chunk in chunks.scan(path, file):
                yield decoded(path, chunks.unpack(path, file, chunk), list[Note])


class NoteTaker:
    def __init__(self, replay: Path, seats: int) -> None:
        self.writer = chunks.ChunkWriter(notes_path(replay))
        self.unwritten: list[Note] = []
        self._unwritten_bytes = 0
        self._room = [BYTES_A_SEAT] * seats

    def add(self, seat: int, tick: int, message: Log | Draw, size: int) -> None:
        if self._room[seat] < 0:
            return
        self._room[seat] -= size + _BYTES_A_NOTE
        if self._room[seat] < 0:
            message = Log(
                f"(This seat has used its {BYTES_A_SEAT // 2**20} MB for notes. No more are kept.)\n"
            )
        text, shapes = (message.text, []) if isinstance(message, Log) else ("", message.shapes)
        if len(text) == LOG_CHARACTERS:  # Clients cut what does not fit in a message.
            text += (
                f"\n(That is the limit of {LOG_CHARACTERS:,} characters at once. Any more were left out.)\n"
            )
        elif len(shapes) == MOST_SHAPES:
            text = f"(That is the limit of {MOST_SHAPES} shapes at once. Any more were left out.)\n"
        self.unwritten.append(Note(seat, tick, text, shapes))
        self._unwritten_bytes += size + _BYTES_A_NOTE
        if self._unwritten_bytes > _BYTES_A_CHUNK:
            self.flush()

    def flush(self) -> None:
        if self.unwritten:
            self.writer.append(chunks.NOTES, msgspec.msgpack.encode(self.unwritten))
            self.unwritten, self._unwritten_bytes = [], 0
