"""Matches for training and experiments, which have no deadline and in which no bot may fail."""

import asyncio
import itertools
from collections.abc import Mapping, Sequence

from fracas.learning import Played
from fracas_cli.options import entries_from
from fracas_protocol.errors import FracasError
from fracas_server.specs import Entry, MatchSpec, Runner, Timing

CALLS_A_WORKER = 2  # While the bots of one think, the worker serves the other.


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


class Trials:
    """Shares an experiment's matches among workers.

    Matches between the same bots go through one compiled call, so they are parted only to fill an idle core.
    """

    def __init__(self, workers: Sequence[Runner]) -> None:
        self._free: asyncio.Queue[Runner] = asyncio.Queue()
        for worker in [*workers] * CALLS_A_WORKER:
            self._free.put_nowait(worker)
        self._workers, self._calls = len(workers), 0
        self._numbers = itertools.count()

    async def play(
        self, game: str, bots: Sequence[str], seeds: Sequence[int], rounds: int, rules: Mapping[str, object]
    ) -> list[Played]:
        entries = entries_from(bots, game)
        matches = [(f"m{next(self._numbers)}", seed) for seed in seeds]

        async def play_together(some: list[tuple[str, int]]) -> list[Played]:
            worker = await self._free.get()
            try:
                trials = (play_trial(worker, name, game, entries, rounds, seed, rules) for name, seed in some)
                return await asyncio.gather(*trials)
            finally:
                self._free.put_nowait(worker)

        self._calls += 1
        try:
            await asyncio.sleep(0)  # Lets the calls that were gathered with this one be counted.
            size = -(-len(matches) // max(self._workers // self._calls, 1)) or 1
            parts = (play_together(matches[at : at + size]) for at in range(0, len(matches), size))
            return [played for part in await asyncio.gather(*parts) for played in part]
        finally:
            self._calls -= 1
