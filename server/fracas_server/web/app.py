"""Serves HTTP on the arena's own event loop."""

import contextlib
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import Any

import structlog
import uvicorn
from litestar import HttpMethod, Litestar, Request, Response
from litestar.datastructures import ResponseHeader
from litestar.di import Provide
from litestar.exceptions import HTTPException, MethodNotAllowedException
from litestar.types import ASGIApp, ControllerRouterHandler, Receive, Scope, Send
from litestar.utils import normalize_path

from fracas_protocol.errors import FracasError
from fracas_server.server import Server
from fracas_server.store.database import StoreError
from fracas_server.tournaments.catalogue import NotFound
from fracas_server.web import bots, events, matches, overview, pages, replays, status
from fracas_server.web.auth import Caller, caller_of
from fracas_server.web.document import openapi_config
from fracas_server.web.library import Library, ServerLibrary
from fracas_server.web.turns import take_turn

ROUTERS: list[ControllerRouterHandler] = [
    status.router,
    bots.router,
    events.router,
    matches.router,
    overview.router,
    replays.router,
    pages.router,
]
LARGEST_REQUEST = 2 * 1024 * 1024
MOST_CONNECTIONS = 2048
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def _explain(request: Request[Any, Any, Any], error: Exception) -> Response[dict[str, str]]:
    """Every failure is `{"detail": "..."}`."""
    code, detail = _code_and_detail(error)
    headers = dict(_HEADERS)
    if code == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif code == 405:
        headers["Allow"] = ", ".join(_methods_of(request))
    elif code == 500:
        structlog.get_logger().error("request failed", path=request.url.path, exc_info=error)
    return Response({"detail": detail}, status_code=code, headers=headers)


def _code_and_detail(error: Exception) -> tuple[int, str]:
    if isinstance(error, FracasError):
        code = 507 if isinstance(error, StoreError) else 404 if isinstance(error, NotFound) else 400
        return code, str(error)
    if isinstance(error, RecursionError | UnicodeError):
        return 400, "The request is not UTF-8, or nests too deeply."
    if isinstance(error, HTTPException):
        causes = [
            f"{one.get('key')}: {one.get('message')}" for one in error.extra or () if isinstance(one, dict)
        ]
        return error.status_code, "; ".join(causes) or error.detail
    return 500, "The server failed; its log says why."


def _methods_of(request: Request[Any, Any, Any]) -> Iterator[str]:
    for method in sorted(set(HttpMethod) - {HttpMethod.OPTIONS}):
        with contextlib.suppress(HTTPException):
            request.app.asgi_router.handle_routing(normalize_path(request.scope["path"]), method.value)
            yield method.value


def create_app(server: Server) -> Litestar:
    async def provide_server() -> Server:
        return server

    async def provide_caller(request: Request[Any, Any, Any]) -> Caller:
        return caller_of(request)

    app = build_app(ROUTERS, ServerLibrary(server), provide_caller, server=Provide(provide_server))
    app.state.server = server
    return app


def _in_turn(app: ASGIApp) -> ASGIApp:
    """A crowd of requests that arrive together would otherwise all be answered before the next tick."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        await take_turn("requests")
        # No other site may call us, and Litestar's answer omits methods.
        if scope.get("method") == "OPTIONS":
            raise MethodNotAllowedException
        await app(scope, receive, send)

    return answer


def build_app(
    routers: list[ControllerRouterHandler],
    library: Library,
    provide_caller: Callable[..., Awaitable[Caller]],
    **dependencies: Provide,
) -> Litestar:
    async def provide_library() -> Library:
        return library

    return Litestar(
        routers,
        dependencies={"library": Provide(provide_library), "caller": Provide(provide_caller), **dependencies},
        middleware=[_in_turn],
        exception_handlers={Exception: _explain},
        request_max_body_size=LARGEST_REQUEST,
        response_headers=[ResponseHeader(name=name, value=value) for name, value in _HEADERS.items()],
        logging_config=None,
        openapi_config=openapi_config(),
    )


def serve_http(
    server: Server, sockets: list[socket.socket], tls: ssl.SSLContext | None
) -> contextlib.AbstractAsyncContextManager[None]:
    return serve_app(create_app(server), sockets, tls)


@contextlib.asynccontextmanager
async def serve_app(
    app: Litestar, sockets: list[socket.socket], tls: ssl.SSLContext | None
) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        date_header=False,
        proxy_headers=False,
        limit_concurrency=MOST_CONNECTIONS,
        timeout_graceful_shutdown=1,
    )
    config.load()
    config.ssl = tls
    # Not `Server.serve`, which takes over the signals and wakes ten times a second.
    http = uvicorn.Server(config)
    http.lifespan = config.lifespan_class(config)
    await http.startup(sockets)
    try:
        yield
    finally:
        await http.shutdown(sockets)
