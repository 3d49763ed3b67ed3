"""`fracas tournament`: the commands that play and steer events."""

import functools
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from fracas_cli import options, output, results
from fracas_cli.api import site_url
from fracas_cli.bundles import unbundled
from fracas_cli.results import EventName
from fracas_cli.watch import offer, watch_event
from fracas_protocol.errors import FracasError

if TYPE_CHECKING:
    from fracas_server.tournaments.views import Summary

app = typer.Typer(help="Play many matches, and rank the bots.", no_args_is_help=True)

Restart = Annotated[bool, typer.Option("--restart", help="Start anew. Earlier results are kept, apart.")]
AcceptData = Annotated[
    bool, typer.Option("--accept-data", help="Resume although a bot's data files have changed.")
]
WaitFor = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="With --listen, begin once this many bots have joined.")
]


class Reach(NamedTuple):
    """Where an event is, and the right to steer it."""

    data: options.Data = options.DEFAULT_DATA
    server: options.Server = None
    token: options.Token = None


@app.command()
def run(
    file: Annotated[Path, typer.Argument(metavar="FILE.toml", help="The event.")],
    data: options.Data = options.DEFAULT_DATA,
    restart: Restart = False,
    accept_data: AcceptData = False,
    workers: options.Workers = None,
    listen: options.Listen = None,
    wait_for: WaitFor = None,
    cluster: options.Cluster = None,
    replay_megabytes: options.ReplayMegabytes = None,
    server: options.Server = None,
    token: options.Token = None,
    watch: options.Watch = False,
    json: options.Json = False,
) -> None:
    """Play the tournament that a file describes, or resume it."""
    from fracas_cli.events.desk import open_folder
    from fracas_cli.events.finishing import finish_here, finish_on_server, report
    from fracas_cli.events.local import Here
    from fracas_server.tournaments.settings import read_event

    settings = read_event(file)
    if server:
        local = {
            "--listen": listen,
            "--wait-for": wait_for,
            "--workers": workers,
            "--replay-megabytes": replay_megabytes,
            "--accept-data": accept_data or None,
            "--cluster": None if cluster == os.environ.get("FRACAS_CLUSTER") else cluster,
        }
        if given := [flag for flag, value in local.items() if value is not None]:
            raise FracasError(f"{given[0]} is for an event played here, and does not go with --server.")
        if watch:
            offer(site_url(server))
        return report(finish_on_server(server, token, data, settings, restart), json)
    entries = options.entries_from(settings.bots, settings.game, file.parent, data)
    with open_folder(data) as catalogue:
        here = Here(catalogue, workers, listen, wait_for, cluster, replay_megabytes, accept_data)
        advice = f"To resume, run the same command{', without --restart' * restart}."
        playing, show = here.enter_and_play(settings, entries, restart), functools.partial(report, json=json)
        if not watch:
            show(finish_here(here, playing, advice))
        elif interrupted := finish_here(here, watch_event(catalogue, here, playing, show), advice):
            show(interrupted)


def _print_summary(event: "Summary", json: bool) -> None:
    from fracas_cli.events.printing import describe

    if json:
        output.print_json(event)
    else:
        output.out.print(output.printable(describe(event)), soft_wrap=True)


@app.command()
@unbundled
def pause(event: EventName, reach: Reach, json: options.Json = False) -> None:
    """Stop an event for now. Matches under way are played afresh when it resumes."""
    from fracas_cli.events.desk import ask, open_desk

    with open_desk(*reach, only_reading=False) as desk:
        _print_summary(ask(desk, event, desk.pause), json)


@app.command()
@unbundled
def cancel(event: EventName, reach: Reach, json: options.Json = False) -> None:
    """End an event for good, and keep its results. A finished one is closed to absentees."""
    from fracas_cli.events.desk import ask, open_desk

    with open_desk(*reach, only_reading=False) as desk:
        _print_summary(ask(desk, event, desk.cancel), json)


@app.command()
@unbundled
def resume(
    event: EventName,
    reach: Reach,
    accept_data: AcceptData = False,
    listen: options.Listen = None,
    wait_for: WaitFor = None,
    json: options.Json = False,
) -> None:
    """Go on with a paused event."""
    _go_on(event, None, reach, accept_data, listen, wait_for, json)


@app.command()
@unbundled
def absentee(
    event: EventName,
    bot: Annotated[str, typer.Argument(help="Its name in the standings.")],
    reach: Reach,
    accept_data: AcceptData = False,
    listen: options.Listen = None,
    json: options.Json = False,
) -> None:
    """Play the matches that a bot did not show up for."""
    _go_on(event, bot, reach, accept_data, listen, None, json)


def _go_on(
    name: str,
    bot: str | None,
    reach: Reach,
    accept_data: bool,
    listen: str | None,
    wait_for: int | None,
    json: bool,
) -> None:
    """An event that this command began is played here. A server's is left to the server."""
    from fracas_cli.events.desk import ask, open_desk
    from fracas_cli.events.finishing import finish_here, report
    from fracas_cli.events.local import Here
    from fracas_server.tournaments.director import Director

    with open_desk(*reach, only_reading=False) as desk:
        if isinstance(desk, Director) and (found := ask(desk, name, desk.summary)).local:
            here = Here(desk, listen=listen, wait_for=wait_for, accept_data=accept_data)
            advice = f"To resume, run `fracas tournament resume {found.id}` with the same options."
            return report(finish_here(here, here.go_on(desk.event(found.id), bot), advice), json)
        _print_summary(
            ask(desk, name, lambda one: desk.resume(one) if bot is None else desk.play_absentee(one, bot)),
            json,
        )
        if not reach.server:
            output.say("It is played when `fracas serve` next starts with this folder.")


app.command("list")(results.list_events)
for _command in (
    results.standings,
    results.cross_table,
    results.bracket,
    results.matches,
    results.show,
    results.export,
):
    app.command()(_command)
