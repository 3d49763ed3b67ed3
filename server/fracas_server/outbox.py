"""Has every stored result of an event reach the broker, even if its server was killed before sending it."""

import asyncio
import contextlib
import functools

from fracas_server.mqtt import MOST_QUEUED, Publisher
from fracas_server.news import Item, News
from fracas_server.store import events as store
from fracas_server.store.database import StoreError
from fracas_server.tournaments.catalogue import Catalogue

REST_SECONDS = 0.5  # What was sent within this long of a kill is sent again.


class Outbox:
    """Notes in the store how far the publisher has got. Make it before any match is played."""

    def __init__(self, catalogue: Catalogue, publisher: Publisher, news: News) -> None:
        self._database, self._publisher = catalogue.database, publisher
        self._stirred = asyncio.Event()
        self._stirred.set()
        store.begin_announcing(self._database)
        for item in catalogue.as_news(store.load_unannounced(self._database, MOST_QUEUED)):
            publisher.offer(item)
        news.listeners.append(self._hear)

    def _hear(self, item: Item) -> None:
        if not item.retain:
            self._stirred.set()

    async def run(self) -> None:
        while True:
            await self._stirred.wait()
            self._stirred.clear()
            # The store's jobs end in order, so all of these are being offered by the time that we know.
            newest = await self._database.in_background(store.newest_result)
            await self._publisher.caught_up.wait()
            with contextlib.suppress(StoreError):  # Then more would be sent twice.
                await self._database.in_background(functools.partial(store.mark_announced, newest=newest))
            await asyncio.sleep(REST_SECONDS)
