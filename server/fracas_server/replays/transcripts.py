"""A round in a file format of one game's own, which may hold more than a replay's frames do.

An entry point `SUFFIX = "MODULE:FUNCTION"` in the group `fracas.exports.GAME` adds one. The function takes
the rules, the players' names, and the match's state at the round's start and after each tick. It yields text.
"""

import gzip
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fracas_games.film import ROUND
from fracas_protocol.declaration import registered
from fracas_protocol.errors import FracasError
from fracas_server.replays.replay import Replay
from fracas_server.replays.rerun import Rerun
from fracas_server.store.files import write_whole


class _Transcriber(Rerun):
    def states(self, round: int) -> Iterator[Any]:
        """Each is good until the next. A block that differs from the record is refused after its last."""
        for rows in self.replay.blocks():
            for index, _ in enumerate(self._play(rows)):
                if rows[index, ROUND] == round:
                    yield type(self.batch.state)(*(array[0] for array in self.batch.state))
            if rows[-1, ROUND] > round:
                return


def write_transcript(replay: Replay, path: Path, suffix: str, round: int) -> None:
    """`round` counts from 1. A `path` that ends in .gz is compressed."""
    header = replay.header
    if round > header.rounds:
        raise FracasError(f"There is no round {round}. This match has {header.rounds}.")
    transcriber = _Transcriber(replay)
    write = registered(f"fracas.exports.{header.game}")[suffix].load()
    content = io.BytesIO()
    for text in write(transcriber.batch.rules, header.players, transcriber.states(round - 1)):
        content.write(text.encode())
    whole = content.getvalue()
    write_whole(path, gzip.compress(whole, 3) if path.suffix.lower() == ".gz" else whole)
