"""`fracas run`."""

import os
import subprocess
from pathlib import Path
from typing import Annotated

import typer

from fracas_cli import options
from fracas_protocol.address import parse_address
from fracas_protocol.errors import FracasError


def run(
    bot: Annotated[str, typer.Argument(metavar="BOT", help=options.BOT_HELP)],
    server: Annotated[str, typer.Option(metavar="HOST:PORT", envvar="FRACAS_SERVER")] = "localhost:7411",
    name: Annotated[str | None, typer.Option(envvar="FRACAS_NAME", help="By default, the bot's own.")] = None,
    token: Annotated[
        str | None, typer.Option(envvar="FRACAS_TOKEN", help="A join code, or your token.")
    ] = None,
    game: Annotated[
        str | None, typer.Option(help="The game, if several have a built-in of that name.")
    ] = None,
) -> None:
    """Start a bot here, and have it join a server."""
    from fracas_protocol.declaration import declarations
    from fracas_server.entries import builtin_bots

    games = (
        [game]
        if game
        else [one for one in declarations() if bot.partition(":")[0].lower() in builtin_bots(one)]
    )
    (entry,) = options.entries_from([bot], (games or list(declarations()))[0], Path())
    if entry.remote:
        raise FracasError(f"{bot} names a bot on another machine. Give one that can be started here.")
    settings = {"FRACAS_SERVER": str(parse_address(server)), "FRACAS_NAME": name or entry.name}
    environment = os.environ | settings | {"FRACAS_TOKEN": token or ""}
    raise typer.Exit(subprocess.call(entry.command, cwd=entry.folder, env=environment))
