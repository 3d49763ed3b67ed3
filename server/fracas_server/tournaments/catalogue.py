"""Everything that can be asked about a data folder's events."""

import asyncio
import re

import msgspec

from fracas_protocol.errors import unknown
from fracas_server.news import Item
from fracas_server.specs import MatchResult, PlayerReport
from fracas_server.store import events as store
from fracas_server.tournaments import views
from fracas_server.tournaments.event import Event
from fracas_server.tournaments.register import NotFound as NotFound
from fracas_server.tournaments.register import Register
from fracas_server.tournaments.sitting import SLICE

_MATCH_ID = re.compile(r"([1-9][0-9]{0,17})-([1-9][0-9]{0,8})")


class Catalogue(Register):
    """All that these methods return is public, except where one says otherwise."""

    async def events(
        self, offset: int = 0, limit: int = 100, bot: str | None = None
    ) -> views.Page[views.Summary]:
        """Newest first; given a `bot`, those that it is entered in."""
        events = [
            one for one in reversed(self._events.values()) if bot is None or bot in one.books.plan.names
        ]
        return views.Page([event.summary() for event in events[offset : offset + limit]], offset, len(events))

    async def summary(self, event_id: int) -> views.Summary:
        return self.event(event_id).summary()

    async def standings(self, event_id: int) -> views.Standings:
        return await self.event(event_id).standings()

    async def cross_table(
        self, event_id: int, row: int = 0, column: int = 0, size: int = 50
    ) -> views.CrossTable:
        _, table = await self.event(event_id).books.table()
        return await asyncio.to_thread(table.cross_table, row, column, size)

    async def bracket(self, event_id: int) -> list[views.BracketStage]:
        """The stages drawn so far in Swiss or elimination. Other formats have none."""
        _, table = await self.event(event_id).books.table()
        return await asyncio.to_thread(table.bracket, event_id)

    async def bot(self, event_id: int, name: str) -> views.BotReport:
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
    ) -> views.Page[views.PublicMatch]:
        """In schedule order: all of them, or one bot's, or one pair's."""
        event = self.event(event_id)
        players = [find_player(event.books.plan.names, name) for name in (bot, rival) if name is not None]
        numbers = await asyncio.to_thread((await event.books.ledger()).involving, *players)
        results = await event.books.results(numbers[offset : offset + limit].tolist())
        return views.Page(await self._public(results), offset, len(numbers))

    async def recent(self, event_id: int | None = None, limit: int = 20) -> list[views.PublicMatch]:
        """Newest first, from one event or from all."""
        if event_id is not None:
            self.event(event_id)
        stored = await self.database.in_background(
            lambda database: store.load_recent(database, event_id, limit)
        )
        return await self._public([msgspec.json.decode(result, type=MatchResult) for result in stored])

    async def match(self, match_id: str) -> views.PublicMatch | None:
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

    def as_news(self, stored: list[str]) -> list[Item]:
        """Of those results, the ones that a server played."""
        results = [msgspec.json.decode(result, type=MatchResult) for result in stored]
        events = [self._events[int(result.id.partition("-")[0])] for result in results]
        return [
            one.as_news(result)
            for one, result in zip(events, results, strict=True)
            if not one.books.plan.local
        ]

    def _locate(self, match_id: str) -> tuple[Event, int] | None:
        parts = _MATCH_ID.fullmatch(match_id)
        return (
            (self.event(int(parts[1])), int(parts[2]) - 1)
            if parts and int(parts[1]) in self._events
            else None
        )

    async def _public(self, results: list[MatchResult]) -> list[views.PublicMatch]:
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
