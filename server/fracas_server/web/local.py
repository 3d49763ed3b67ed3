"""Pages for a command's own user, on loopback: one match's, or a data folder's events."""

import contextlib
import secrets
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from pathlib import Path
from typing import Any

from litestar import Request, Router, get
from litestar.di import Provide
from litestar.exceptions import NotAuthorizedException
from prometheus_client import CollectorRegistry

from fracas_protocol.address import Address
from fracas_server.access.door import Door
from fracas_server.friendlies import Friendlies
from fracas_server.host import open_host
from fracas_server.listening import listening_sockets
from fracas_server.match import Match
from fracas_server.news import News
from fracas_server.replays.archive import Archive
from fracas_server.server import Server
from fracas_server.specs import Workload
from fracas_server.tournaments.director import Director
from fracas_server.web import events, overview, pages, replays
from fracas_server.web.app import build_app, serve_app
from fracas_server.web.auth import Caller
from fracas_server.web.library import Library, ServerLibrary

MATCH_ID = "match"


class OneMatch(Library):
    def under_way(self) -> Iterable[Match]:
        """A page that saw it live goes on to its file, though the result waits for the bots to leave."""
        matches = list(super().under_way())
        self.files |= {match.spec.id: Path(match.spec.replay) for match in matches if match.spec.replay}
        return matches

    def is_expected(self, match_id: str) -> bool:
        return match_id == MATCH_ID and match_id not in self.results


class LocalSite:
    """Whoever has its link sees all that an organiser does. The token in that is good for this run only."""

    def __init__(self, port: int = 0) -> None:
        self.visited_at = time.monotonic()
        self._port, self._token = port, secrets.token_urlsafe(16)

    def link(self, path: str = "/") -> str:
        return f"http://127.0.0.1:{self._port}{path}#key={self._token}"

    def serve_match(self, match: OneMatch) -> contextlib.AbstractAsyncContextManager[None]:
        return self._serve(match, MATCH_ID, [])

    @contextlib.asynccontextmanager
    async def serve_events(self, director: Director) -> AsyncIterator[Server]:
        """Gives a server that plays nothing and takes no orders. Swap in the host and archive that do."""
        database, news = director.database, News()
        readers = [events.summary, events.standings, events.standings_csv, events.cross_table, events.bracket]
        router = Router("/api", route_handlers=[*readers, events.bot_report, events.list_matches])
        async with open_host(Workload(), lambda subject: None) as host:
            archive, friendlies = Archive(host, database.folder, 0, print), Friendlies(host, database, news)
            parts = (Door(database, False), host, news, archive, friendlies, director, CollectorRegistry())
            server = Server(database, *parts, "", None)

            async def provide_server() -> Server:
                return server

            async with self._serve(
                ServerLibrary(server), None, [router, overview.router], server=Provide(provide_server)
            ):
                yield server

    @contextlib.asynccontextmanager
    async def _serve(
        self, library: Library, only: str | None, routers: Sequence[Router], **dependencies: Provide
    ) -> AsyncIterator[None]:
        async def provide_caller(request: Request[Any, Any, Any]) -> Caller:
            given, self.visited_at = request.headers.get("authorization"), time.monotonic()
            if given and not secrets.compare_digest(given.encode(), f"Bearer {self._token}".encode()):
                raise NotAuthorizedException("That token is not valid here. Open the link that was printed.")
            return Caller(organiser=bool(given))

        @get("/api/about")
        async def about(caller: Caller) -> dict[str, object]:
            return {"local": True, "only": only, "organiser": caller.organiser}

        app = build_app(
            [about, replays.router, pages.router, *routers], library, provide_caller, **dependencies
        )
        (listener,) = listening_sockets(Address("127.0.0.1", self._port))
        self._port = listener.getsockname()[1]
        with listener:
            async with serve_app(app, [listener], None):
                yield
