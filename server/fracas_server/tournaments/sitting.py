"""Keeps a runner supplied with matches, and hands their results to the store in batches."""

import asyncio
import contextlib
import functools
import itertools
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from typing import Any

from fracas_server.specs import MatchResult
from fracas_server.tournaments.ledger import Fixture

Played = tuple[Fixture, MatchResult]

COMMIT_SECONDS = 0.05  # A result waits this long for others to share its commit.
SLICE = 32  # Matches started or abandoned in one turn of the event loop, which other matches' ticks share.


class Sitting:
    """A spell of play. Leave it by `close`, come what may."""

    def __init__(
        self,
        play: Callable[[Fixture], Coroutine[Any, Any, MatchResult]],
        is_due: Callable[[int], bool],
        save: Callable[[list[Played]], Awaitable[None]],
        at_once: int,
    ) -> None:
        self._play, self._is_due, self._save, self._at_once = play, is_due, save, at_once
        self._waiting: deque[Iterator[Fixture]] = deque()
        self._playing: dict[int, tuple[Fixture, asyncio.Task[MatchResult]]] = {}
        self._finished: dict[int, Played] = {}
        self._saving: asyncio.Future[None] | None = None
        self._commit_at, self._newest = 0.0, -1
        self._fault: BaseException | None = None
        self._stirred = asyncio.Event()

    def add(self, fixtures: Iterable[Fixture]) -> None:
        """Ahead of any that are waiting. Those that are played or under way are passed over."""
        self._waiting.appendleft(iter(fixtures))
        self._stirred.set()

    @property
    def has_backlog(self) -> bool:
        return bool(self._waiting)

    def holds(self, number: int) -> bool:
        """Whether that match may yet be played in this sitting, or is yet to be saved."""
        return (
            number in self._playing
            or number in self._finished
            or (self.has_backlog and number > self._newest)
        )

    def under_way(self) -> list[Fixture]:
        return [fixture for fixture, _ in self._playing.values()]

    async def work(self, seconds: float | None = None) -> None:
        """For that long, or else until all that was added has been played and saved."""
        clock = asyncio.get_running_loop().time
        end = None if seconds is None else clock() + seconds
        while self._fault or (
            self._waiting or self._playing or self._finished if end is None else clock() < end
        ):
            self._stirred.clear()
            if self._fault:
                raise self._fault
            if self._finished and (clock() >= self._commit_at or not self._playing):
                await self._commit()
            elif self._waiting and len(self._playing) < self._at_once:
                self._start_some()
                await asyncio.sleep(0)
            else:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout_at(self._commit_at if self._finished else end):
                        await self._stirred.wait()

    def _start_some(self) -> None:
        room, passed = min(self._at_once - len(self._playing), SLICE), 0
        while room and passed < 16 * SLICE:
            fixture = next(self._waiting[0], None)
            if fixture is None:
                self._waiting.popleft()
                return
            number = fixture.number
            if number in self._playing or number in self._finished or not self._is_due(number):
                passed += 1
            else:
                task = asyncio.create_task(self._play(fixture))
                task.add_done_callback(functools.partial(self._collect, fixture))
                self._playing[number], self._newest = (fixture, task), number
                room -= 1

    def _collect(self, fixture: Fixture, task: "asyncio.Task[MatchResult]") -> None:
        del self._playing[fixture.number]
        if task.cancelled():
            self._fault = self._fault or RuntimeError(f"The runner dropped match {fixture.number + 1}.")
        elif fault := task.exception():
            self._fault = self._fault or fault
        else:
            if not self._finished:
                self._commit_at = task.get_loop().time() + COMMIT_SECONDS
            self._finished[fixture.number] = fixture, task.result()
        self._stirred.set()

    async def _commit(self) -> None:
        batch, self._finished = list(self._finished.values()), {}
        self._saving = asyncio.ensure_future(self._save(batch))
        await asyncio.shield(self._saving)

    async def close(self) -> None:
        """Abandons the matches under way, and saves those that have ended.

        Not one with a forfeit, though: whatever stops us, such as a shutdown, may have stopped that bot too.
        """
        # Newest first, so that the room which one leaves is not given to another.
        tasks = (task for _, task in reversed(list(self._playing.values())))
        while some := list(itertools.islice(tasks, SLICE)):
            for task in some:
                task.cancel()
            await asyncio.sleep(0)
        while self._playing:
            self._stirred.clear()
            await self._stirred.wait()
        if self._saving:
            await self._saving
        self._finished = {
            number: (fixture, result)
            for number, (fixture, result) in self._finished.items()
            if all(player.outcome == "ok" for player in result.players)
        }
        if self._finished:
            await self._commit()
