"""Serves HTTP on the arena's own event loop."""

import contextlib
import socket
import ssl
from collections.abc import AsyncIterator
from importlib.metadata import version
from typing import Any

import structlog
import uvicorn
from litestar import Litestar, Request, Response
from litestar.datastructures import ResponseHeader, State
from litestar.di import Provide
from litestar.exceptions import HTTPException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.types import ControllerRouterHandler

from fracas_protocol.errors import FracasError
from fracas_server.server import Server
from fracas_server.store.database import StoreError
from fracas_server.web import bots, matches, status
from fracas_server.web.auth import Caller, caller_of

ROUTERS: list[ControllerRouterHandler] = [status.router, bots.router, matches.router]
LARGEST_REQUEST = 2 * 1024 * 1024
MOST_CONNECTIONS = 2048
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def _explain(request: Request[Any, Any, Any], error: Exception) -> Response[dict[str, str]]:
    """Every failure is `{"detail": "..."}`."""
    if isinstance(error, FracasError):
        return Response({"detail": str(error)}, status_code=507 if isinstance(error, StoreError) else 400)
    if isinstance(error, RecursionError | UnicodeError):
        return Response({"detail": "The request is not UTF-8, or nests too deeply."}, status_code=400)
    if isinstance(error, HTTPException):
        causes = [
            f"{one.get('key')}: {one.get('message')}" for one in error.extra or () if isinstance(one, dict)
        ]
        return Response({"detail": "; ".join(causes) or error.detail}, status_code=error.status_code)
    structlog.get_logger().error("request failed", path=request.url.path, exc_info=error)
    return Response({"detail": "The server failed; its log says why."}, status_code=500)


def create_app(server: Server) -> Litestar:
    async def provide_server() -> Server:
        return server

    async def provide_caller(request: Request[Any, Any, Any]) -> Caller:
        return caller_of(request)

    return Litestar(
        ROUTERS,
        state=State({"server": server}),
        dependencies={"server": Provide(provide_server), "caller": Provide(provide_caller)},
        exception_handlers={Exception: _explain},
        request_max_body_size=LARGEST_REQUEST,
        response_headers=[ResponseHeader(name=name, value=value) for name, value in _HEADERS.items()],
        logging_config=None,
        openapi_config=OpenAPIConfig(
            title="Fracas",
            version=version("fracas"),
            path="/api",
            use_handler_docstrings=True,
            render_plugins=[JsonRenderPlugin()],  # The others load their pages from other hosts.
            components=Components(security_schemes={"token": SecurityScheme(type="http", scheme="bearer")}),
            security=[{}, {"token": []}],
        ),
    )


@contextlib.asynccontextmanager
async def serve_http(
    server: Server, sockets: list[socket.socket], tls: ssl.SSLContext | None
) -> AsyncIterator[None]:
    config = uvicorn.Config(
        create_app(server),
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
