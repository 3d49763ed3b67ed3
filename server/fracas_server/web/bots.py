"""Lists bots, and lets the organiser manage them. Names go in bodies, since they may hold any character."""

from typing import Any

from litestar import Request, Router, get, post
from msgspec import Struct

from fracas_protocol.errors import unknown
from fracas_server.access.roster import read_roster
from fracas_server.names import clean_name
from fracas_server.presence import BotStatus, connected_bots
from fracas_server.server import Server
from fracas_server.web.auth import Caller, organiser_only
from fracas_server.web.document import BODY


class Named(Struct):
    name: str


class Issued(Struct):
    name: str
    token: str | None  # None for a name that had one already, and keeps it.


@get("/bots")
async def list_bots(server: Server, caller: Caller) -> list[BotStatus]:
    """Who is connected. The organiser also sees the names that are not."""
    bots = {bot.name.casefold(): bot for bot in connected_bots(server.host.arena)}
    if caller.organiser:
        for key, known in server.door.registry.bots.items():
            bots.setdefault(key, BotStatus(known.name)).access = "token" if known.token_hash else "revoked"
    return [bots[key] for key in sorted(bots)]


@post("/bots/roster", guards=[organiser_only], status_code=200, opt={BODY: "text/csv"})
async def import_roster(server: Server, request: Request[Any, Any, Any]) -> list[Issued]:
    """The body is a CSV file with a `name` column. Gives a personal code for each new name."""
    return _enrol(server, read_roster(await request.body()))


def _enrol(server: Server, given: list[str]) -> list[Issued]:
    names = list(map(server.door.guest_name, given))
    tokens = server.door.registry.issue(name for name in names if not server.door.registry.find(name))
    for name in tokens:
        if name.casefold() in server.host.arena.guests:
            server.kick(name, "The organiser has given this name to someone.")
    return [Issued(name, tokens.get(name)) for name in names]


@post("/bots/reissue", guards=[organiser_only], status_code=200)
async def reissue(server: Server, data: Named) -> Issued:
    """Gives a name a new token. The old one stops working."""
    name = server.door.registry.require(data.name).name
    token = server.door.registry.issue([name])[name]
    server.kick(name, "The organiser has issued a new token for this name.")
    return Issued(name, token)


@post("/bots/add", guards=[organiser_only], status_code=200)
async def add(server: Server, data: Named) -> Issued:
    """Gives a personal code for one new name."""
    return _enrol(server, [clean_name(data.name)])[0]


@post("/bots/revoke", guards=[organiser_only], status_code=200)
async def revoke(server: Server, data: Named) -> Named:
    """Disconnects a bot, and keeps its name out until it is reissued."""
    pool = server.host.arena.guests.get(data.name.casefold())
    name = pool.name if pool else server.door.registry.require(data.name).name
    server.door.registry.revoke(name)
    server.kick(name, f"The organiser has revoked the name {name}.")
    return Named(name)


@post("/bots/kick", guards=[organiser_only], status_code=200)
async def kick(server: Server, data: Named) -> Named:
    """Disconnects a bot, which forfeits its matches. It may join again."""
    if not server.kick(data.name, "The organiser has disconnected this bot."):
        raise unknown("connected bot", data.name, [pool.name for pool in server.host.arena.guests.values()])
    return data


@post("/join-code", guards=[organiser_only], status_code=200)
async def renew_join_code(server: Server) -> dict[str, str]:
    """Replaces the join code. Names already claimed keep their tokens."""
    server.door.join_code.renew()
    return {"join_code": server.door.join_code.code}


router = Router(
    "/api", route_handlers=[list_bots, import_roster, add, reissue, revoke, kick, renew_join_code]
)
