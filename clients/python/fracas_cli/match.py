"""`fracas match`."""

import asyncio
from typing import TYPE_CHECKING, Annotated

import typer

from fracas_cli import options, output
from fracas_protocol.errors import FracasError

if TYPE_CHECKING:
    from fracas_server.specs import MatchResult, MatchSpec, PlayerReport


def match(
    game: Annotated[str, typer.Argument(help="`fracas games` lists them.")],
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=options.BOT_HELP)],
    rounds: options.Rounds = None,
    seed: options.Seed = None,
    rules: options.Rules = None,
    deadline_ms: options.DeadlineMs = None,
    max_missed: options.MaxMissed = None,
    silence_seconds: options.SilenceSeconds = None,
    pace: options.Pace = None,
    json: options.Json = False,
) -> None:
    """Play one match."""
    from fracas_games.game import find_game
    from fracas_server.running import run
    from fracas_server.specs import MatchSpec, fresh_seed

    found, changed = find_game(game), options.rules_from(rules)
    found.make_rules(changed)
    found.check_players(len(bots))
    entries = options.entries_from(bots, found.name)
    if any(entry.remote for entry in entries):
        raise FracasError("A remote bot joins a running server: see `fracas serve`.")
    timing = options.timing_from(
        deadline_ms=deadline_ms, max_missed=max_missed, silence_seconds=silence_seconds, pace=pace
    )
    seed = fresh_seed() if seed is None else seed
    result = run(
        _play(MatchSpec("match", found.name, entries, rounds or found.default_rounds, seed, changed, timing))
    )
    if json:
        output.print_json(result)
    else:
        print_result(result)


async def _play(spec: "MatchSpec") -> "MatchResult":
    from fracas_server.host import open_host
    from fracas_server.specs import Workload

    async with open_host(Workload(), output.say_compiling) as host:
        playing = asyncio.create_task(host.play(spec))
        with output.progress_bar() as progress:
            bar = progress.add_task("Rounds", total=spec.rounds)
            try:
                while not (await asyncio.wait([playing], timeout=0.25))[0]:
                    for live in host.arena.matches():
                        progress.update(bar, completed=live.rounds_played)
            finally:
                playing.cancel()
        return playing.result()


def print_result(result: "MatchResult") -> None:
    total = sum(player.score for player in result.players)
    ranked = sorted(result.players, key=lambda player: player.rank)
    stats = list(ranked[0].stats)[:2]  # A game lists its chief figures first.
    output.print_table(
        f"{result.game}: {result.rounds} round{'s' * (result.rounds > 1)}, seed {result.seed}",
        [
            "Rank",
            "Bot",
            "Score",
            "Share",
            "Rounds won",
            *map(str.capitalize, stats),
            "Missed ticks",
            "Outcome",
        ],
        (
            [
                player.rank,
                player.name,
                output.points(player.score),
                f"{player.score / total:.0%}" if total > 0 else "-",
                player.wins,
                *(f"{player.stats[name]:,g}" for name in stats),
                player.missed_ticks,
                player.outcome,
            ]
            for player in ranked
        ),
    )
    output.out.print(output.speed_line(result.ticks, result.seconds))
    for player in ranked:
        print_forfeit(player)


def print_forfeit(player: "PlayerReport") -> None:
    if player.outcome != "ok":
        lines = [f"\n{player.name} forfeited ({player.outcome}). {player.reason}"]
        if player.log:
            lines += ["The last lines that it printed:", *(f"  {line}" for line in player.log)]
        output.out.print(output.printable("\n".join(lines)), soft_wrap=True)
