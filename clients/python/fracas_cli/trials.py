"""Matches for training and experiments, which have no deadline and in which no bot may fail."""

from collections.abc import Mapping

from fracas.learning import Played
from fracas_protocol.errors import FracasError
from fracas_server.specs import Entry, MatchSpec, Runner, Timing


async def play_trial(
    runner: Runner,
    match: str,
    game: str,
    entries: list[Entry],
    rounds: int,
    seed: int,
    rules: Mapping[str, object],
) -> Played:
    spec = MatchSpec(match, game, entries, rounds, seed, dict(rules), Timing(deadline_ms=0))
    result = await runner.play(spec)
    for player in result.players:
        if player.outcome != "ok":
            raise FracasError("\n".join([f"{player.name} failed. {player.reason}", *player.log]))
    return Played(match, seed, result.ticks, result.players)
