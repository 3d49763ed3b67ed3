"""Keeps the web's work from crowding out ticks, with which it shares the event loop."""

import asyncio
import functools
from typing import Literal

Queue = Literal["requests", "spectators", "reading"]


@functools.lru_cache(16)
def _lock(loop: asyncio.AbstractEventLoop, queue: Queue) -> asyncio.Lock:
    return asyncio.Lock()


async def take_turn(queue: Queue = "reading") -> None:
    """Call before each millisecond of work.

    However many tasks wait in a queue, the loop runs only one of them between two looks at its sockets.
    """
    async with _lock(asyncio.get_running_loop(), queue):
        await asyncio.sleep(0)
