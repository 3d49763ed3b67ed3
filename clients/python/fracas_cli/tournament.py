"""`fracas tournament`."""

import contextlib
import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fracas_cli import options, output
from fracas_cli.match import print_forfeit
from fracas_protocol.errors import FracasError

if TYPE_CHECKING:
    from fracas_server.specs import Entry, PlayerReport
    from fracas_server.tournaments.event import EventSettings

app = typer.Typer(help="Play many matches, and rank the bots.", no_args_is_help=True)


@app.command()
def run(
    file: Annotated[Path, typer.Argument(metavar="FILE.toml", help="The event.")],
    workers: options.Workers = None,
    json: options.Json = False,
) -> None:
    """Play the tournament that a file describes."""
    from fracas_server import running
    from fracas_server.tournaments.event import read_event

    settings = read_event(file)
    entries = options.entries_from(settings.bots, settings.game, file.parent)
    if any(entry.remote for entry in entries):
        raise FracasError("A remote bot joins a running server: see `fracas serve`.")
    summary, forfeits = running.run(_play(settings, entries, workers))
    if json:
        output.print_json(summary)
        return
    output.print_table(
        f"{settings.name}: {summary['matches']:,} matches",
        ["Rank", "Bot", "Played", "Won", "Drawn", "Lost", "Score"],
        (
            [row.rank, row.name, row.played, row.wins, row.draws, row.losses, output.points(row.score)]
            for row in summary["standings"]
        ),
    )
    output.out.print(output.speed_line(summary["ticks"], summary["seconds"]))
    for player in forfeits.values():
        print_forfeit(player)


async def _play(
    settings: "EventSettings", entries: "list[Entry]", workers: int | None
) -> "tuple[dict[str, Any], dict[str, PlayerReport]]":
    from fracas_games.chance import derive
    from fracas_server.runners import open_runner
    from fracas_server.specs import MatchSpec, fresh_seed
    from fracas_server.tournaments.formats import FORMATS
    from fracas_server.tournaments.play import results_in_order
    from fracas_server.tournaments.standings import Standings

    seed = fresh_seed() if settings.seed is None else settings.seed
    rounds = settings.rounds or 1
    specs = (
        MatchSpec(
            str(number),
            settings.game,
            [entries[player] for player in fixture.players],
            rounds,
            int.from_bytes(derive(seed, fixture.draw, 8)) >> 1,
            settings.rules,
            settings.timing,
        )
        for number, fixture in enumerate(FORMATS[settings.format](len(entries), settings.repeats), 1)
    )
    matches = math.comb(len(entries), 2) * settings.repeats
    standings = Standings([entry.name for entry in entries])
    forfeits: dict[str, PlayerReport] = {}
    ticks, first, last = 0, math.inf, 0.0
    builtin = all(entry.builtin for entry in entries)
    async with (
        open_runner(matches, rounds, builtin, workers, output.say_compiling) as runner,
        contextlib.aclosing(results_in_order(runner, specs)) as results,
    ):
        with output.progress_bar() as progress:
            bar = progress.add_task("Matches", total=matches)
            async for result in results:
                standings.add(result)
                forfeits |= {player.name: player for player in result.players if player.outcome != "ok"}
                ticks += result.ticks
                first, last = min(first, result.started), max(last, result.started + result.seconds)
                progress.advance(bar)
    summary = {
        "name": settings.name,
        "seed": seed,
        "matches": matches,
        "ticks": ticks,
        "seconds": last - first,
    }
    return {**summary, "standings": standings.ranked()}, forfeits
