"""Plays an event in this command's own process."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from fracas_cli import output
from fracas_cli.events.printing import progress_shown
from fracas_cli.venue import Venue, open_venue
from fracas_games.game import find_game
from fracas_protocol.errors import FracasError
from fracas_server.collector import collecting_in_steps
from fracas_server.news import News
from fracas_server.replays.archive import DEFAULT_MEGABYTES
from fracas_server.specs import Entry, PlayerReport
from fracas_server.store.database import StoreError
from fracas_server.tournaments.catalogue import Catalogue, find_player
from fracas_server.tournaments.data_files import DataWatch
from fracas_server.tournaments.event import Event
from fracas_server.tournaments.plans import EVERYONE, check_programs
from fracas_server.tournaments.settings import EventSettings
from fracas_server.tournaments.views import Standings

FORFEITS_SHOWN = 10
UNCOUNTED_MATCHES = 200  # What to make room for when their number is not known yet.
_LOOK_SECONDS = 0.1


class Outcome(NamedTuple):
    standings: Standings
    seed: int | None = None  # A server keeps its own.
    forfeits: Collection[PlayerReport] = ()


@dataclass
class Here:
    """A data folder, and the options that say how to play."""

    catalogue: Catalogue
    workers: int | None = None
    listen: str | None = None
    wait_for: int | None = None
    cluster: str | None = None
    replay_megabytes: int | None = None
    accept_data: bool = False
    event: Event | None = None  # Once it is known.
    on_venue: Callable[[Venue], None] | None = None
    _watch: DataWatch = field(init=False)

    async def enter_and_play(self, settings: EventSettings, entries: list[Entry], restart: bool) -> Outcome:
        restart = restart or not self.catalogue.named(settings.name, local=True)
        if not (restart and EVERYONE in entries and settings.format != "ladder"):
            return await self.play(await self.catalogue.enter(settings, entries, [], True, restart))
        if self.listen and not self.wait_for:
            raise FracasError("`@*` enters whoever is connected. Add --wait-for N, to begin once N bots are.")
        async with self._venue(settings, entries, None) as venue:
            await self._gather(lambda: venue.connected(settings.game), ())
            event = await self.catalogue.enter(settings, entries, venue.connected(settings.game), True, True)
            await self._take_up(event)
            await self._play(event, venue)
        return await self.outcome(event)

    async def go_on(self, event: Event, absentee: str | None) -> Outcome:
        """With a stored event, whose file we do not have."""
        plan = event.books.plan
        await asyncio.to_thread(check_programs, plan)
        if absentee is None:
            return await self.play(event)
        player = find_player(plan.names, absentee)
        await self._take_up(event)  # A refusal should leave nothing waiting to be played.
        await event.recall(player)
        return await self.play(event, [plan.names[player]] if plan.entries[player].remote else [])

    async def play(self, event: Event, awaited: Collection[str] | None = None) -> Outcome:
        """What is left of it. It begins once the `awaited` have joined: by default, all its remote bots."""
        await self._take_up(event)
        plan, progress = event.books.plan, event.books.progress
        if progress.state == "finished":
            output.say(
                "It is over, and nothing was played now. Running its file with --restart plays it anew."
            )
            return await self.outcome(event)
        event.books.require_open()
        if progress.played:
            output.say(f"Resuming after {progress.played:,} matches.")
        returning = awaited is None and progress.played
        if awaited is None:
            waits = progress.total is not None and plan.settings.patience_seconds is None
            awaited = [entry.name for entry in plan.entries if entry.remote and waits]
        left = progress.total and progress.total - progress.played + progress.to_replay
        entries = (
            [*plan.entries, EVERYONE]
            if progress.total is None and "@*" in plan.settings.bots
            else plan.entries
        )
        async with self._venue(plan.settings, entries, left) as venue:
            await self._gather(lambda: venue.connected(plan.settings.game), awaited)
            if returning:
                await event.await_return(venue.connected)
            await self._play(event, venue)
        return await self.outcome(event)

    async def outcome(self, event: Event) -> Outcome:
        forfeits = await self.catalogue.forfeits(event.id, FORFEITS_SHOWN)
        return Outcome(await event.standings(), event.books.plan.key, forfeits)

    async def _take_up(self, event: Event) -> None:
        self._watch = DataWatch(event.books)
        await self._watch.begin(self.accept_data)
        self.event = event

    @contextlib.asynccontextmanager
    async def _venue(
        self, settings: EventSettings, entries: list[Entry], matches: int | None
    ) -> AsyncIterator[Venue]:
        opening = open_venue(
            self.catalogue.database,
            entries,
            matches=UNCOUNTED_MATCHES if matches is None else max(matches, 1),
            rounds=(settings.rounds or 1) * find_game(settings.game).round_work,
            workers=self.workers,
            listen=self.listen,
            cluster=self.cluster,
            replay_megabytes=DEFAULT_MEGABYTES if self.replay_megabytes is None else self.replay_megabytes,
        )
        try:
            async with opening as venue:
                yield venue
        finally:
            if self.event:
                await self._watch.look()

    async def _gather(self, connected: Callable[[], list[str]], awaited: Collection[str]) -> None:
        def ready() -> bool:
            if self.listen and self.wait_for is not None:
                return len(connected()) >= self.wait_for
            return set(map(str.casefold, awaited)) <= set(map(str.casefold, connected()))

        while not ready():  # noqa: ASYNC110
            await asyncio.sleep(_LOOK_SECONDS)

    async def _play(self, event: Event, venue: Venue) -> None:
        if self.on_venue:
            self.on_venue(venue)
        with progress_shown() as show, collecting_in_steps():

            async def keep_showing() -> None:
                while True:
                    show(event.summary())
                    await asyncio.sleep(0.25)

            beside = [asyncio.create_task(one) for one in (keep_showing(), self._watch.keep_looking())]
            try:
                await event.books.set_state("running")
                await event.play(venue.runner, venue.connected, News())
            except StoreError as error:
                raise FracasError(
                    f"Cannot save to {self.catalogue.database.folder}: {error.cause}. All that came before "
                    "is kept. Make room, then run the same command to resume."
                ) from None
            finally:
                for task in beside:
                    task.cancel()
                with contextlib.suppress(StoreError):
                    await event.books.set_state("paused")
