"""A running server's events, behind the methods of its Director."""

import time
from typing import Any, TypeVar

import msgspec

from fracas_cli.api import Api
from fracas_cli.events.printing import progress_shown
from fracas_protocol.errors import FracasError
from fracas_server.specs import MatchResult
from fracas_server.tournaments.settings import EventSettings
from fracas_server.tournaments.views import BracketStage, CrossTable, Page, PublicMatch, Standings, Summary

T = TypeVar("T")
POLL_SECONDS = 0.5


class RemoteDirector:
    """The methods block, for all that they are async: the command has nothing else to do meanwhile."""

    def __init__(self, api: Api) -> None:
        self._api = api

    def _get(self, path: str, kind: type[T], **query: Any) -> T:
        return msgspec.convert(self._api.get(f"/api/{path}", **query), kind)

    def _order(self, path: str, body: object = None) -> Summary:
        return msgspec.convert(self._api.post(f"/api/{path}", body), Summary)

    def play(self, settings: EventSettings, restart: bool) -> Standings:
        """Submits an event, and waits for its end. A ladder has none."""
        event = self._order(f"events?restart={str(restart).lower()}", settings)
        with progress_shown() as show:
            while event.state == "running" and event.total is not None:
                show(event)
                time.sleep(POLL_SECONDS)
                try:
                    event = self._get(f"events/{event.id}", Summary)
                except FracasError as error:
                    raise FracasError(f"{error} The event goes on whenever that server runs.") from None
        if event.state in ("paused", "cancelled"):
            raise FracasError(f"Event {event.id} is {event.state}. {event.problem or ''}".strip())
        return self._get(f"events/{event.id}/standings", Standings)

    async def events(self, offset: int, limit: int) -> Page[Summary]:
        return self._get("events", Page[Summary], offset=offset, limit=limit)

    async def standings(self, event_id: int) -> Standings:
        return self._get(f"events/{event_id}/standings", Standings)

    async def cross_table(self, event_id: int, row: int, column: int, size: int) -> CrossTable:
        return self._get(f"events/{event_id}/cross-table", CrossTable, row=row, column=column, size=size)

    async def bracket(self, event_id: int) -> list[BracketStage]:
        return self._get(f"events/{event_id}/bracket", list[BracketStage])

    async def matches(
        self, event_id: int, bot: str | None, rival: str | None, offset: int, limit: int
    ) -> Page[PublicMatch]:
        path = f"events/{event_id}/matches"
        return self._get(path, Page[PublicMatch], bot=bot, rival=rival, offset=offset, limit=limit)

    async def result(self, match_id: str) -> MatchResult | None:
        is_id = match_id.isascii() and match_id.replace("-", "").isdigit()
        return self._get(f"results/{match_id}/full", MatchResult) if is_id else None

    async def pause(self, event_id: int) -> Summary:
        return self._order(f"events/{event_id}/pause")

    async def resume(self, event_id: int) -> Summary:
        return self._order(f"events/{event_id}/resume")

    async def cancel(self, event_id: int) -> Summary:
        return self._order(f"events/{event_id}/cancel")

    async def play_absentee(self, event_id: int, bot: str) -> Summary:
        return self._order(f"events/{event_id}/absentee", {"bot": bot})
