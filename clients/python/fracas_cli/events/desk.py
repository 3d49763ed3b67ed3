"""Reaches events in the same way, whether they are in a folder or on a server."""

import contextlib
import functools
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import TypeVar

from fracas_cli.api import Api
from fracas_cli.events.remote import RemoteDirector
from fracas_protocol.errors import FracasError, unknown
from fracas_server.news import News
from fracas_server.running import run
from fracas_server.store.database import open_database
from fracas_server.tournaments.director import Director
from fracas_server.tournaments.views import LONGEST_PAGE, WIDEST_TABLE, Page, PairRecord, PublicMatch, Summary

T = TypeVar("T")
Desk = Director | RemoteDirector


@contextlib.contextmanager
def open_folder(data: Path, only_reading: bool = False) -> Iterator[Director]:
    with open_database(data, only_reading) as database:
        yield Director(database, None, News(), lambda game: [])


@contextlib.contextmanager
def open_desk(data: Path, server: str | None, token: str | None, only_reading: bool = True) -> Iterator[Desk]:
    if server:
        yield RemoteDirector(Api(server, token, data))
    elif not (data / "fracas.db").is_file():
        raise FracasError(
            f"{data} holds no events. Name another folder with --data, or a server with --server."
        )
    else:
        with open_folder(data, only_reading) as director:
            yield director


def ask(desk: Desk, name: str, question: Callable[[int], Awaitable[T]]) -> T:
    """About the event of that number, or else the latest of that name."""

    async def find_and_ask() -> T:
        events, wanted = await all_events(desk), " ".join(name.split()).casefold()
        for event in sorted(events, key=lambda event: str(event.id) != wanted):
            if wanted in (str(event.id), event.name.casefold()):
                return await question(event.id)
        raise unknown("event", name, {event.name for event in events})

    return run(find_and_ask())


async def _every(read: Callable[[int, int], Awaitable[Page[T]]]) -> list[T]:
    items: list[T] = []
    while True:
        page = await read(len(items), LONGEST_PAGE)
        items += page.items
        if len(items) >= page.total or not page.items:
            return items


async def all_events(desk: Desk) -> list[Summary]:
    return await _every(desk.events)


async def all_matches(
    desk: Desk, event: int, bot: str | None = None, rival: str | None = None
) -> list[PublicMatch]:
    matches = await _every(functools.partial(desk.matches, event, bot, rival))
    return list({match.id: match for match in matches}.values())  # Pages shift while results come in.


async def all_pairs(desk: Desk, event: int) -> list[PairRecord]:
    """Each pair that has met, from both sides."""
    starts = range(0, (await desk.cross_table(event, 0, 0, 1)).entrants, WIDEST_TABLE)
    blocks = [await desk.cross_table(event, row, column, WIDEST_TABLE) for row in starts for column in starts]
    return [
        PairRecord(row.name, cell.rival, cell.wins, cell.draws, cell.losses)
        for block in blocks
        for row in block.rows
        for cell in filter(None, row.cells)
    ]
