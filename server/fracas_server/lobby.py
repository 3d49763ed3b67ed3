"""Unranked matches: between whoever is connected and the house bots, and practice on request."""

import asyncio
import itertools
import random
import secrets
from collections.abc import Mapping, Sequence

import structlog
from msgspec import structs

from fracas_games.game import Game, find_game
from fracas_protocol.errors import FracasError, unknown
from fracas_protocol.messages import Practice
from fracas_server.host import Host
from fracas_server.session import Pool
from fracas_server.specs import Entry, MatchSpec, Runner, Timing, fresh_seed

REST_SECONDS = 0.25  # Guests who finish within this of each other can meet.
MOST_MATCHES = 1024
MOST_PRACTICES = 512
MOST_PRACTICES_A_NAME = 4
_RIVALS_WEIGHED = 32
_STARTS_AT_ONCE = 8  # More would hold up the ticks of matches under way.


class Lobby:
    """House bots play only guests, so a server that nobody has joined does nothing.

    `house` has the bots that this server starts itself, by game; others may join with the house token.
    """

    def __init__(
        self,
        host: Host,
        runner: Runner,
        house: Mapping[str, Sequence[Entry]],
        rounds: int | None,
        timing: Timing,
    ) -> None:
        self._host, self._runner, self._house, self._rounds, self._timing = (
            host,
            runner,
            house,
            rounds,
            timing,
        )
        self._matches: dict[asyncio.Task[None], MatchSpec] = {}
        self._practices: dict[Pool, None] = {}
        self._last_met: dict[str, dict[str, int]] = {}
        self._numbers = itertools.count(1)
        self._stirred = asyncio.Event()

    async def run(self, pairing: bool) -> None:
        """Without `pairing`, there is only practice."""
        self._host.arena.watchers.append(self._notice)
        self._host.arena.offers_practice = True
        self._host.on_wanted = self._stirred.set
        async with asyncio.TaskGroup() as self._group:
            while True:
                await self._stirred.wait()
                await asyncio.sleep(REST_SECONDS)
                self._stirred.clear()
                if pairing:
                    self._give_way()
                    await self._pair_guests()

    def _notice(self, pool: Pool) -> None:
        self._stirred.set()
        if pool.practice and pool.sessions and pool not in self._practices:
            self._practices[pool] = None
            self._group.create_task(self._practise(pool, pool.practice))

    def _give_way(self) -> None:
        """Events come first: a bot that one needs is taken out of its unranked matches."""
        for task, spec in self._matches.items():
            if any(entry.remote and self._host.is_wanted(entry.name) for entry in spec.entries):
                task.cancel()

    async def _pair_guests(self) -> None:
        guests = self._host.arena.guests
        self._last_met = {pool.name: self._last_met.get(pool.name, {}) for pool in guests.values()}
        games = {game for pool in guests.values() for session in pool.sessions for game in session.games}
        for game in map(find_game, sorted(games)):
            seats = game.usual_team_size
            free = [pool for pool in guests.values() if not self._host.is_wanted(pool.name)]
            random.shuffle(free)
            room = {
                pool: pool.free_seats(game.name) // seats
                for pool in sorted(free, key=lambda pool: pool.house)
            }
            room = {pool: places for pool, places in room.items() if places}
            while len(self._matches) < MOST_MATCHES and (spec := self._next_match(game, room)):
                task = self._group.create_task(self._play(spec))
                self._matches[task] = spec
                task.add_done_callback(self._matches.pop)
                if len(self._matches) % _STARTS_AT_ONCE == 0:
                    await asyncio.sleep(0.002)

    async def _play(self, spec: MatchSpec) -> None:
        """A match that fails must not take the server with it."""
        try:
            await self._runner.play(spec)
        except Exception:
            structlog.get_logger().error("match lost", match=spec.id, exc_info=True)

    def _next_match(self, game: Game, room: dict[Pool, int]) -> MatchSpec | None:
        """For the guest who has waited longest, against the rivals that it met longest ago."""
        guest = next((pool for pool in room if not pool.house), None)
        if guest is None:
            return None
        others = {pool.name: pool for pool in itertools.islice(room, _RIVALS_WEIGHED) if pool is not guest}
        rivals = [*map(Entry, others), *self._own_house_bots(game.name)]
        met = self._last_met.get(guest.name, {})
        rivals.sort(key=lambda rival: met.get(rival.name, 0))
        entries = [Entry(guest.name), *rivals[: game.min_players - 1]]
        if len(entries) < game.min_players:
            return None
        for pool in [guest, *(others[entry.name] for entry in entries[1:] if entry.remote)]:
            if places := room.pop(pool) - 1:
                room[pool] = places
            self._remember(pool.name, entries)
        random.shuffle(entries)
        return self._spec("lobby", game, entries, self._rounds, self._timing)

    def _remember(self, name: str, entries: list[Entry]) -> None:
        met = self._last_met.setdefault(name, {})
        for entry in entries:
            met.pop(entry.name, None)
            met[entry.name] = next(self._numbers)
        while len(met) > 2 * _RIVALS_WEIGHED:
            del met[next(iter(met))]

    def _own_house_bots(self, game: str) -> list[Entry]:
        return [entry for entry in self._house.get(game, ()) if entry.name not in self._host.arena.guests]

    def _spec(
        self, kind: str, game: Game, entries: list[Entry], rounds: int | None, timing: Timing
    ) -> MatchSpec:
        match_id, rounds = f"{kind}-{secrets.token_hex(6)}", rounds or game.default_rounds
        return MatchSpec(
            match_id, game.name, entries, rounds, fresh_seed(), timing=timing, patience=0, ranked=False
        )

    async def _practise(self, pool: Pool, practice: Practice) -> None:
        try:
            if pool.sessions:
                await self._runner.play(self._practice_spec(pool, practice))
            pool.close("goodbye", "The practice match is over.")
        except FracasError as error:
            pool.close("bad_practice", str(error))
        except Exception:
            structlog.get_logger().error("practice lost", bot=pool.name, exc_info=True)
            pool.close("bad_practice", "The match could not be played, and the server's log says why.")
        finally:
            del self._practices[pool]

    def _practice_spec(self, pool: Pool, practice: Practice) -> MatchSpec:
        if len(self._practices) > MOST_PRACTICES:
            raise FracasError(f"{MOST_PRACTICES} practice matches are under way already. Try again soon.")
        if sum(other.name == pool.name for other in self._practices) > MOST_PRACTICES_A_NAME:
            raise FracasError(f"One name may have {MOST_PRACTICES_A_NAME} practice matches at once.")
        game = find_game(next(iter(pool.sessions[0].games)))
        game.check_players(1 + len(practice.vs))
        if pool.capacity(game.name) < (team := game.usual_team_size):
            raise FracasError(
                f"To practise {game.name}, one connection must hold the whole team. "
                f"Ask for {team} seats in its hello, or with --seats {team}."
            )
        house = {entry.name: entry for entry in self._house.get(game.name, ())}
        for other in self._host.arena.guests.values():
            if other.house and other.capacity(game.name):
                house[other.name] = Entry(other.name)
        own_name = f"{pool.name} (guest)" if pool.name.lower() in house else pool.name
        entries = [Entry(own_name, pool=pool.key)]
        for name in map(str.lower, practice.vs):
            if name not in house:
                raise unknown("house bot", name, house)
            entries.append(house[name])
        if len({entry.name for entry in entries}) < len(entries):
            raise FracasError("Name each rival only once.")
        timing = structs.replace(self._timing, deadline_ms=0) if practice.debug else self._timing
        return self._spec("practice", game, entries, practice.rounds or self._rounds, timing)
