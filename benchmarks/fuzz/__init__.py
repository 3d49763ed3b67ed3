"""Fuzzes our own parsers. `docs/bad-input.md` says how to run it."""

from collections.abc import Callable
from pathlib import Path

from . import adapters, learning, replays, settings, wire
from .target import Target

# Each takes an empty scratch folder.
TARGETS: dict[str, Callable[[Path], Target]] = {
    "json": wire.json_lines,
    "msgpack": wire.message_pack,
    "packed": wire.packed,
    "replay": replays.replay,
    "gif": replays.gif,
    "arena": settings.arena,
    "rules": settings.rules,
    "tournament": settings.tournament,
    "bot-file": settings.bot_file,
    "bot-options": settings.bot_options,
    "roster": settings.roster,
    "address": settings.address,
    "tree": learning.tree,
    "model": learning.model,
    "evolve": learning.evolve,
    "checkpoint": learning.checkpoint,
    "old-robot": adapters.old_robot,
    "royale": adapters.royale,
    "royale-graphics": adapters.royale_graphics,
    "royale-folder": adapters.royale_folder,
    "robocup": adapters.robocup,
}
