"""Turns a BOT, as a user writes it, into an Entry."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec import structs

from fracas_protocol.bot_options import split_options
from fracas_protocol.declaration import declarations, registered
from fracas_protocol.errors import FracasError, unknown
from fracas_protocol.messages import MAX_NAME_LENGTH
from fracas_server.bot_files import described_entry, description, folder_entry, holds_a_bot, program_entry
from fracas_server.foreign_folders import describe
from fracas_server.names import clean_name, with_distinct_names
from fracas_server.option_files import anchored, check_saves
from fracas_server.specs import Entry

BUILTIN_START_SECONDS = 120.0
ADAPTED_START_SECONDS = 30.0
BUILTIN = "builtin:"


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


def game_of(bot: str, base: Path) -> str | None:
    """The game that a BOT is known to play before it has said hello."""
    bot = split_options(bot)[0]
    if adapted := _adapted_games(bot):
        return adapted[0]
    if bot and (described := description(_path(bot, base))):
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
        sources = tuple((describe(path, known_game=game) or {}).get("sources", ()))
        entry = Entry(clean_name(path.name), (str(path),), str(path), game=game, sources=sources)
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
        if holds_a_bot(path) or (os.path.isfile(path) and os.access(path, os.X_OK)):
            raise FracasError(
                f"{bot} is both a built-in bot and {path}. Write ./{bot} for yours, or {BUILTIN}{bot}."
            )
        return _builtin(bot, game, builtins)
    if bot and os.path.isdir(path):
        described = description(path)
        return described_entry(path, described, game) if described else folder_entry(path, game)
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
