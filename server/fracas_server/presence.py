"""Who is connected, as everyone may see it."""

import asyncio
from typing import Literal

from msgspec import Struct

from fracas_server.arena import Arena
from fracas_server.news import Item, News
from fracas_server.session import Pool

_GATHER_SECONDS = 0.5


class BotStatus(Struct):
    name: str
    connected: bool = False
    house: bool = False
    games: list[str] = []
    seats: int = 0
    playing: int = 0
    round_trip_ms: float | None = None  # The network's share.
    latency_ms: float | None = None  # From a tick to its answer, lately.
    access: Literal["token", "revoked"] | None = None  # Shown to the organiser, for a name that is taken.


def _status(pool: Pool) -> BotStatus:
    sessions = pool.sessions
    return BotStatus(
        pool.name,
        any(session.connection for session in sessions),
        pool.house,
        sorted({game for session in sessions for game in session.games}),
        sum(session.capacity for session in sessions),
        sum(len(session.seats) for session in sessions),
        round(1000 * max(session.round_trip for session in sessions), 2),
        round(1000 * max(session.reply_seconds for session in sessions), 2) or None,
    )


def connected_bots(arena: Arena) -> list[BotStatus]:
    return [_status(pool) for pool in arena.guests.values() if pool.sessions]


async def announce_presence(arena: Arena, news: News) -> None:
    """Publishes the lobby whenever a name comes or goes."""
    changed = asyncio.Event()
    known: set[str] = set()
    arena.watchers.append(
        lambda pool: changed.set() if (pool.key in known) != (pool.key in arena.guests) else None
    )
    while True:
        known = set(arena.guests)
        bots = [{"name": pool.name, "house": pool.house} for pool in arena.guests.values()]
        news.publish(Item(("lobby",), {"bots": bots}, retain=True))
        await changed.wait()
        await asyncio.sleep(_GATHER_SECONDS)
        changed.clear()
