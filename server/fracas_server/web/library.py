"""Finds the match that a page asks for, and decides who may see it."""

import asyncio
import functools
from collections import OrderedDict
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from fracas_server.arena import Arena
from fracas_server.match import Match
from fracas_server.replays.replay import open_replay
from fracas_server.server import Server
from fracas_server.specs import MatchResult
from fracas_server.web.auth import Caller
from fracas_server.web.eye import Eye
from fracas_server.web.showing import Showing

SHOWINGS_KEPT, EYES_KEPT = 256, 64
RANKED = "A ranked match is shown once it has ended, so that no bot learns what its sensors hide."
UNPUBLISHED = "This replay is withheld until every match that starts from the same places has been played."
PRUNED = "There is no replay of this match. The oldest are removed to make room; results are kept."


class Found(NamedTuple):
    state: Literal["live", "finished", "withheld", "pruned", "waiting", "unknown"]
    showing: Showing | None = None
    why_not: str | None = None


class Library:
    """The matches under way in `arena`, and the finished ones in `files`. A subclass may know of more."""

    def __init__(self) -> None:
        self.arena: Arena | None = None
        self.files: dict[str, Path] = {}
        self.results: dict[str, MatchResult] = {}
        self.spectators = 0
        self.eye = functools.lru_cache(EYES_KEPT)(Eye)
        self._showings: OrderedDict[object, Showing] = OrderedDict()

    def under_way(self) -> Iterable[Match]:
        return self.arena.matches() if self.arena else ()

    def file_of(self, match_id: str) -> Path | None:
        return self.files.get(match_id)

    async def result_of(self, match_id: str) -> MatchResult | None:
        return self.results.get(match_id)

    def is_expected(self, match_id: str) -> bool:
        """Whether it is waiting for its bots, or being played where it cannot be watched."""
        return False

    async def is_published(self, match_id: str) -> bool:
        """Of a finished match."""
        return True

    async def find(self, match_id: str, caller: Caller) -> Found:
        match = next((one for one in self.under_way() if one.spec.id == match_id), None)
        if match and match.spec.ranked and not caller.organiser:
            return Found("withheld", why_not=RANKED)
        if match and (not match.recorder or match.recorder.failure):
            return Found("pruned", why_not="This match is not being recorded, so it cannot be shown.")
        if match and match.recorder:
            fresh = Showing(match.recorder.replay, match.recorder, match.spec.timing.pace)
            return Found("live", self._keep(match.recorder, fresh))
        path = self.file_of(match_id)
        if path is None or not path.exists():
            if await self.result_of(match_id):
                return Found("pruned", why_not=PRUNED)
            if self.is_expected(match_id):
                return Found("waiting", why_not="The match will appear here as soon as it can be shown.")
            return Found(
                "unknown", why_not="There is no such match. It may be yet to start, or have been stopped."
            )
        if not (caller.organiser or await self.is_published(match_id)):
            return Found("withheld", why_not=UNPUBLISHED)
        key = (path, path.stat().st_mtime_ns)  # An absentee's match is played again under the same id.
        showing = self._showings.get(key) or Showing(await asyncio.to_thread(open_replay, path))
        return Found("finished", self._keep(key, showing))

    def _keep(self, key: object, fresh: Showing) -> Showing:
        for over in [key for key, one in self._showings.items() if one.recorder and not one.live]:
            del self._showings[over]  # Its recorder holds on to a whole batch of matches.
        showing = self._showings.setdefault(key, fresh)
        self._showings.move_to_end(key)
        if len(self._showings) > SHOWINGS_KEPT:
            self._showings.popitem(last=False)
        return showing


class ServerLibrary(Library):
    def __init__(self, server: Server) -> None:
        super().__init__()
        self._server = server

    def under_way(self) -> Iterable[Match]:
        return self._server.host.arena.matches()

    def file_of(self, match_id: str) -> Path | None:
        return self._server.archive.find(match_id)

    async def result_of(self, match_id: str) -> MatchResult | None:
        return await self._server.director.result(match_id) or self._server.friendlies.result(match_id)

    def is_expected(self, match_id: str) -> bool:
        return match_id in self._server.friendlies.started

    async def is_published(self, match_id: str) -> bool:
        """Only an event's matches have ids that begin with a digit, and only they share seeds."""
        return not match_id[0].isdigit() or await self._server.director.is_published(match_id)
