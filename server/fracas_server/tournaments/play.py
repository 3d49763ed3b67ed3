"""Plays a schedule of matches."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Iterable

from fracas_server.specs import MatchResult, MatchSpec, Runner

WINDOW = 8192  # Matches handed out ahead of the oldest unfinished one.


async def results_in_order(runner: Runner, specs: Iterable[MatchSpec]) -> AsyncGenerator[MatchResult, None]:
    """Close it, with `contextlib.aclosing`, to abandon the matches under way."""
    playing: deque[asyncio.Task[MatchResult]] = deque()
    try:
        for spec in specs:
            playing.append(asyncio.create_task(runner.play(spec)))
            if len(playing) >= WINDOW:
                yield await playing.popleft()
        while playing:
            yield await playing.popleft()
    finally:
        for task in playing:
            task.cancel()
        await asyncio.gather(*playing, return_exceptions=True)
