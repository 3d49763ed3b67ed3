"""`fracas run`."""

import asyncio
import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import structs

from fracas_cli import lone_bot, options
from fracas_protocol.declaration import declarations, find_declaration
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import DEFAULT_PORT, MAX_SEATS, Practice
from fracas_protocol.text_files import read_text

if TYPE_CHECKING:
    from fracas_cli.visit import Plan
    from fracas_server.specs import Entry


def run(
    bots: Annotated[list[str] | None, typer.Argument(metavar="BOT...", help=lone_bot.BOT_HELP)] = None,
    server: Annotated[
        str, typer.Option(metavar="HOST:PORT", envvar="FRACAS_SERVER", help="Or tls://HOST:PORT.")
    ] = f"localhost:{DEFAULT_PORT}",
    name: Annotated[str | None, typer.Option(envvar="FRACAS_NAME", help="By default, the bot's own.")] = None,
    token: Annotated[
        str | None, typer.Option(envvar="FRACAS_TOKEN", help="A join code, or your token.")
    ] = None,
    token_file: Annotated[Path | None, typer.Option(help="Read the token from this file.")] = None,
    seats: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_SEATS, envvar="FRACAS_SEATS", help="Seats that it can hold at once."),
    ] = None,
    stdio: lone_bot.Stdio = False,
    vs: Annotated[
        list[str] | None, typer.Option(metavar="BOT...", help="Play one practice match against house bots.")
    ] = None,
    rounds: Annotated[int | None, typer.Option(min=1, max=1000, help="Rounds of practice.")] = None,
    debug: Annotated[bool, typer.Option("--debug", help="Practise with no deadline.")] = False,
    tls: Annotated[bool, typer.Option("--tls", help="The server uses TLS.")] = False,
    ca_file: Annotated[Path | None, typer.Option(help="Trust this certificate. Implies --tls.")] = None,
    game: lone_bot.Game = None,
    all_builtins: Annotated[bool, typer.Option("--all-builtins", help="Start every built-in bot.")] = False,
    direct: Annotated[bool, typer.Option("--direct", help="Let bots connect without the relay.")] = False,
) -> None:
    """Start a bot here, and have it join a server."""
    from fracas_cli.uplink import parse_destination
    from fracas_cli.visit import Plan
    from fracas_server import running
    from fracas_server.names import clean_name

    bots = bots or []
    practice = None
    if vs:  # In `mine --vs walls crazy`, the last reaches us as a second BOT.
        bots, practice = bots[:1], Practice([*vs, *bots[1:]], rounds, debug)
    elif debug or rounds:
        raise FracasError("--debug and --rounds are for a practice match. Ask for one with --vs BOT.")
    destination = parse_destination(server, tls, ca_file)
    if direct and (practice or destination.tls):
        raise FracasError("TLS and --vs need the relay, which --direct leaves out.")
    entries = [lone_bot.lone_entry(bot, game, stdio) for bot in bots]
    entries += _every_builtin(game) if all_builtins else []
    if not entries:
        raise FracasError("Name the bot to start, as in: fracas run mine --server HOST:PORT")
    if len(entries) > 1 and (name or practice):
        raise FracasError("--name and --vs are for one bot at a time.")
    entries = [structs.replace(one, name=clean_name(name or one.name), debug=debug) for one in entries]
    token = (read_text(token_file) if token_file else token or "").strip() or None
    with contextlib.suppress(KeyboardInterrupt):
        if not running.run(_visit(entries, Plan(destination, token, seats, practice, direct))):
            raise typer.Exit(1)


def _every_builtin(game: str | None) -> "list[Entry]":
    from fracas_server.entries import BUILTIN, builtin_bots

    return [
        entry
        for one in ([find_declaration(game).name] if game else declarations())
        for entry in options.entries_from([BUILTIN + bot for bot in builtin_bots(one)], one)
    ]


async def _visit(entries: "list[Entry]", plan: "Plan") -> bool:
    """One bot that fails ends them all, so that whatever watches over us can start them again."""
    from fracas_cli.live_log import LiveLog
    from fracas_cli.visit import Visit
    from fracas_server.processes import Processes

    processes, log = Processes(), LiveLog()
    visits = [asyncio.create_task(Visit(entry, plan, log).run(processes)) for entry in entries]
    try:
        for visit in asyncio.as_completed(visits):
            if not await visit:
                return False
        return True
    finally:
        for visit in visits:
            visit.cancel()
        await asyncio.gather(*visits, return_exceptions=True)
        await processes.close(0)
        log.close()
