"""`fracas compare`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fracas_cli import options, output
from fracas_cli.scoreboard import print_forfeit
from fracas_cli.tournament import Restart

if TYPE_CHECKING:
    from fracas_cli.events.local import Here, Outcome
    from fracas_server.specs import Entry
    from fracas_server.tournaments.settings import EventSettings

_HEADLINES = {
    "better": "{new} is better than {old}",
    "not_better": "{new} is not better than {old} by as much as {elo1:g} Elo",
    "undecided": "Undecided: --max-matches ran out before {new} and {old} could be told apart",
}


def compare(
    new: Annotated[str, typer.Argument(metavar="NEW", help=options.BOT_HELP)],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The bot to beat.")],
    game: options.Game = None,
    elo0: Annotated[float | None, typer.Option(help="A lead that is no improvement; 0 by default.")] = None,
    elo1: Annotated[float | None, typer.Option(help="A lead worth finding; 30 by default.")] = None,
    alpha: Annotated[
        float | None, typer.Option(help="The risk of a false 'better'; 0.05 by default.")
    ] = None,
    beta: Annotated[float | None, typer.Option(help="The risk of missing a lead; 0.05 by default.")] = None,
    max_matches: Annotated[int | None, typer.Option(min=2, max=1_000_000, help="20,000 by default.")] = None,
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    rules: options.Rules = None,
    deadline_ms: options.DeadlineMs = None,
    data: options.Data = options.DEFAULT_DATA,
    restart: Restart = False,
    workers: options.Workers = None,
    listen: options.Listen = None,
    cluster: options.Cluster = None,
    json: options.Json = False,
) -> None:
    """Play pairs of matches until a sequential test tells whether NEW is better than OLD."""
    from msgspec import structs

    from fracas_cli.events.desk import open_folder
    from fracas_cli.events.finishing import finish_here, report
    from fracas_cli.events.local import Here
    from fracas_cli.events.printing import describe_rating
    from fracas_server.tournaments.settings import Hypotheses, parse_event

    test = {"elo0": elo0, "elo1": elo1, "alpha": alpha, "beta": beta}
    settings = parse_event(
        {
            "name": output.printable(f"{new[-90:]} v {old[-90:]}"),
            "game": game or options.game_of(new, old),
            "format": "sprt",
            "bots": [new, old],
            "rounds": rounds,
            "repeats": max_matches,
            "seed": seed,
            "rules": options.rules_from(rules),
            "timing": options.timing_from(deadline_ms=deadline_ms),
            "sprt": {name: value for name, value in test.items() if value is not None},
        }
    )
    entries = options.entries_from(settings.bots, settings.game, data=data)
    with open_folder(data) as catalogue:
        here = Here(catalogue, workers, listen, cluster=cluster)
        advice = f"To resume, run the same command{', without --restart' * restart}."
        outcome = finish_here(here, _play(here, settings, entries, restart), advice)
    verdict = outcome.standings.verdict
    assert verdict
    if json:
        return report(outcome, json, new=new, old=old, **structs.asdict(verdict))
    elo1 = (settings.sprt or Hypotheses()).elo1
    headline = _HEADLINES[verdict.decision].format(new=new, old=old, elo1=elo1)
    output.show(f"{headline}.", "bold")
    output.show(verdict.reason)
    output.out.print(f"Lead: {describe_rating(verdict.difference)} Elo")
    output.out.print(f"Pairs with 0, 0.5, 1, 1.5 and 2 points: {', '.join(map(str, verdict.pentanomial))}")
    for player in outcome.forfeits:
        print_forfeit(player)


async def _play(here: "Here", settings: "EventSettings", entries: "list[Entry]", restart: bool) -> "Outcome":
    """Only an interrupted one is resumed: bots change between runs, and not every change can be seen."""
    from fracas_server.tournaments.plans import Changed

    earlier = here.catalogue.named(settings.name, local=True)
    if earlier and earlier.books.progress.state == "paused" and not restart:
        try:
            return await here.enter_and_play(settings, entries, restart=False)
        except Changed:
            output.say("A bot or an option has changed since this was interrupted, so it starts anew.")
    return await here.enter_and_play(settings, entries, restart=True)
