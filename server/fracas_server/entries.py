"""Turns a BOT, as a user writes it, into an Entry."""

import os
import re
import shlex
import sys
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from fracas_protocol.bot_options import split_options
from fracas_protocol.declaration import declarations, registered
from fracas_protocol.errors import FracasError, convert_settings, unknown
from fracas_protocol.messages import MAX_NAME_LENGTH
from fracas_protocol.text_files import read_text
from fracas_server.foreign_folders import describe
from fracas_server.option_files import anchored, check_saves
from fracas_server.specs import Entry

BUILTIN_START_SECONDS = 120.0
ADAPTED_START_SECONDS = 30.0
BUILTIN = "builtin:"


class BotFile(Struct):
    """A `bot.toml`."""

    run: list[str] | str
    name: str | None = None
    game: str | None = None
    build: list[list[str] | str] | str = []
    sources: list[str] = []
    stdio: bool = False
    team_size: Annotated[int, Meta(ge=1, le=16)] | None = None
    start_seconds: Annotated[float, Meta(gt=0, le=600)] = Entry("").start_seconds


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # An integer may be too long for Python.
        hint = " Write a path with /, or else in 'single quotes'." * (":\\" in text or ".\\" in text)
        raise FracasError(f"{path} is not valid TOML: {error}.{hint}") from None


def clean_name(name: str) -> str:
    """Names are shown to other people, so they hold nothing invisible."""
    name = unicodedata.normalize("NFC", name).strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise FracasError(f"A name is 1 to {MAX_NAME_LENGTH} printable characters, unlike {name[:80]!r}.")
    return name


def builtin_bots(game: str) -> dict[str, Any]:
    """Their entry points, which the server never loads."""
    return registered(f"fracas.bots.{game}")


def adapters(game: str) -> dict[str, Any]:
    """By prefix, the modules that run other systems' bots. The server never loads these either."""
    return registered(f"fracas.adapters.{game}")


def resolve_entries(
    bots: Iterable[str], game: str, base: Path | None, private: Sequence[Path] = ()
) -> list[Entry]:
    """Paths are relative to `base`; without one, a BOT can only be a built-in or remote.

    `folder/*` stands for the submitted code in that folder, which is built here, in its sandbox.
    It is refused if sandboxes could read any of the `private` folders.
    """
    builtins = builtin_bots(game)
    entries = []
    for bot in map(str.strip, bots):
        if base and bot.endswith(("/*", "\\*")) and not bot.startswith("@"):
            from fracas_server.sandbox.submissions import resolve_folder

            entries += resolve_folder(_path(bot[:-1], base), game, private=private)
        else:
            entries.append(_resolve(bot, game, builtins, base))
    check_saves(entries)
    return with_distinct_names(entries)


def with_distinct_names(entries: list[Entry]) -> list[Entry]:
    """A bot that comes twice is `walls`, and then `walls (2)`. Submitted code yields to all others."""
    taken: set[str] = set()
    renamed = list(entries)
    for index, entry in sorted(enumerate(entries), key=lambda at: (not at[1].remote, bool(at[1].sandbox))):
        name, number = entry.name, 1
        if entry.remote and name.casefold() in taken:
            raise FracasError(f"@{name} is entered twice.")
        while name.casefold() in taken:
            number += 1
            name = f"{entry.name[: MAX_NAME_LENGTH - 8]} ({number})"
        taken.add(name.casefold())
        renamed[index] = structs.replace(entry, name=name)
    return renamed


def game_of(bot: str, base: Path) -> str | None:
    """The game that a BOT is known to play before it has said hello."""
    bot = split_options(bot)[0]
    if adapted := _adapted_games(bot):
        return adapted[0]
    if bot and (described := _description(_path(bot, base))):
        return described.game
    games = [game for game in declarations() if bot.lower().removeprefix(BUILTIN) in builtin_bots(game)]
    if len(games) > 1:
        raise FracasError(f"{' and '.join(games)} each have a bot called {bot}. Choose one with --game.")
    return games[0] if games else None


def _path(bot: str, base: Path) -> Path:
    return Path(os.path.abspath(base / os.path.expanduser(bot)))


def _resolve(bot: str, game: str, builtins: dict[str, Any], base: Path | None) -> Entry:
    if bot.startswith("@"):
        return Entry(clean_name(bot[1:]))
    bare, options = split_options(bot)
    entry = _find(bare, game, builtins, base)
    if not options:
        return entry
    name = clean_name((entry.name + bot.removeprefix(bare))[:MAX_NAME_LENGTH])
    return structs.replace(
        entry, name=name, options=anchored(options, entry.builtin, base) if base else options
    )


def _adapted_games(bot: str) -> list[str]:
    """Those that have an adapter for the PREFIX of a BOT written PREFIX:PATH."""
    prefix, colon, _ = bot.lower().partition(":")
    return [game for game in declarations() if prefix in adapters(game)] if colon else []


def _adapted_entry(bot: str, game: str, games: list[str], base: Path | None) -> Entry:
    prefix, _, written = bot.partition(":")
    if base is None:
        raise FracasError(f"A server starts no {prefix}: program on request. Join it with `fracas run`.")
    if game and game not in games:
        raise FracasError(f"{bot} plays {' or '.join(games)}, not {game}.")
    game, path = game or games[0], _path(written.strip(), base)
    if not written.strip() or not os.path.exists(path):
        raise FracasError(f"Write {prefix}:PATH, with the path of the program. There is none at {path}.")
    if os.path.isdir(path):
        entry = Entry(clean_name(path.name), (str(path),), str(path), game=game)
    else:
        entry = program_entry(path, game, advice="Make it so, with chmod +x.")
    adapter = (sys.executable, "-P", "-m", adapters(game)[prefix.lower()].value)
    return structs.replace(entry, command=(*adapter, *entry.command), start_seconds=ADAPTED_START_SECONDS)


def _find(bot: str, game: str, builtins: dict[str, Any], base: Path | None) -> Entry:
    if games := _adapted_games(bot):
        return _adapted_entry(bot, game, games, base)
    if base is None or bot.lower().startswith(BUILTIN):
        return _builtin(bot.lower().removeprefix(BUILTIN), game, builtins)
    path = _path(bot, base)
    if bot.lower() in builtins:
        if _holds_a_bot(path) or (os.path.isfile(path) and os.access(path, os.X_OK)):
            raise FracasError(
                f"{bot} is both a built-in bot and {path}. Write ./{bot} for yours, or {BUILTIN}{bot}."
            )
        return _builtin(bot, game, builtins)
    if bot and os.path.isdir(path):
        described = _description(path)
        return _described_entry(path, described, game) if described else folder_entry(path, game)
    if os.path.isfile(path) and path.name == "bot.toml":
        return folder_entry(path.parent, game)
    if os.path.isfile(path):
        return program_entry(path, game)
    if "*" in bot:
        raise FracasError(f"{bot} is not a file. The only pattern is FOLDER/*, for sandboxed entries.")
    if re.search(r"[/\\.]", bot):
        if not os.path.isdir(path.parent):
            raise FracasError(f"There is no folder {path.parent}.")
        neighbours = [os.path.join(os.path.dirname(bot), name) for name in os.listdir(path.parent)[:2000]]
        raise unknown("file", bot, neighbours, listed=False)
    if os.path.isfile(f"{path}.py"):
        raise unknown("bot", bot, [f"{bot}.py"])
    known = builtins if game else {name for one in declarations() for name in builtin_bots(one)}
    raise unknown("bot", bot, {*known, *(found.parent.name for found in base.glob("*/bot.toml"))})


def _builtin(bot: str, game: str, builtins: dict[str, Any]) -> Entry:
    if bot.lower() not in builtins:
        raise unknown("bot", bot, builtins)
    command = (sys.executable, "-P", "-m", "fracas", builtins[bot.lower()].value)
    return Entry(bot.lower(), command, builtin=True, start_seconds=BUILTIN_START_SECONDS, game=game)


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
    return _described_entry(folder, _read_bot_file(path), game)


def _holds_a_bot(folder: Path) -> bool:
    return os.path.isfile(folder / "bot.toml") or (os.path.isdir(folder) and describe(folder) is not None)


def _description(folder: Path) -> BotFile | None:
    """Its bot.toml, or what an adapter makes of a folder that has none."""
    if os.path.isfile(folder / "bot.toml"):
        return _read_bot_file(folder / "bot.toml")
    foreign = describe(folder) if os.path.isdir(folder) else None
    return _bot_file(foreign, folder) if foreign else None


def _described_entry(folder: Path, described: BotFile, game: str) -> Entry:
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
    program, *arguments = words
    return (sys.executable if program in ("python", "python3") else program, *arguments)  # Ours has the SDK.
