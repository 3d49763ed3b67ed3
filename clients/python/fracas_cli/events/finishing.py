"""Sees an event through to its end, here or on a server, and reports it."""

from collections.abc import Coroutine
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import typer

from fracas_cli import output
from fracas_cli.api import Api
from fracas_cli.events.local import Here, Outcome
from fracas_cli.events.printing import print_standings
from fracas_cli.events.remote import RemoteDirector
from fracas_cli.scoreboard import print_forfeit
from fracas_server.running import run
from fracas_server.tournaments.settings import EventSettings

T = TypeVar("T")
INTERRUPTED = 130


def _interrupted(advice: str) -> NoReturn:
    output.complain(f"Interrupted. {advice}")
    raise typer.Exit(INTERRUPTED) from None


def finish_here(here: Here, playing: Coroutine[Any, Any, T], resume: str) -> T | Outcome:
    """`resume` says how to go on. An interruption is the way to end a ladder, and so no failure."""
    try:
        return run(playing)
    except KeyboardInterrupt:
        if here.event and here.event.books.progress.total is None:
            return run(here.outcome(here.event))
        _interrupted(f"{here.event.books.progress.played if here.event else 0:,} matches are saved. {resume}")


def finish_on_server(
    server: str, token: str | None, data: Path, settings: EventSettings, restart: bool
) -> Outcome:
    try:
        return Outcome(RemoteDirector(Api(server, token, data)).play(settings, restart))
    except KeyboardInterrupt:
        _interrupted("It goes on on the server. To resume waiting, run the same command, without --restart.")


def report(outcome: Outcome, json: bool, **more: object) -> None:
    event = outcome.standings.event
    if json:
        totals = {"matches": event.played, "ticks": event.ticks, "seconds": event.seconds}
        known = {"name": event.name, "event": event.id, "state": event.state, "seed": outcome.seed}
        output.print_json(more | known | totals | {"standings": outcome.standings.standings})
        return
    print_standings(outcome.standings)
    if event.ticks:
        output.out.print(output.speed_line(event.ticks, event.seconds))
    for player in outcome.forfeits:
        print_forfeit(player)
