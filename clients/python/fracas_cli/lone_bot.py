"""A BOT that is named without a game, as `fracas run` and `fracas check` take it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import structs

from fracas_cli import options
from fracas_protocol.declaration import find_declaration
from fracas_protocol.errors import FracasError

if TYPE_CHECKING:
    from fracas_server.specs import Entry

BOT_HELP = "A built-in's name, a script or executable, or a folder with a bot.toml."
Game = Annotated[str | None, typer.Option(help="Its game, if neither its name nor its bot.toml tells.")]
Stdio = Annotated[bool, typer.Option("--stdio", help="It speaks JSON lines on its standard streams.")]


def lone_entry(bot: str, game: str | None, stdio: bool) -> "Entry":
    from fracas_server.entries import game_of

    if bot.startswith("@"):
        raise FracasError(f"{bot} names a bot on another machine. Give one that can be started here.")
    game = find_declaration(game).name if game else game_of(bot, Path())
    entry, *others = options.entries_from([bot], game or "")
    if others:
        raise FracasError(f"{bot} stands for {1 + len(others)} bots. Give just one.")
    return structs.replace(entry, stdio=stdio or entry.stdio)
