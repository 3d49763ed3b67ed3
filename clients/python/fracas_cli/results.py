"""`fracas tournament`: the commands that read results. They work while an event is being played."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import typer

from fracas_cli import options, output
from fracas_cli.bundles import unbundled
from fracas_protocol.errors import FracasError

T = TypeVar("T")
EventName = Annotated[str, typer.Argument(metavar="EVENT", help="Its name or its number.")]


class Source(NamedTuple):
    """Where the results are."""

    data: options.Data = options.DEFAULT_DATA
    server: options.Server = None


def _show(answer: T, json: bool, print_for_people: Callable[[T], None]) -> None:
    (output.print_json if json else print_for_people)(answer)


@unbundled
def list_events(source: Source, json: options.Json = False) -> None:
    """List events, newest first."""
    from fracas_cli.events import desk, printing
    from fracas_server.running import run

    with desk.open_desk(*source, None) as opened:
        _show(run(desk.all_events(opened)), json, printing.print_events)


@unbundled
def standings(event: EventName, source: Source, json: options.Json = False) -> None:
    """Show an event's standings and ratings."""
    from fracas_cli.events import desk, printing

    with desk.open_desk(*source, None) as opened:
        _show(desk.ask(opened, event, opened.standings), json, printing.print_standings)


@unbundled
def cross_table(
    event: EventName,
    top: Annotated[int, typer.Option(min=1, max=100, help="How many of the leaders.")] = 20,
    *,
    source: Source,
    json: options.Json = False,
) -> None:
    """Show how each bot did against each other."""
    from fracas_cli.events import desk, printing

    with desk.open_desk(*source, None) as opened:
        table = desk.ask(opened, event, lambda one: opened.cross_table(one, 0, 0, top))
    _show(table, json, printing.print_cross_table)


@unbundled
def bracket(event: EventName, source: Source, json: options.Json = False) -> None:
    """Show the stages of a Swiss or elimination event."""
    from fracas_cli.events import desk, printing

    with desk.open_desk(*source, None) as opened:
        stages = desk.ask(opened, event, opened.bracket)
    if not stages:
        raise FracasError("Only Swiss and elimination have a bracket. Try `fracas tournament cross-table`.")
    _show(stages, json, printing.print_bracket)


@unbundled
def matches(
    event: EventName,
    bot: Annotated[str | None, typer.Argument(help="Only this bot's.")] = None,
    rival: Annotated[str | None, typer.Argument(help="Only against this one.")] = None,
    *,
    source: Source,
    json: options.Json = False,
) -> None:
    """List an event's matches, in schedule order."""
    from fracas_cli.events import desk, printing

    with desk.open_desk(*source, None) as opened:
        found = desk.ask(opened, event, lambda one: desk.all_matches(opened, one, bot, rival))
    _show(found, json, printing.print_matches)


@unbundled
def show(
    match: Annotated[str, typer.Argument(help="Its id, such as 3-120.")],
    source: Source,
    token: options.Token = None,
    json: options.Json = False,
) -> None:
    """Show one match in full, with its seed and the reasons for any forfeit."""
    from fracas_cli.events import desk
    from fracas_cli.scoreboard import print_result
    from fracas_server.running import run

    with desk.open_desk(*source, token) as opened:
        result = run(opened.result(match.strip()))
    if result is None:
        raise FracasError(f"There is no result for {match!r}. `fracas tournament matches EVENT` lists them.")
    _show(result, json, print_result)


@unbundled
def export(
    event: EventName,
    table: Annotated[
        Literal["standings", "pairs", "matches"], typer.Argument(help="What to export.")
    ] = "standings",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="By default, standard output.")] = None,
    *,
    source: Source,
    json: Annotated[bool, typer.Option("--json", help="JSON instead of CSV, as for a FILE.json.")] = False,
) -> None:
    """Write results as CSV or JSON."""
    import msgspec

    from fracas_cli.events import desk
    from fracas_server.spreadsheets import csv_bytes
    from fracas_server.store.files import write_whole
    from fracas_server.tournaments.export import TABLES

    with desk.open_desk(*source, None) as opened:
        items: list[Any]
        if table == "standings":
            items = desk.ask(opened, event, opened.standings).standings
        elif table == "pairs":
            items = desk.ask(opened, event, lambda one: desk.all_pairs(opened, one))
        else:
            items = desk.ask(opened, event, lambda one: desk.all_matches(opened, one))
    if json or (out and out.suffix.lower() == ".json"):
        content = msgspec.json.encode(items) + b"\n"
    else:
        content = csv_bytes(TABLES[table](items), marked=out is not None)
    if out is None:
        sys.stdout.buffer.write(content)
        return
    try:
        write_whole(out, content)
    except OSError as error:
        raise FracasError(f"Cannot write {out}: {error.strerror}.") from None
