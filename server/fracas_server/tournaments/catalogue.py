"""A data folder's events: entering one, and everything that can be asked about them."""

import asyncio
import re
import secrets
import time
from collections import OrderedDict

import msgspec

from fracas_games.chance import derive
from fracas_protocol.errors import FracasError, unknown
from fracas_server.specs import Entry, MatchResult, PlayerReport, fresh_seed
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
    digest_programs,
    enter_everyone,
    relocated,
)
from fracas_server.tournaments.settings import EventSettings
from fracas_server.tournaments.sitting import SLICE
from fracas_server.tournaments.views import (
    BotReport,
    BracketStage,
    CrossTable,
    Page,
    PublicMatch,
    Standings,
    Summary,
)

KEPT_LOADED = 4  # Events that are not being played, but were asked about lately.
_MATCH_ID = re.compile(r"([1-9][0-9]{0,17})-([1-9][0-9]{0,8})")


class NotFound(FracasError):
    pass


class Catalogue:
    """All that it returns is public, except where a method says otherwise."""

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
        """Not public."""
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
        """The latest of that name. Not public."""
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
        """The stored event of that name, which must be unchanged; or a new one, paused. Not public."""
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

    async def events(self, offset: int = 0, limit: int = 100, bot: str | None = None) -> Page[Summary]:
        """Newest first; given a `bot`, those that it is entered in."""
        events = [
            one for one in reversed(self._events.values()) if bot is None or bot in one.books.plan.names
        ]
        return Page([event.summary() for event in events[offset : offset + limit]], offset, len(events))

    async def summary(self, event_id: int) -> Summary:
        return self.event(event_id).summary()

    async def standings(self, event_id: int) -> Standings:
        return await self.event(event_id).standings()

    async def cross_table(self, event_id: int, row: int = 0, column: int = 0, size: int = 50) -> CrossTable:
        _, table = await self.event(event_id).books.table()
        return await asyncio.to_thread(table.cross_table, row, column, size)

    async def bracket(self, event_id: int) -> list[BracketStage]:
        """The stages drawn so far in Swiss or elimination. Other formats have none."""
        _, table = await self.event(event_id).books.table()
        return await asyncio.to_thread(table.bracket, event_id)

    async def bot(self, event_id: int, name: str) -> BotReport:
        """Its record by rival, and its rating as the event went on."""
        _, table = await self.event(event_id).books.table()
        return await asyncio.to_thread(table.report, find_player(table.names, name))

    async def matches(
        self,
        event_id: int,
        bot: str | None = None,
        rival: str | None = None,
        offset: int = 0,
        limit: int = 100,
    ) -> Page[PublicMatch]:
        """In schedule order: all of them, or one bot's, or one pair's."""
        event = self.event(event_id)
        players = [find_player(event.books.plan.names, name) for name in (bot, rival) if name is not None]
        numbers = await asyncio.to_thread((await event.books.ledger()).involving, *players)
        results = await event.books.results(numbers[offset : offset + limit].tolist())
        return Page(await self._public(results), offset, len(numbers))

    async def recent(self, event_id: int | None = None, limit: int = 20) -> list[PublicMatch]:
        """Newest first, from one event or from all."""
        if event_id is not None:
            self.event(event_id)
        stored = await self.database.in_background(
            lambda database: store.load_recent(database, event_id, limit)
        )
        return await self._public([msgspec.json.decode(result, type=MatchResult) for result in stored])

    async def match(self, match_id: str) -> PublicMatch | None:
        result = await self.result(match_id)
        return (await self._public([result]))[0] if result else None

    async def result(self, match_id: str) -> MatchResult | None:
        """Not public: it has the seed, the reasons for forfeits, and what bots printed."""
        found = self._locate(match_id)
        return next(iter(await found[0].books.results([found[1]])), None) if found else None

    async def forfeits(self, event_id: int, limit: int) -> list[PlayerReport]:
        """One forfeit of each bot that has any, for up to `limit` bots. Not public."""
        books = self.event(event_id).books
        found = await asyncio.to_thread((await books.ledger()).first_forfeits)
        return [(await books.results([number]))[0].players[seat] for number, seat in found[:limit]]

    async def is_published(self, match_id: str) -> bool:
        """Only once every match that shares its seed has ended, and none can be played again."""
        if not (found := self._locate(match_id)):
            return False
        event, number = found
        return event.is_published(await event.books.ledger(), number)

    def _locate(self, match_id: str) -> tuple[Event, int] | None:
        parts = _MATCH_ID.fullmatch(match_id)
        return (
            (self.event(int(parts[1])), int(parts[2]) - 1)
            if parts and int(parts[1]) in self._events
            else None
        )

    async def _public(self, results: list[MatchResult]) -> list[PublicMatch]:
        matches = []
        for count, result in enumerate(results, 1):
            if found := self._locate(result.id):
                matches.append(found[0].public(result, await self.is_published(result.id)))
            if count % SLICE == 0:
                await asyncio.sleep(0)
        return matches


def find_player(names: list[str], name: str) -> int:
    keys = [one.casefold() for one in names]
    for key in (name.strip().casefold(), name.strip().removeprefix("@").casefold()):
        if key in keys:
            return keys.index(key)
    raise NotFound(str(unknown("bot", name[:100], names)))
