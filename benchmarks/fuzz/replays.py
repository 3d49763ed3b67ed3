"""Replays and their notes, through all that reads them. An input holds the chunks unpacked."""

import asyncio
import functools
from pathlib import Path
from typing import Any

import msgpack
import msgspec
import numpy as np

from fracas_games.batch import Batch
from fracas_games.camera import Camera
from fracas_games.game import find_game
from fracas_protocol.messages import Circle, Label, PlayerResult
from fracas_server.replays import chunks
from fracas_server.replays.archive import notes_path
from fracas_server.replays.export import documents
from fracas_server.replays.gif import NARROWEST, write_gif
from fracas_server.replays.notes import Note
from fracas_server.replays.recorder import header_of
from fracas_server.replays.replay import Ending, Replay, encode_rows, open_replay
from fracas_server.replays.rerun import verify
from fracas_server.specs import Entry, MatchSpec
from fracas_server.web import replays as pages
from fracas_server.web.auth import Caller
from fracas_server.web.eye import Eye
from fracas_server.web.showing import Showing

from . import mutations
from .target import Target, parts_of, saved

# Each ends in a few ticks.
_MATCHES = {
    "shootout": {"learn_kicks": 1, "play_kicks": 1},
    "rtb": {"timeout": 0.2, "arena": "orbit"},
    "keepaway": {"episode_cycles": 4},
}
_READERS = ("chunks", "replay", "export", "rerun")


def _recorded(name: str, settings: dict[str, Any]) -> bytes:
    game = find_game(name)
    batch = Batch(game, game.make_rules(settings), 2)
    camera, ended = Camera(batch), ()
    batch.open(1, [1] * len(batch.seating))
    while not len(ended):
        batch.matches["waiting"] = 0
        ended = batch.advance()[1]
        camera.record()
    rows, spec = camera.rows(0), MatchSpec("fuzz", name, [Entry("a"), Entry("b")], 1, 1)
    players = [PlayerResult("a", score, wins, "ok", 0, stats) for score, wins, stats in batch.scores(0)]
    parts = {
        "header": header_of(spec, batch, 0.0),
        "blocks": [{"rows": len(half), "data": encode_rows(half)} for half in np.array_split(rows, 2)],
        "ending": Ending(len(rows) - 1, len(rows), players),
        "notes": [Note(0, 1, "a note", [Circle(1, 2, 3), Label(1, 2, "here", "#ffffff")])],
    }
    return msgspec.msgpack.encode(parts)


def _written(path: Path, data: bytes) -> Path:
    """An input of any other shape is the file itself."""
    if not (parts := parts_of(data, blocks=list)):
        saved(notes_path(path), data)
        return saved(path, data)
    writer, notes = chunks.ChunkWriter(path), chunks.ChunkWriter(notes_path(path))
    writer.append(chunks.HEADER, msgpack.packb(parts.get("header")))
    for block in parts["blocks"]:
        match block:
            case {"rows": int(rows), "data": bytes(content)}:
                writer.append(chunks.ROWS, content, rows % 2**32)
    writer.append(chunks.RESULT, msgpack.packb(parts.get("ending")))
    notes.append(chunks.NOTES, msgpack.packb(parts.get("notes")))
    writer.finish()
    notes.finish()
    return path


async def _view(replay: Replay) -> None:
    showing = Showing(replay)
    msgspec.json.encode(pages._footage(showing, Caller(organiser=True)))
    await showing.window(0, 1024)
    await showing.outline(0)
    msgspec.json.encode(await Eye(showing, 0).look(1, 4))


def _read(path: Path, runner: asyncio.Runner, data: bytes) -> None:
    opened = open_replay(_written(path, data))
    runner.run(_view(opened))
    for document in documents(opened):
        msgspec.json.encode(document)
    verify(opened)


def replay(scratch: Path) -> Target:
    path = scratch / "replay"
    seeds = [_recorded(*match) for match in _MATCHES.items()]
    modules = [*(f"fracas_server.replays.{name}" for name in _READERS), Eye.__module__, Showing.__module__]
    return Target(functools.partial(_read, path, asyncio.Runner()), seeds, mutations.values, modules)


def gif(scratch: Path) -> Target:
    def read(data: bytes) -> None:
        write_gif(open_replay(_written(scratch / "replay", data)), scratch / "gif", stop=2, width=NARROWEST)

    seeds = [_recorded(*match) for match in _MATCHES.items()]
    return Target(
        read, seeds, mutations.values, ["fracas_server.replays.gif", "fracas_server.replays.painter"]
    )
