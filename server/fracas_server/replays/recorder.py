"""Writes a match to a file as it is played."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from fracas_games.batch import Batch
from fracas_games.camera import Camera
from fracas_jit import Records
from fracas_protocol.messages import Draw, Log, PlayerResult
from fracas_server.replays import chunks
from fracas_server.replays.notes import NoteTaker
from fracas_server.replays.replay import Ending, Header, Replay, encode_rows
from fracas_server.specs import MatchSpec


@dataclass
class _Tape:
    camera: Camera
    slot: int

    def __len__(self) -> int:
        return self.camera.count(self.slot)

    def rows(self) -> Records:
        return self.camera.rows(self.slot)


def header_of(spec: MatchSpec, batch: Batch, started: float) -> Header:
    return Header(
        match=spec.id,
        game=spec.game,
        players=[entry.name for entry in spec.entries],
        seating=list(batch.seating),
        rules=msgspec.to_builtins(batch.rules),
        rounds=spec.rounds,
        seed=spec.seed,
        started=started,
        order=batch.game.declaration.layout.order.fields[-1],
        film=batch.game.film_for(batch.rules),
        guests=[player for player, entry in enumerate(spec.entries) if entry.remote],
    )


class Recorder:
    """If a file cannot be written, the match goes on without it, and `failure` says why."""

    def __init__(self, path: Path, spec: MatchSpec, camera: Camera, slot: int, started: float) -> None:
        self._tape, batch = _Tape(camera, slot), camera.batch
        self._writer = chunks.ChunkWriter(path)
        self.notes = NoteTaker(path, len(batch.seating))
        self.failure: str | None = None
        header = header_of(spec, batch, started)
        # Spectators read this while the match is played, and after.
        self.replay = Replay(self._writer.draft, header, self._tape)
        with self._writing():
            self._writer.append(chunks.HEADER, msgspec.msgpack.encode(header))

    def flush(self) -> None:
        """Move what is on the tape to the file."""
        if self._tape and not self.failure:
            with self._writing():
                block = self._writer.append(chunks.ROWS, encode_rows(self._tape.rows()), len(self._tape))
                self.replay.add_block(block)
        self._tape.camera.rewind(self._tape.slot)

    def note(self, seat: int, tick: int, message: Log | Draw, size: int) -> None:
        if not self.failure:
            with self._writing():
                self.notes.add(seat, tick, message, size)

    def finish(self, ticks: int, players: list[PlayerResult]) -> None:
        self.flush()
        self.replay.unwritten = None
        if not self.failure:
            with self._writing():
                ending = Ending(ticks, len(self.replay), players)
                self._writer.append(chunks.RESULT, msgspec.msgpack.encode(ending))
                self.notes.flush()
                self.notes.writer.finish()
                self._writer.finish()
                self.replay.path, self.replay.ending = self._writer.path, ending

    def discard(self, cause: str) -> None:
        self.failure, self.replay.unwritten = cause, None
        with contextlib.suppress(OSError):
            self._writer.discard()
            self.notes.writer.discard()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.discard(f"The replay could not be written: {error.strerror}.")
