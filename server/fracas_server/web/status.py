"""Health, metrics, and how to join."""

from litestar import Response, Router, get
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from fracas_protocol.declaration import declarations
from fracas_server.entries import builtin_bots
from fracas_server.server import Server
from fracas_server.web.auth import Caller


class About(Struct):
    address: str  # For bots.
    needs_token: bool
    games: dict[str, list[str]]  # With their built-in bots.
    organiser: bool  # Who the caller is.
    owner_of: str | None
    join_code: str | None  # For the organiser alone.
    entries: list[str]  # Likewise: the names in the server's folder of entries.


@get("/api/health")
async def health() -> dict[str, str]:
    """Answers once the server is ready for bots."""
    return {"status": "ok"}


@get("/api/about")
async def about(server: Server, caller: Caller) -> About:
    """How to join, and who the caller is."""
    return About(
        server.public_address,
        not server.door.open_to_all,
        {game: list(builtin_bots(game)) for game in declarations()},
        caller.organiser,
        caller.bot,
        server.door.join_code.code if caller.organiser else None,
        server.entry_names() if caller.organiser else [],
    )


@get("/metrics", media_type="text/plain")
async def metrics(server: Server) -> Response[bytes]:
    """For Prometheus."""
    return Response(generate_latest(server.metrics), headers={"Content-Type": CONTENT_TYPE_LATEST})


router = Router("/", route_handlers=[health, about, metrics])
