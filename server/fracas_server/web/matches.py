"""Single matches that the organiser starts."""

import asyncio
import secrets
from typing import Annotated, Any

from litestar import Router, delete, get, post
from litestar.exceptions import NotFoundException
from litestar.params import Parameter
from msgspec import Meta, Struct

from fracas_games.game import find_game
from fracas_protocol.errors import FracasError
from fracas_server.server import Server
from fracas_server.specs import MatchResult, MatchSpec, Rounds, Seed, Timing, fresh_seed
from fracas_server.web.auth import organiser_only

MOST_AT_ONCE = 1024
PATIENCE_SECONDS = 60.0


class MatchRequest(Struct, forbid_unknown_fields=True):
    game: str
    bots: Annotated[list[str], Meta(min_length=1, max_length=1000)]
    rounds: Rounds | None = None
    seed: Seed | None = None
    rules: dict[str, Any] = {}
    timing: Timing = Timing()


class Progress(Struct):
    id: str
    result: MatchResult | None = None  # None until it is over.


@post("/")
async def start_match(server: Server, data: MatchRequest) -> Progress:
    """Bots are built-ins, `@name`s that are connected, and the server's own entries."""
    game = find_game(data.game)
    game.make_rules(data.rules)
    entries = await server.resolve(data.bots, game.name)
    game.check_match(data.rules, len(entries))
    for entry in entries:
        if entry.remote and not server.host.arena.pool_for(entry):
            raise FracasError(f"@{entry.name} is not connected.")
    if len(server.friendlies.started) >= MOST_AT_ONCE:
        raise FracasError(
            f"{MOST_AT_ONCE} single matches are under way already. An event can hold any number."
        )
    seed, rounds = fresh_seed() if data.seed is None else data.seed, data.rounds or game.default_rounds
    match_id = f"match-{secrets.token_hex(6)}"
    server.friendlies.start(
        MatchSpec(match_id, game.name, entries, rounds, seed, data.rules, data.timing, PATIENCE_SECONDS)
    )
    return Progress(match_id)


@get("/{match_id:str}")
async def match_progress(
    server: Server, match_id: str, wait: Annotated[float, Parameter(ge=0, le=60)] = 0
) -> Progress:
    """Waits up to `wait` seconds for the match to end."""
    if task := server.friendlies.started.get(match_id):
        await asyncio.wait([task], timeout=wait)
        if not task.done():
            return Progress(match_id)
    result = server.friendlies.result(match_id)
    if result is None:
        raise NotFoundException("There is no such match. It may have been stopped.")
    return Progress(match_id, result)


@delete("/{match_id:str}")
async def stop_match(server: Server, match_id: str) -> None:
    if match_id not in server.friendlies.started:
        raise NotFoundException("No such match is under way.")
    server.friendlies.started[match_id].cancel()


router = Router(
    "/api/matches", route_handlers=[start_match, match_progress, stop_match], guards=[organiser_only]
)
