"""The files that a bot's options name: models that it reads, and those that it is asked to write."""

import asyncio
import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from fracas_protocol.bot_options import MODEL_SUFFIX, Options, dump_name
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import PlayerResult
from fracas_server.specs import Entry, MatchSpec

WRITE_SECONDS = 30.0
_PATH_KEYS = ("model", "save", "dump")
_FILE = re.compile(r".*([/\\].*|\.[a-z]\w*)", re.IGNORECASE | re.DOTALL)
_PLAIN = re.compile(r"[a-z][\w+-]*|[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)


def names_file(key: str, value: str) -> bool:
    """Whether a built-in bot might take that option for a path."""
    if key.lower() in _PATH_KEYS:
        return (key.lower(), value.lower()) != ("model", "none")
    return not _PLAIN.fullmatch(value)


def anchored(options: Options, builtin: bool, base: Path) -> Options:
    """With paths that mean the same in any folder. Of other people's bots we know only the models."""

    def is_path(key: str, value: str) -> bool:
        if not builtin:
            return value.endswith(MODEL_SUFFIX)
        return names_file(key, value) and bool(value if key.lower() in _PATH_KEYS else _FILE.fullmatch(value))

    return tuple(
        (key, os.path.abspath(base / os.path.expanduser(value)) if is_path(key, value) else value)
        for key, value in options
    )


def _written(entry: Entry, wanted: str) -> Path | None:
    paths = (value for key, value in entry.options if key.lower() == wanted and os.path.isabs(value))
    return next((Path(path) for path in paths if entry.builtin or path.endswith(MODEL_SUFFIX)), None)


def saves(entry: Entry) -> bool:
    """Whether it learns from one match to the next."""
    return _written(entry, "save") is not None


def writes(entry: Entry) -> bool:
    return saves(entry) or _written(entry, "dump") is not None


def check_saves(entries: Sequence[Entry]) -> None:
    """Of two bots that save to one file, the later would wipe out what the other has learned."""
    taken: set[str] = set()
    for entry in entries:
        if entry.options and (file := _written(entry, "save")):
            if (real := os.path.realpath(file)) in taken:
                raise FracasError(f"Two bots would save to {file}. Give each a file of its own.")
            taken.add(real)


def files_read(entry: Entry) -> list[Path]:
    """Those that should stay as they are while an event lasts."""
    paths = (Path(value) for _, value in entry.options if os.path.isabs(value))
    return [path for path in paths if path != _written(entry, "save")]


def version_of(path: Path) -> tuple[int, int] | None:
    """It changes whenever the file is written."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


class Writings:
    """A bot saves after it is told that the match has ended. The next match has to start from that."""

    def __init__(self, spec: MatchSpec) -> None:
        check_saves(spec.entries)
        self._before = [(player, path, version_of(path)) for player, path in _expected(spec)]

    async def wait(self, players: Sequence[PlayerResult]) -> None:
        for player, path, version in self._before:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(WRITE_SECONDS):
                    while players[player].outcome == "ok" and version_of(path) == version:  # noqa: ASYNC110
                        await asyncio.sleep(0.005)


def _expected(spec: MatchSpec) -> Iterator[tuple[int, Path]]:
    for player, entry in enumerate(spec.entries):
        if entry.options and (folder := _written(entry, "dump")):
            yield player, folder / dump_name(spec.id, player)
        if entry.options and (file := _written(entry, "save")):
            yield player, file
