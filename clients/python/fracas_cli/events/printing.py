"""Shows events in a terminal."""

import contextlib
import datetime
from collections.abc import Callable, Iterator

from rich.progress import BarColumn, Progress, TextColumn

from fracas_cli import output
from fracas_server import numerals
from fracas_server.tournaments.views import (
    BracketStage,
    CrossTable,
    PublicMatch,
    Rating,
    Standing,
    Standings,
    Summary,
)


def describe_progress(event: Summary) -> str:
    done = f"{event.played - event.to_replay:,}"
    if event.total is not None and event.state != "finished":
        done += f" of {'at most ' * (event.format in ('sprt', 'double-elimination'))}{event.total:,}"
    left = (
        ""
        if event.seconds_left is None
        else f", {datetime.timedelta(seconds=round(event.seconds_left))} left"
    )
    return f"{done} match{'es' * (done != '1')}{left}"


@contextlib.contextmanager
def progress_shown() -> Iterator[Callable[[Summary], None]]:
    columns = BarColumn(), TextColumn("{task.description}", markup=False)
    hidden = not output.err.is_terminal
    with Progress(
        *columns, console=output.err, transient=True, disable=hidden, refresh_per_second=4
    ) as progress:
        bar = progress.add_task("", total=None)
        yield lambda event: progress.update(
            bar,
            total=event.total,
            completed=event.played - event.to_replay,
            description=describe_progress(event),
        )


def describe(event: Summary) -> str:
    state = "" if event.state == "finished" else f", {event.state}"
    return f"{event.name} (event {event.id}{state}): {describe_progress(event)}"


def describe_rating(rating: Rating | None) -> str:
    return f"{round(rating.elo):+d} +/- {rating.high - rating.elo:.0f}" if rating else "-"


def print_standings(standings: Standings) -> None:
    rows = standings.standings
    columns: dict[str, Callable[[Standing], object]] = {
        "Rank": lambda row: row.rank,
        "Bot": lambda row: row.name,
        "Played": lambda row: row.played,
        "W-D-L": lambda row: f"{row.wins}-{row.draws}-{row.losses}",
        "Points": lambda row: f"{round(row.points, 2):,}".removesuffix(".0"),
    }
    if standings.event.format == "swiss":
        columns |= {"Byes": lambda row: row.byes, "Buchholz": lambda row: f"{row.buchholz:g}"}
    columns |= {
        "Score": lambda row: numerals.points(row.score),
        "Share": lambda row: "-" if row.share is None else f"{row.share:.0%}",
        "Rating": lambda row: describe_rating(row.rating),
    }
    if any(row.forfeits for row in rows):
        columns["Forfeits"] = lambda row: row.forfeits
    cells = ([cell(row) for cell in columns.values()] for row in rows)
    output.print_table(describe(standings.event), list(columns), cells)
    notes = [standings.verdict.reason if standings.verdict else None, standings.event.problem]
    if absent := [row.name for row in rows if row.no_shows]:
        notes.append(f"Did not show up for some matches: {', '.join(absent)}.")
    for note in filter(None, notes):
        output.out.print(output.printable(note), soft_wrap=True)


def print_events(events: list[Summary]) -> None:
    rows = ([one.id, one.name, one.game, one.format, one.state, describe_progress(one)] for one in events)
    output.print_table("", ["Event", "Name", "Game", "Format", "State", "Progress"], rows)


def print_cross_table(table: CrossTable) -> None:
    places = range(1, len(table.rows) + 1)
    rows = (
        [place, row.name, *(f"{one.wins}-{one.draws}-{one.losses}" if one else "." for one in row.cells)]
        for place, row in zip(places, table.rows, strict=True)
    )
    output.print_table(
        "Wins-draws-losses of each row against each column", ["", "Bot", *map(str, places)], rows
    )
    if len(table.rows) < table.entrants:
        output.say(
            f"That is {len(table.rows)} bots of {table.entrants}. `fracas tournament export` gives all."
        )


def print_bracket(stages: list[BracketStage]) -> None:
    rows: list[list[object]] = []
    for stage in stages:
        for pairing in stage.pairings:
            points = "-".join(f"{points:g}" for points in pairing.points)
            rows.append([stage.name, " v ".join(pairing.players), points, pairing.winner or ""])
        rows += [[stage.name, name, "bye", ""] for name in stage.byes]
    output.print_table("", ["Stage", "Pairing", "Points", "Winner"], rows)


def print_matches(matches: list[PublicMatch]) -> None:
    def scores(match: PublicMatch) -> str:
        return ", ".join(
            f"{one.name} {numerals.points(one.score) if one.outcome == 'ok' else one.outcome}"
            for one in match.players
        )

    rows = ([one.id, scores(one), "withheld" if one.seed is None else one.seed] for one in matches)
    output.print_table("", ["Match", "Scores, in seat order", "Seed"], rows)
