"""Serves HTTP on the arena's own event loop."""

import contextlib
from collections.abc import AsyncIterator

import uvicorn
from litestar import Litestar, get

from fracas_protocol.address import Address
from fracas_server.listening import listening_sockets


@get("/api/health")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@contextlib.asynccontextmanager
async def serve_http(address: Address) -> AsyncIterator[Address]:
    sockets = listening_sockets(address)
    config = uvicorn.Config(Litestar([health]), lifespan="off", log_level="warning", date_header=False)
    config.load()
    # Not `Server.serve`, which takes over the signals and wakes ten times a second.
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    await server.startup(sockets)
    try:
        yield Address(address.host, sockets[0].getsockname()[1])
    finally:
        await server.shutdown(sockets)
