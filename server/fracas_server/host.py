"""Plays matches on this machine: waits for their bots to have room, starts them, and reports."""

import asyncio
import contextlib
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

import fracas_jit
from fracas_games.game import find_game
from fracas_protocol.address import Address
from fracas_server.arena import Arena
from fracas_server.launcher import EXIT_SECONDS, Launcher
from fracas_server.session import Pool
from fracas_server.specs import Entry, MatchResult, MatchSpec, PlayerReport, Workload
from fracas_server.supplies import Budget, Claim, Launched, Remote, Supply
from fracas_server.table import prepare

MOST_LIVE_MATCHES = 1024


class _Waiting(NamedTuple):
    spec: MatchSpec
    since: float
    supplies: list[Supply]  # One for each seat.
    admitted: "asyncio.Future[None]"
    claims: "list[asyncio.Future[Claim]]"


class Host:
    def __init__(self, arena: Arena, launcher: Launcher, workload: Workload) -> None:
        self.arena, self._launcher = arena, launcher
        offer = {"FRACAS_SEATS": str(workload.seats), "FRACAS_PACKED": str(int(workload.compiled))}
        self._budget = Budget(one_seat=max(workload.cores, 2), offer=offer)
        self._supplies: dict[Entry, Supply] = {}
        # Matches that need the same seats queue together, so that only the first of them is looked at.
        self._queues: dict[object, deque[_Waiting]] = {}
        self._wanted: Counter[str] = Counter()
        self._live = 0
        self._next_look: asyncio.Handle | None = None
        self._look_is_soon = False
        arena.watchers.append(self._notice)

    def is_wanted(self, name: str) -> bool:
        """Whether some match is waiting for that remote bot."""
        return name in self._wanted

    async def play(self, spec: MatchSpec) -> MatchResult:
        """Cancelling it abandons the match."""
        game = find_game(spec.game)
        prepare(game)
        seating = game.seating(game.make_rules(spec.rules), len(spec.entries))
        supplies = [self._supply(spec.entries[seat.player]) for seat in seating]
        waiting = _Waiting(spec, time.monotonic(), supplies, asyncio.get_running_loop().create_future(), [])
        try:
            await self._wait_for_room(waiting)
            claims = await asyncio.gather(*waiting.claims)
            match = self.arena.begin(spec, [claim.seat for claim in claims])
            try:
                result = await match.result
            finally:
                match.abandon()
            for claim, seat in zip(claims, seating, strict=True):
                await _add_last_words(result.players[seat.player], claim)
            return result
        finally:
            self._release(waiting)

    def _supply(self, entry: Entry) -> Supply:
        if entry not in self._supplies:
            self._supplies[entry] = (
                Remote(self.arena, entry.name)
                if entry.remote
                else Launched(self.arena, self._launcher, entry, self._budget)
            )
        return self._supplies[entry]

    async def _wait_for_room(self, waiting: _Waiting) -> None:
        spec = waiting.spec
        remote = Counter(entry.name for entry in spec.entries if entry.remote)
        self._queues.setdefault((spec.game, spec.patience, *waiting.supplies), deque()).append(waiting)
        self._wanted.update(remote)
        self._look_soon()
        try:
            await waiting.admitted
        finally:
            for name, count in remote.items():
                self._wanted[name] -= count
                if not self._wanted[name]:
                    del self._wanted[name]

    def _release(self, waiting: _Waiting) -> None:
        for supply, claiming in zip(waiting.supplies, waiting.claims, strict=False):
            claiming.cancel()
            claim = claiming.result() if claiming.done() and not claiming.cancelled() else None
            if claim and claim.seat.session:
                claim.seat.session.release(claim.seat)
            supply.release(claim)
        self._live -= bool(waiting.claims)
        self._look_soon()

    def _notice(self, pool: Pool) -> None:
        supply = self._supplies.get(Entry(pool.name))
        if isinstance(supply, Remote):
            supply.last_seen = time.monotonic()
        self._look_soon()

    def _look_soon(self) -> None:
        if self._queues and not self._look_is_soon:
            if self._next_look:
                self._next_look.cancel()
            self._look_is_soon = True
            self._next_look = asyncio.get_running_loop().call_soon(self._admit)

    def _admit(self) -> None:
        """A match takes all its seats in one go, so two can never hold what the other needs."""
        self._look_is_soon = False
        for key, queue in list(self._queues.items()):
            while queue and (queue[0].admitted.cancelled() or self._has_room(queue[0])):
                waiting = queue.popleft()
                if not waiting.admitted.cancelled():
                    claiming: list[Awaitable[Claim]] = [
                        one.claim(waiting.spec.game) for one in waiting.supplies
                    ]
                    waiting.claims.extend(map(asyncio.ensure_future, claiming))
                    waiting.admitted.set_result(None)
                    self._live += 1
            if not queue:
                del self._queues[key]
        if any(queue[0].spec.patience is not None for queue in self._queues.values()):
            self._next_look = asyncio.get_running_loop().call_later(0.5, self._admit)

    def _has_room(self, waiting: _Waiting) -> bool:
        if self._live >= MOST_LIVE_MATCHES:
            return False
        for supply in waiting.supplies:
            if not supply.has_room(waiting.spec, waiting.supplies.count(supply), waiting.since):
                return False
        return True


async def _add_last_words(report: PlayerReport, claim: Claim) -> None:
    """A connection that was lost because its process failed is a crash."""
    seat, process = claim
    if process and seat.outcome != "ok":
        if seat.outcome == "disconnected" and seat.session and not seat.session.fault:
            await process.last_words()
            if process.exited.done():
                report.outcome = "crashed" if process.exited.result() else "disconnected"
                report.reason = f"It {process.how_it_ended()}."
        report.log = process.last_lines()


@contextlib.asynccontextmanager
async def open_host(workload: Workload, on_compile: Callable[[str], None]) -> AsyncIterator[Host]:
    """The bots that it starts join on a loopback port that is theirs alone."""
    fracas_jit.on_compile(on_compile)
    arena = Arena()
    launcher = Launcher(arena, await arena.listen(Address("127.0.0.1", 0), None), on_compile)
    finished = False
    try:
        yield Host(arena, launcher, workload)
        finished = True
    finally:
        arena.close(goodbye=finished)
        await launcher.close(EXIT_SECONDS if finished else 0)
