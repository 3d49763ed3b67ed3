"""Plays matches on this machine: waits for their bots to have room, starts them, and reports."""

import asyncio
import contextlib
import functools
from collections import Counter
from collections.abc import AsyncIterator, Callable

import fracas_jit
from fracas_games.camera import TAPE_BYTES
from fracas_games.game import Game, find_game
from fracas_protocol.address import Address
from fracas_server.arena import Arena
from fracas_server.launcher import EXIT_SECONDS, Launcher
from fracas_server.option_files import Writings
from fracas_server.readiness import Readiness
from fracas_server.specs import Entry, MatchResult, MatchSpec, PlayerReport, Workload
from fracas_server.supplies import Budget, Claim, Launched, Remote, Supply
from fracas_server.table import prepare
from fracas_server.waiting_room import WaitingRoom

_state_bytes = functools.lru_cache(256)(Game.state_bytes)


class Host:
    def __init__(self, arena: Arena, launcher: Launcher, workload: Workload) -> None:
        self.arena, self._launcher = arena, launcher
        self._budget = Budget(one_seat=max(workload.cores, 2), workload=workload)
        self._launched: dict[Entry, Launched] = {}
        self._room = WaitingRoom()
        self._wanted: Counter[str] = Counter()
        self.on_wanted: Callable[[], None] = lambda: None  # Called when `is_wanted` changes for anyone.
        self.readiness: Readiness | None = None  # For a host whose other matches must go on meanwhile.
        arena.watchers.append(lambda pool: self._room.look_soon())

    def is_wanted(self, name: str) -> bool:
        """Whether that remote bot has a ranked match to play, or to finish."""
        return name.casefold() in self._wanted

    async def play(self, spec: MatchSpec) -> MatchResult:
        """Cancelling it abandons the match."""
        game = find_game(spec.game)
        if self.readiness:
            await self.readiness.wait(game)
        prepare(game, spec.replay is not None)
        rules = game.make_rules(spec.rules, spec.team_sizes)
        seating = game.seating(rules, len(spec.entries))
        supplies = [self._supply(spec.entries[seat.player]) for seat in seating]
        size = _state_bytes(game, rules, len(spec.entries)) + (TAPE_BYTES if spec.replay else 0)
        waiting = self._room.enter(spec, supplies, size)
        self._count_wanted(spec, +1)
        try:
            await waiting.admitted
            claims = await asyncio.gather(*waiting.claims)
            writings = Writings(spec)
            match = self.arena.begin(spec, [claim.seat for claim in claims])
            try:
                result = await match.result
            finally:
                match.abandon()
            for claim, seat in zip(claims, seating, strict=True):
                await _add_last_words(result.players[seat.player], claim)
            await writings.wait(result.players)
            return result
        finally:
            self._count_wanted(spec, -1)
            self._room.leave(waiting)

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
