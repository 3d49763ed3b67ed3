"""A match's result, for people."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fracas_cli import output
from fracas_protocol.messages import PlayerResult
from fracas_server import numerals

if TYPE_CHECKING:
    from fracas_server.specs import MatchResult


def print_result(result: "MatchResult") -> None:
    title = f"{result.game}: {result.rounds} round{'s' * (result.rounds > 1)}, seed {result.seed}"
    print_players(title, result.players, output.speed_line(result.ticks, result.seconds))
    for one in result.players:
        if one.bad_orders:  # Or it would just seem to stand still.
            notice = f"{one.name} sent {one.bad_orders:,} bad orders, which count as empty. The first: "
            output.show(f"\n{notice}{one.first_bad_order}.")


def print_players(title: str, players: Sequence[PlayerResult], footer: str = "") -> None:
    total = sum(player.score for player in players)
    ranked = sorted(players, key=lambda player: player.rank)
    stats = list(ranked[0].stats)[:2]  # A game lists its chief figures first.
    output.print_table(
        title,
        [
            "Rank",
            "Bot",
            "Score",
            "Share",
            "Rounds won",
            *(name.replace("_", " ").capitalize() for name in stats),
            "Missed ticks",
            "Outcome",
        ],
        (
            [
                player.rank,
                player.name,
                numerals.points(player.score),
                f"{player.score / total:.0%}" if total > 0 else "-",
                player.wins,
                *(numerals.statistic(player.stats[name]) for name in stats),
                player.missed_ticks,
                player.outcome,
            ]
            for player in ranked
        ),
    )
    if footer:
        output.out.print(footer)
    for player in ranked:
        print_forfeit(player)


def print_forfeit(player: PlayerResult) -> None:
    if player.outcome != "ok":
        lines = [f"\n{player.name} forfeited ({player.outcome}). {player.reason}"]
        if log := getattr(player, "log", None):  # Only the match's owner is given it.
            lines += ["The last lines that it printed:", *(f"  {line}" for line in log)]
        output.show("\n".join(lines))
