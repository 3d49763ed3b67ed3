"""Plays matches on this machine: waits for their bots to have room, starts them, and reports."""

import asyncio
import contextlib
import functools
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

import fracas_jit
from fracas_games.game import Game, find_game
from fracas_protocol.address import Address
from fracas_server.arena import Arena
from fracas_server.launcher import EXIT_SECONDS, Launcher
from fracas_server.specs import Entry, MatchResult, MatchSpec, PlayerReport, Workload
from fracas_server.supplies import Budget, Claim, Launched, Remote, Supply
from fracas_server.table import prepare

LIVE_STATE_BYTES = 48 * 1024 * 1024
_state_bytes = functools.lru_cache(256)(Game.state_bytes)


class _Waiting(NamedTuple):
    spec: MatchSpec
    since: float
    supplies: list[Supply]  # One for each seat.
    state_bytes: int
    admitted: "asyncio.Future[None]"
    claims: "list[asyncio.Future[Claim]]"


class Host:
    def __init__(self, arena: Arena, launcher: Launcher, workload: Workload) -> None:
        self.arena, self._launcher = arena, launcher
        offer = {"FRACAS_SEATS": str(workload.seats), "FRACAS_PACKED": str(int(workload.compiled))}
        self._budget = Budget(one_seat=max(workload.cores, 2), offer=offer)
        self._launched: dict[Entry, Launched] = {}
        # Matches that need the same seats queue together, so that only the first of them is looked at.
        self._queues: dict[object, deque[_Waiting]] = {}
        self._wanted: Counter[str] = Counter()
        self.on_wanted: Callable[[], None] = lambda: None  # Called when `is_wanted` changes for anyone.
        self._live, self._most_live, self._live_bytes = 0, workload.live, 0
        self._next_look: asyncio.Handle | None = None
        self._look_is_soon = False
        arena.watchers.append(lambda pool: self._look_soon())

    def is_wanted(self, name: str) -> bool:
        """Whether that remote bot has a ranked match to play, or to finish."""
        return name.casefold() in self._wanted

    async def play(self, spec: MatchSpec) -> MatchResult:
        """Cancelling it abandons the match."""
        game = find_game(spec.game)
        prepare(game, spec.replay is not None)
        rules = game.make_rules(spec.rules)
        seating = game.seating(rules, len(spec.entries))
        supplies = [self._supply(spec.entries[seat.player]) for seat in seating]
        size, admitted = (
            _state_bytes(game, rules, len(spec.entries)),
            asyncio.get_running_loop().create_future(),
        )
        waiting = _Waiting(spec, time.monotonic(), supplies, size, admitted, [])
        self._queues.setdefault((spec.game, spec.patience, *supplies), deque()).append(waiting)
        self._count_wanted(spec, +1)
        self._look_soon()
        try:
            await admitted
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
            self._count_wanted(spec, -1)
            self._release(waiting)

    def _supply(self, entry: Entry) -> Supply:
        if entry.remote:
            return Remote(self.arena, entry)
        if entry not in self._launched:
            self._launched[entry] = Launched(self.arena, self._launcher, entry, self._budget)
        return self._launched[entry]

    def _count_wanted(self, spec: MatchSpec, change: int) -> None:
        for key in (entry.name.casefold() for entry in spec.entries if spec.ranked and entry.remote):
            self._wanted[key] += change
            if self._wanted[key] <= max(change, 0):
                self.on_wanted()
            if not self._wanted[key]:
                del self._wanted[key]

    def _release(self, waiting: _Waiting) -> None:
        for supply, claiming in zip(waiting.supplies, waiting.claims, strict=False):
            claiming.cancel()
            claim = claiming.result() if claiming.done() and not claiming.cancelled() else None
            if claim and claim.seat.session:
                claim.seat.session.release(claim.seat)
            supply.release(claim)
        if waiting.claims:
            self._live -= 1
            self._live_bytes -= waiting.state_bytes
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
                    self._live_bytes += waiting.state_bytes
            if not queue:
                del self._queues[key]
        if any(queue[0].spec.patience is not None for queue in self._queues.values()):
            self._next_look = asyncio.get_running_loop().call_later(0.5, self._admit)

    def _has_room(self, waiting: _Waiting) -> bool:
        if self._live >= self._most_live or self._live_bytes >= LIVE_STATE_BYTES:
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
