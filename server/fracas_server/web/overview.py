"""What is going on, in one answer for pages that keep asking. All of it is public."""

import asyncio
import heapq
import itertools
import time
from typing import Annotated

import msgspec
from litestar import Response, Router, get
from litestar.datastructures import State
from litestar.params import Parameter
from msgspec import Struct

from fracas_protocol.messages import MAX_NAME_LENGTH, Outcome
from fracas_server.match import Match
from fracas_server.server import Server
from fracas_server.specs import MatchResult
from fracas_server.tournaments.views import PublicMatch, Summary

MOST_BOTS, MOST_MATCHES, MOST_EVENTS = 200, 12, 20
FRESH_SECONDS = 1.0


class Guest(Struct):
    name: str
    house: bool
    playing: bool


class Playing(Struct):
    id: str
    game: str
    players: list[str]
    round: int
    rounds: int
    ranked: bool  # Then only the organiser may watch.
    pace: float


class Placed(Struct):
    name: str
    rank: int
    score: float
    outcome: Outcome


class Played(Struct):
    id: str
    game: str
    ended: float
    players: list[Placed]
    withheld: bool


class Overview(Struct):
    bots: list[Guest]
    bots_total: int
    playing: list[Playing]  # Paced ones first, since they can be followed.
    playing_total: int
    recent: list[Played]
    events: list[Summary]


def _playing(match: Match) -> Playing:
    spec = match.spec
    return Playing(
        spec.id, spec.game, match.names, match.rounds_played, spec.rounds, spec.ranked, spec.timing.pace
    )


def _played(result: MatchResult | PublicMatch) -> Played:
    players = [Placed(one.name, one.rank, one.score, one.outcome) for one in result.players]
    return Played(result.id, result.game, result.started + result.seconds, players, result.seed is None)


async def _survey(server: Server, bot: str | None, event: int | None) -> bytes:
    arena, director = server.host.arena, server.director
    recent = list(map(_played, await director.recent(event, MOST_MATCHES))) if bot is None else []
    if event is None:
        results = reversed(server.friendlies.recent.values())
        own = (one for one in results if bot is None or any(player.name == bot for player in one.players))
        recent += map(_played, itertools.islice(own, MOST_MATCHES))
    live = [
        match
        for match in arena.matches()
        if (bot is None or bot in match.names) and (event is None or match.spec.id.startswith(f"{event}-"))
    ]
    guests = [
        Guest(pool.name, pool.house, any(session.seats for session in pool.sessions))
        for pool in itertools.islice(arena.guests.values(), MOST_BOTS if bot is None and event is None else 0)
    ]
    overview = Overview(
        sorted(guests, key=lambda guest: (guest.house, guest.name.casefold())),
        len(arena.guests),
        list(map(_playing, heapq.nlargest(MOST_MATCHES, live, lambda match: match.spec.timing.pace > 0))),
        len(live),
        heapq.nlargest(MOST_MATCHES, recent, lambda played: played.ended),
        (await director.events(0, MOST_EVENTS, bot)).items,
    )
    return msgspec.json.encode(overview)


@get("/api/overview")
async def overview(
    server: Server,
    state: State,
    bot: Annotated[str | None, Parameter(max_length=2 * MAX_NAME_LENGTH)] = None,
    event: int | None = None,
) -> Response[Overview]:
    """Bots, matches under way, results and events: all, or one bot's or event's. Up to a second old."""
    if time.monotonic() > state.get("surveys_expire", 0):
        state.surveys, state.surveys_expire = {}, time.monotonic() + FRESH_SECONDS
    if (bot, event) not in state.surveys:
        state.surveys[bot, event] = asyncio.create_task(_survey(server, bot, event))
    return Response(await asyncio.shield(state.surveys[bot, event]))  # Bytes go as they are.


router = Router("/", route_handlers=[overview])
