"""Unranked matches between whoever is connected and the house bots."""

import asyncio
import itertools
import secrets
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from fracas_games.game import find_game
from fracas_server.host import Host
from fracas_server.session import Pool
from fracas_server.specs import Entry, MatchResult, MatchSpec, Timing, fresh_seed

REST_SECONDS = 0.25  # Guests who finish within this of each other can meet.


class Lobby:
    """House bots play only guests, so a server that nobody has joined does nothing.

    `house` has the bots that this server starts itself, by game; others may join with the house token.
    """

    def __init__(
        self,
        host: Host,
        house: Mapping[str, Sequence[Entry]],
        rounds: int | None,
        timing: Timing,
        on_result: Callable[[MatchResult], None],
    ) -> None:
        self._host, self._house, self._rounds, self._timing = host, house, rounds, timing
        self._on_result = on_result
        self._booked: Counter[str] = Counter()
        self._last_met: dict[str, dict[str, int]] = {}
        self._numbers = itertools.count(1)
        self._stirred = asyncio.Event()

    async def run(self) -> None:
        self._host.arena.watchers.append(lambda pool: self._stirred.set())
        async with asyncio.TaskGroup() as matches:
            while True:
                await self._stirred.wait()
                await asyncio.sleep(REST_SECONDS)
                self._stirred.clear()
                guests = self._host.arena.guests
                self._last_met = {name: self._last_met.get(name, {}) for name in guests}
                for guest in [pool for pool in guests.values() if not pool.house]:
                    for game in dict.fromkeys(game for session in guest.sessions for game in session.games):
                        while spec := self._next_match(guest, game):
                            matches.create_task(self._play(spec))

    def _is_free(self, pool: Pool, game: str, seats: int) -> bool:
        """Events come first: a bot that one is waiting for is left alone."""
        room = pool.free_seats(game) - self._booked[pool.name] * seats
        return room >= seats and not self._host.is_wanted(pool.name)

    def _next_match(self, guest: Pool, name: str) -> MatchSpec | None:
        """Against the rivals that the guest met longest ago, other guests first."""
        game, guests = find_game(name), self._host.arena.guests
        seats = len(game.seating(game.make_rules({}), game.min_players)) // game.min_players
        if not self._is_free(guest, name, seats):
            return None
        others = [pool for pool in guests.values() if pool is not guest and self._is_free(pool, name, seats)]
        rivals = [Entry(pool.name) for pool in sorted(others, key=lambda pool: pool.house)]
        rivals += [entry for entry in self._house.get(name, ()) if entry.name not in guests]
        met, number = self._last_met[guest.name], next(self._numbers)
        rivals.sort(key=lambda rival: met.get(rival.name, 0))
        entries = [Entry(guest.name), *rivals[: game.min_players - 1]]
        if len(entries) < game.min_players:
            return None
        for one, other in itertools.permutations(entries, 2):
            self._last_met.get(one.name, {})[other.name] = number
        self._booked.update(entry.name for entry in entries)
        secrets.SystemRandom().shuffle(entries)
        rounds = self._rounds or game.default_rounds
        match_id = f"lobby-{secrets.token_hex(6)}"
        return MatchSpec(match_id, name, entries, rounds, fresh_seed(), timing=self._timing, patience=0)

    async def _play(self, spec: MatchSpec) -> None:
        self._booked -= Counter(entry.name for entry in spec.entries)  # From here on the host counts it.
        self._on_result(await self._host.play(spec))
