"""Films a batch's episodes, for pictures and for replay files."""

import itertools
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fracas_envs.lineup import Lineup
from fracas_games.batch import Batch
from fracas_games.camera import Camera
from fracas_games.ranks import set_ranks
from fracas_jit import Records
from fracas_protocol.errors import FracasError
from fracas_server.replays.painter import Painter
from fracas_server.replays.recorder import Recorder, header_of
from fracas_server.replays.replay import Replay
from fracas_server.specs import Entry, MatchSpec

PICTURE_WIDTH = 480


class Studio:
    def __init__(self, lineup: Lineup, batch: Batch) -> None:
        self._lineup, self._batch, self._camera = lineup, batch, Camera(batch)
        self._recorders: dict[int, Recorder] = {}
        self._earlier: dict[int, list[Records]] = {}  # By slot: the last rows that have left its tape.
        header = header_of(self._spec("picture", 0), batch, 0.0)
        self._figures = Replay(Path(), header).figures
        self._painter = Painter(header.film.drawing, header.rules, header.players, PICTURE_WIDTH)
        self._folder = Path(lineup.settings.replays) if lineup.settings.replays else None
        try:
            if self._folder:
                self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FracasError(f"Cannot keep replays in {self._folder}: {error.strerror}.") from None

    def begin(self, slot: int, seed: int) -> None:
        self._camera.rewind(slot)
        self._earlier[slot] = []
        if self._folder:
            path = self._claim(self._folder, seed)
            self._recorders[slot] = Recorder(
                path, self._spec(path.stem, seed), self._camera, slot, time.time()
            )

    def record(self) -> None:
        """Call after every tick."""
        for slot in self._camera.record().tolist():
            self._earlier[slot] = self._recent(slot)
            if slot in self._recorders:
                self._recorders[slot].flush()
            self._camera.rewind(slot)

    def picture(self, slot: int) -> Records:
        return np.array(self._painter.paint([list(self._figures(row)) for row in self._recent(slot)]))

    def is_recording(self, slot: int) -> bool:
        return slot in self._recorders

    def save(self, slot: int, forfeited: Sequence[int]) -> None:
        """`forfeited` are seats. The match must be over."""
        recorder = self._recorders.pop(slot)
        results = self._batch.results(slot, self._lineup.names)
        for seat in forfeited:
            result = results[self._batch.seating[seat].player]
            result.outcome, result.reason = "disconnected", "The episode was stopped."
        set_ranks(results)
        self._earlier[slot] = self._recent(slot)
        recorder.finish(int(self._batch.matches["tick"][slot]), results)
        if recorder.failure:
            raise FracasError(recorder.failure)

    def discard(self, slot: int) -> None:
        self._recorders.pop(slot).discard("No step was taken.")

    def _recent(self, slot: int) -> list[Records]:
        """As many rows as a picture draws on."""
        count = self._painter.memory + 1
        taped = list(self._camera.rows(slot)[-count:].copy()) if self._camera.count(slot) else []
        return (self._earlier[slot] + taped)[-count:]

    def _spec(self, name: str, seed: int) -> MatchSpec:
        entries = [Entry(player, command=(player,)) for player in self._lineup.names]  # None is a guest.
        return MatchSpec(name, self._lineup.game.name, entries, 1, seed)

    def _claim(self, folder: Path, seed: int) -> Path:
        """A name that no other episode has, in any process. Making its draft holds it."""
        repeats = itertools.count(2)
        path = first = folder / f"{self._lineup.game.name}-{seed}.fracas"
        while True:
            draft = path.with_name(f"{path.name}.part")
            try:
                draft.touch(exist_ok=False)
                if not path.exists():
                    return path
                draft.unlink()
            except FileExistsError:
                pass
            except OSError as error:
                raise FracasError(f"Cannot keep replays in {folder}: {error.strerror}.") from None
            path = first.with_stem(f"{first.stem}-{next(repeats)}")
