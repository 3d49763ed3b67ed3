"""The match page alone, for a command that shows one match on this machine."""

import contextlib
import secrets
import time
from collections.abc import AsyncIterator
from typing import Any

from litestar import Request, get
from litestar.exceptions import NotAuthorizedException

from fracas_protocol.address import Address
from fracas_server.listening import listening_sockets
from fracas_server.web import pages, replays
from fracas_server.web.app import build_app, serve_app
from fracas_server.web.auth import Caller
from fracas_server.web.library import Library

MATCH_ID = "match"


class LocalSite(Library):
    """Whoever has its link is the organiser. The token in that is good for this run only."""

    def __init__(self) -> None:
        super().__init__(None)
        self.visited_at = time.monotonic()
        self._token = secrets.token_urlsafe(16)

    def is_expected(self, match_id: str) -> bool:
        return match_id == MATCH_ID and match_id not in self.results

    @contextlib.asynccontextmanager
    async def serve(self, port: int = 0) -> AsyncIterator[str]:
        """Gives the link."""

        async def provide_caller(request: Request[Any, Any, Any]) -> Caller:
            given, self.visited_at = request.headers.get("authorization"), time.monotonic()
            if given and not secrets.compare_digest(given.encode(), f"Bearer {self._token}".encode()):
                raise NotAuthorizedException("That link is from an earlier run.")
            return Caller(organiser=bool(given))

        @get("/api/about")
        async def about(caller: Caller) -> dict[str, object]:
            return {"only": MATCH_ID, "organiser": caller.organiser}

        app = build_app([about, replays.router, pages.router], self, provide_caller)
        (listener,) = listening_sockets(Address("127.0.0.1", port))
        with listener:
            async with serve_app(app, [listener], None):
                yield f"http://127.0.0.1:{listener.getsockname()[1]}/#key={self._token}"
