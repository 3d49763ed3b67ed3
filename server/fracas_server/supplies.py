"""Where a player's seats come from: a remote bot's connections, or processes that we start."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from fracas_protocol.messages import MAX_SEATS
from fracas_server.arena import Arena
from fracas_server.launcher import EXIT_SECONDS, BotProcess, Launcher
from fracas_server.processes import SECOND_CONNECTION_SECONDS
from fracas_server.session import Pool, Seat
from fracas_server.specs import Entry, MatchSpec, Workload

COMPILE_SECONDS = 120.0
MOST_SEATS_OFFERED = MAX_SEATS // 4
STARTS_AT_FULL_SPEED = 4  # Processes of one team, which all start together.


class Claim(NamedTuple):
    seat: Seat
    process: BotProcess | None = None


class Supply(Protocol):
    def has_room(self, spec: MatchSpec, seats: int, since: float) -> bool:
        """Whether a match that has been waiting `since` then can have that many seats now."""

    def claim(self, game: str, team: int) -> Awaitable[Claim]:
        """The room is taken at once, though the seat may be some time coming.

        `team` is how many seats this player has in the match.
        """

    def release(self, claim: Claim | None) -> None:
        """Once for each `claim`, with None if it was cancelled."""


@dataclass(frozen=True)
class Remote:
    _arena: Arena
    _entry: Entry

    def has_room(self, spec: MatchSpec, seats: int, since: float) -> bool:
        pool = self._arena.pool_for(self._entry)
        if pool and pool.capacity(spec.game) >= seats:
            return pool.free_seats(spec.game) >= seats
        away = time.monotonic() - max(since, self._arena.left_at(self._entry))
        return spec.patience is not None and away >= spec.patience

    def claim(self, game: str, team: int) -> Awaitable[Claim]:
        pool = self._arena.pool_for(self._entry)
        present = pool and pool.free_seats(game)
        seat = (
            pool.reserve(game)
            if pool and present
            else Seat(outcome="no_show", reason="It was not connected.")
        )
        claimed: asyncio.Future[Claim] = asyncio.get_running_loop().create_future()
        claimed.set_result(Claim(seat))
        return claimed

    def release(self, claim: Claim | None) -> None:
        pass


@dataclass
class Budget:
    """How many bots' processes may be at work at once. More would make each other late."""

    one_seat: int
    many_seats: int = 12
    workload: Workload = field(default_factory=Workload)
    one_seat_at_work: int = 0
    at_work: set["Launched"] = field(default_factory=set)
    resting: dict["Launched", None] = field(default_factory=dict)  # Longest idle first.

    def offer(self, team: int) -> dict[str, str]:
        """For a bot that can hold many seats, as environment variables: a whole number of teams."""
        matches = min(self.workload.seats, max(MOST_SEATS_OFFERED // team, 1))
        return {"FRACAS_SEATS": str(matches * team), "FRACAS_PACKED": str(int(self.workload.compiled))}


class Launched:
    """A bot gets a fresh process for each seat, unless its hello asks for several.

    A team that opens a connection for each member gets a fresh process for each match.
    """

    def __init__(self, arena: Arena, launcher: Launcher, entry: Entry, budget: Budget) -> None:
        self._arena, self._launcher, self._entry, self._budget = arena, launcher, entry, budget
        self._capacity: int | None = None  # Unknown until its first hello.
        self._claims = 0
        self._has_joined = False
        self._shared: list[BotProcess] = []
        self._starting = asyncio.Lock()

    def has_room(self, spec: MatchSpec, seats: int, since: float) -> bool:
        budget = self._budget
        if self._capacity == 1:
            return budget.one_seat_at_work < budget.one_seat
        if not self._claims:
            return len(budget.at_work) < budget.many_seats
        return self._claims + seats <= (self._capacity or 0)

    def claim(self, game: str, team: int) -> Awaitable[Claim]:
        self._count(+1)
        return self._claim(game, team)

    def release(self, claim: Claim | None) -> None:
        self._count(-1)
        if claim and claim.process:
            process, hung = claim.process, claim.seat.outcome == "timed_out"
            spent = all(session.capacity == 1 for session in process.pool.sessions)
            if (hung or spent) and process in self._shared:
                self._shared.remove(process)  # It plays out the seats that it holds, and gets no more.
            if process not in self._shared and not any(one.seats for one in process.pool.sessions):
                self._launcher.stop(process, 0 if hung else EXIT_SECONDS)
        while len(self._budget.resting) > self._budget.many_seats:
            next(iter(self._budget.resting)).dismiss()

    def dismiss(self) -> None:
        self._budget.resting.pop(self, None)
        while self._shared:
            self._launcher.stop(self._shared.pop())

    def _count(self, change: int) -> None:
        budget = self._budget
        self._claims += change
        budget.at_work.discard(self)
        budget.resting.pop(self, None)
        if self._capacity == 1:
            budget.one_seat_at_work += change
        elif self._claims:
            budget.at_work.add(self)
        elif self._shared:
            budget.resting[self] = None

    def _learn(self, capacity: int) -> None:
        claims = self._claims
        self._count(-claims)
        self._capacity = capacity
        self._count(claims)

    async def _claim(self, game: str, team: int) -> Claim:
        async with self._starting:
            for process in list(self._shared):
                if process.pool.free_seats(game):
                    return Claim(process.pool.reserve(game), process)
                if not process.pool.sessions:
                    self._shared.remove(process)
                    self._launcher.stop(process)
            if self._capacity != 1:
                return await self._start(game, team)
        return await self._start(game, team)

    async def _start(self, game: str, team: int) -> Claim:
        try:
            process = await self._launcher.start(self._entry, self._budget.offer(team))
        except OSError as error:
            self._learn(self._capacity or 1)
            reason = f"Its command, {Path(self._entry.command[0]).name}, could not be run: {error.strerror}."
            return Claim(Seat(outcome="crashed", reason=reason))
        try:
            crowd = max(team // STARTS_AT_FULL_SPEED, 1) if self._has_joined else 1
            seat = await self._await_hello(process, game, crowd * self._entry.start_seconds)
            if seat.session:
                self._has_joined = True
                await self._await_team(process, game, min(team, self._capacity or team))
        except BaseException:
            self._launcher.stop(process, 0)
            raise
        # A failed start unlearns nothing, or all the claims that wait for it would each start a process.
        known = self._capacity or 1
        self._learn(max(process.pool.capacity(game), seat.session.capacity) if seat.session else known)
        if not seat.session:
            self._launcher.stop(process, 0)
        elif self._capacity != 1:
            self._shared.append(process)
        for watcher in self._arena.watchers:  # There may be room now for matches that are waiting.
            watcher(process.pool)
        return Claim(seat, process)

    async def _await_team(self, process: BotProcess, game: str, seats: int) -> None:
        """Give it time to open more connections, while those it has cannot hold that many seats."""
        pool, changed = process.pool, asyncio.Event()

        def watch(which: Pool) -> None:
            if which is pool:
                changed.set()

        self._arena.watchers.append(watch)
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._entry.start_seconds):
                    while 0 < pool.capacity(game) < seats and not self._entry.stdio:
                        in_doubt = len(pool.sessions) == 1 and self._capacity is None
                        await asyncio.wait_for(
                            changed.wait(), SECOND_CONNECTION_SECONDS if in_doubt else None
                        )
                        changed.clear()
        finally:
            self._arena.watchers.remove(watch)

    async def _await_hello(self, process: BotProcess, game: str, seconds: float) -> Seat:
        joined: asyncio.Future[Seat] = asyncio.get_running_loop().create_future()

        def watch(pool: Pool) -> None:
            if pool is process.pool and pool.sessions and not joined.done():
                wrong = Seat(outcome="no_show", reason=f"Its hello does not list {game} among its games.")
                joined.set_result(pool.reserve(game) if pool.free_seats(game) else wrong)

        self._arena.watchers.append(watch)
        try:
            watch(process.pool)
            either: list[asyncio.Future[Any]] = [joined, process.exited]
            await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if process.compiling:
                await asyncio.wait(either, timeout=COMPILE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._arena.watchers.remove(watch)
        if joined.done():
            return joined.result()
        if not process.exited.done():
            return Seat(outcome="no_show", reason=f"It did not join within {seconds:g} s.")
        await process.last_words()
        reason = f"It {process.how_it_ended()} before it joined.{process.why_it_never_joined()}"
        return Seat(outcome="crashed" if process.exited.result() else "no_show", reason=reason)
