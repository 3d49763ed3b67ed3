"""The Entry for a program, or for a folder that a `bot.toml` or an adapter describes."""

import os
import re
import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from fracas_protocol.errors import FracasError, convert_settings
from fracas_protocol.messages import MAX_TEAM_SIZE
from fracas_server.foreign_folders import describe
from fracas_server.names import clean_name
from fracas_server.specs import Entry
from fracas_server.toml_files import read_toml


class BotFile(Struct):
    """A `bot.toml`."""

    run: list[str] | str
    name: str | None = None
    game: str | None = None
    build: list[list[str] | str] | str = []
    sources: list[str] = []
    stdio: bool = False
    team_size: Annotated[int, Meta(ge=1, le=MAX_TEAM_SIZE)] | None = None
    start_seconds: Annotated[float, Meta(gt=0, le=600)] = Entry("").start_seconds


def program_entry(
    path: Path, game: str, advice: str = "Make it so, or give its folder a bot.toml that runs it."
) -> Entry:
    command = (sys.executable, str(path)) if path.suffix.lower() == ".py" else (str(path),)
    if not os.access(command[0], os.X_OK):
        raise FracasError(f"{path} is not executable. {advice}")
    return Entry(clean_name(path.stem), command, str(path.parent), game=game)


def folder_entry(folder: Path, game: str) -> Entry:
    path = folder / "bot.toml"
    if not path.is_file():
        raise FracasError(
            f'{folder} has no bot.toml. It needs one with a line such as: run = "python bot.py"'
        )
    return described_entry(folder, _read_bot_file(path), game)


def holds_a_bot(folder: Path) -> bool:
    return os.path.isfile(folder / "bot.toml") or (os.path.isdir(folder) and describe(folder) is not None)


def description(folder: Path) -> BotFile | None:
    """Its bot.toml, or what an adapter makes of a folder that has none."""
    if os.path.isfile(folder / "bot.toml"):
        return _read_bot_file(folder / "bot.toml")
    foreign = describe(folder) if os.path.isdir(folder) else None
    return _bot_file(foreign, folder) if foreign else None


def described_entry(folder: Path, described: BotFile, game: str) -> Entry:
    path = folder / "bot.toml" if os.path.isfile(folder / "bot.toml") else folder
    if game and described.game not in (None, game):
        raise FracasError(f"{path} says that this bot plays {described.game}, not {game}.")
    steps: list[Any] = [described.build] if described.build else []
    if any(isinstance(step, list) for step in described.build):
        steps = list(described.build)
    try:
        command, build = _command(described.run), tuple(map(_command, steps))
    except ValueError as error:
        raise FracasError(f"{path} has a bad command: {error}.") from None
    return Entry(
        clean_name(described.name or folder.name),
        command,
        str(folder),
        start_seconds=described.start_seconds,
        game=described.game or game,
        build=build,
        sources=tuple(described.sources),
        stdio=described.stdio,
        team_size=described.team_size or 0,
    )


def _read_bot_file(path: Path) -> BotFile:
    return _bot_file(read_toml(path), path)


def _bot_file(settings: dict[str, Any], path: Path) -> BotFile:
    try:
        described = convert_settings(settings, BotFile, "key")
    except FracasError as error:
        raise FracasError(f"{path}: {error}") from None
    return structs.replace(described, game=described.game and described.game.strip().lower())


def _command(written: str | list[str]) -> tuple[str, ...]:
    words = shlex.split(written) if isinstance(written, str) else written
    if not words or not words[0] or any("\0" in word for word in words):
        raise ValueError(f"{written!r} names no program, or holds a null character")
    if isinstance(written, str) and re.search(r"\\[\w.]", written) and "\\" not in "".join(words):
        raise ValueError("a backslash outside quotes would be lost, so write paths with /")
    program, *arguments = words
    return (sys.executable if program in ("python", "python3") else program, *arguments)  # Ours has the SDK.
