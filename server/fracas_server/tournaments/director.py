"""Holds a server's events, and plays those that are running."""

import asyncio

import structlog

from fracas_protocol.errors import FracasError
from fracas_server.news import Item, News
from fracas_server.specs import Entry, Runner
from fracas_server.store.database import Database, StoreError
from fracas_server.tournaments.catalogue import Catalogue, find_player
from fracas_server.tournaments.event import Connected, Event
from fracas_server.tournaments.plans import Changed, check_programs
from fracas_server.tournaments.settings import EventSettings
from fracas_server.tournaments.views import Summary

STANDINGS_SECONDS = 1.0  # Between two announcements of one event's standings, at least.
ANNOUNCED_AT_START = 100  # Of the newest events. The last server may have died before it told how one ended.


class Director(Catalogue):
    """Without a `runner`, orders change only what is stored, and take effect when a server next starts."""

    def __init__(self, database: Database, runner: Runner | None, news: News, connected: Connected) -> None:
        super().__init__(database)
        self._runner, self._news, self._connected = runner, news, connected
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._ordering = asyncio.Lock()
        self._changed: set[int] = set()
        self._stirred = asyncio.Event()
        for event in self._events.values():
            if (
                event.books.plan.local and not database.only_reading
            ):  # We hold the folder, so nobody plays it.
                event.books.halt()

    async def run(self) -> None:
        """Resumes the events that were running, and lives until it is cancelled. They stay running."""
        announced: dict[int, tuple[object, ...]] = {}
        try:
            async with self._ordering:
                for event in self._events.values():
                    self._start(event, restarted=True)
                ours = [event for event in self._events.values() if not event.books.plan.local]
                for event in ours[-ANNOUNCED_AT_START:]:
                    self._tell(event)
            while True:
                await self._stirred.wait()
                self._stirred.clear()
                changed, self._changed = self._changed | self._tasks.keys(), set()
                for event in map(self.event, changed if self._news.listeners else ()):
                    if announced.get(event.id) != (event.books.progress, len(event.books.plan.entries)):
                        progress, table = await event.books.table()
                        announced[event.id] = progress, len(table.names)
                        standings = await event.standings()
                        self._news.publish(
                            Item(("events", str(event.id), "standings"), standings, retain=True)
                        )
                if self._tasks:
                    self._stirred.set()
                await asyncio.sleep(STANDINGS_SECONDS)
        finally:
            await asyncio.gather(*map(self._stop, list(self._tasks)))

    async def submit(self, settings: EventSettings, entries: list[Entry], restart: bool = False) -> Summary:
        """`settings` come from `parse_event`. The same event is resumed; a changed one needs `restart`."""
        async with self._ordering:
            earlier = self.named(settings.name, local=False)
            event = await self.enter(settings, entries, self._connected(settings.game), False, restart)
            if earlier and earlier is not event and earlier.books.progress.state == "running":
                await self._pause(earlier)
            return await self._resume(event)

    async def pause(self, event_id: int) -> Summary:
        """Matches under way are abandoned, and played afresh on resuming."""
        async with self._ordering:
            return await self._pause(self.event(event_id))

    async def resume(self, event_id: int) -> Summary:
        async with self._ordering:
            return await self._resume(self._ours(event_id))

    async def cancel(self, event_id: int) -> Summary:
        """For good; the results stay. Of a finished event, it ends the absentees' chance to play."""
        async with self._ordering:
            event = self.event(event_id)
            await self._stop(event_id)
            event.books.halt()
            await event.books.close()
            return self._tell(event)

    async def play_absentee(self, event_id: int, bot: str) -> Summary:
        """The matches that it did not show up for are played again, and replace the no-shows."""
        async with self._ordering:
            event = self._ours(event_id)
            await event.recall(find_player(event.books.plan.names, bot))
            self._start(event)
            return self._tell(event)

    def _ours(self, event_id: int) -> Event:
        event = self.event(event_id)
        if event.books.plan.local:
            raise FracasError(f"Event {event_id} was begun without a server, and can only go on without one.")
        return event

    async def _pause(self, event: Event) -> Summary:
        await self._stop(event.id)
        event.books.halt()
        await event.books.set_state("paused")
        return self._tell(event)

    async def _resume(self, event: Event) -> Summary:
        if event.books.progress.state != "finished":
            await event.books.set_state("running")
            self._start(event)
        return self._tell(event)

    def _tell(self, event: Event) -> Summary:
        self._changed.add(event.id)
        self._stirred.set()
        return event.summary()

    def _start(self, event: Event, restarted: bool = False) -> None:
        if self._runner and event.books.progress.state == "running" and event.id not in self._tasks:
            event.problem = None
            self._tasks[event.id] = asyncio.create_task(self._play(event, self._runner, restarted))
            self._tell(event)

    async def _stop(self, event_id: int) -> None:
        if task := self._tasks.get(event_id):
            if not task.cancelling():
                task.cancel()
            await asyncio.wait([task])
            self._tasks.pop(event_id, None)  # One that never began cannot remove itself.

    async def _play(self, event: Event, runner: Runner, restarted: bool) -> None:
        """One event's failure pauses it, and harms nothing else."""
        log, plan = (
            structlog.get_logger().bind(id=event.id, name=event.books.plan.settings.name),
            event.books.plan,
        )
        try:
            await asyncio.to_thread(check_programs, plan)
            log.info("event running")
            if restarted:
                await event.await_return(self._connected)
            await event.play(runner, self._connected, self._news)
            log.info("event finished", matches=event.books.progress.played)
        except Exception as error:
            event.problem = _in_public(error)
            event.books.halt()
            log.error("event paused", error=str(error), exc_info=not isinstance(error, FracasError))
        finally:
            del self._tasks[event.id]
            self._tell(event)


def _in_public(error: Exception) -> str:
    """Other errors may name a path."""
    if isinstance(error, StoreError):
        return f"Results cannot be saved: {error.cause}. Those before are kept. Make room, then resume it."
    if isinstance(error, Changed):
        return str(error)
    return "A match could not be played, and the server's log says why. Put that right, then resume it."
