"""Holds a data folder's events, and enters new ones."""

import asyncio
import secrets
import time
from collections import OrderedDict

import msgspec

from fracas_games.chance import derive
from fracas_protocol.errors import FracasError
from fracas_server.specs import Entry, fresh_seed
from fracas_server.store import events as store
from fracas_server.store.database import Database
from fracas_server.tournaments.books import Books
from fracas_server.tournaments.event import Event
from fracas_server.tournaments.formats import count_matches, make_draw
from fracas_server.tournaments.plans import (
    Changed,
    Plan,
    Progress,
    check_unchanged,
    enter_everyone,
    relocated,
)
from fracas_server.tournaments.programs import digest_programs
from fracas_server.tournaments.settings import EventSettings

KEPT_LOADED = 4  # Events that are not being played, but were asked about lately.


class NotFound(FracasError):
    pass


class Register:
    """Nothing that it gives is public: an event holds paths, and the key to every seed."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._events = {
            event: Event(
                Books(
                    database,
                    event,
                    msgspec.json.decode(plan, type=Plan),
                    msgspec.json.decode(now, type=Progress),
                )
            )
            for event, plan, now in store.load_events(database)
        }
        self._lately: OrderedDict[int, Event] = OrderedDict()

    def event(self, event_id: int) -> Event:
        if event_id not in self._events:
            raise NotFound(f"There is no event {event_id}.")
        self._lately[event_id] = self._events[event_id]
        self._lately.move_to_end(event_id)
        idle = [
            one
            for one in self._lately.values()
            if one.books.progress.state != "running" and not one.is_playing
        ]
        for event in idle[:-KEPT_LOADED]:
            self._lately.pop(event.id).books.unload()
        return self._events[event_id]

    def named(self, name: str, local: bool) -> Event | None:
        """The latest of that name."""
        for event in reversed(self._events.values()):
            if (event.books.plan.settings.name.casefold(), event.books.plan.local) == (
                name.casefold(),
                local,
            ):
                return event
        return None

    async def enter(
        self, settings: EventSettings, entries: list[Entry], connected: list[str], local: bool, restart: bool
    ) -> Event:
        """The stored event of that name, which must be unchanged; or a new one, paused."""
        programs = await asyncio.to_thread(digest_programs, entries)
        if (event := self.named(settings.name, local)) and not restart:
            try:
                check_unchanged(event.books.plan, settings, programs)
                await event.books.set_entries(relocated(event.books.plan.entries, entries))
                return event
            except Changed:
                if event.books.progress.played or event.books.progress.state == "running":
                    raise
        key = fresh_seed() if settings.seed is None else settings.seed
        if not local:
            secret = await self.database.in_background(lambda database: database.secret("event seeds"))
            key = int.from_bytes(derive(key, f"{secret.hex()}/{secrets.token_hex(16)}", 16))
        entries = enter_everyone(entries, connected)
        draw = make_draw(settings, len(entries), key, [entry.team_size for entry in entries])
        plan = Plan(settings, entries, programs, draw.seats, key, local, time.time())
        progress = Progress("paused", count_matches(draw))
        event_id = await self.database.in_background(
            lambda database: store.add_event(database, plan, progress)
        )
        self._events[event_id] = Event(Books(self.database, event_id, plan, progress))
        return self._events[event_id]
