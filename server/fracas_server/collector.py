"""Collects garbage in small steps, since every tick waits while that goes on.

Python starts a collection by how much the number of objects has grown. While matches come and go at one
rate it hardly grows, so all that belongs to thousands of waiting matches is then looked through at once.
"""

import asyncio
import contextlib
import gc
import time
from collections.abc import Iterator

BUSY_STEP, IDLE_STEP = 0.1, 2.0
FULL_SECONDS, LONGEST_FULL_SECONDS = 30.0, 600.0
_FEW_TASKS = 256  # With no more, a full collection takes a few milliseconds.
_BUSY_SHARE = 0.02  # Of a core.
_YOUNG_OBJECTS, _NEVER = 3000, 2**30


@contextlib.contextmanager
def collecting_in_steps() -> Iterator[None]:
    """Enter it once start-up is over: what exists by then is never looked through again."""
    usual = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, 0, _NEVER)
    collecting = asyncio.create_task(_collect())
    try:
        yield
    finally:
        collecting.cancel()
        gc.set_threshold(*usual)
        gc.unfreeze()


async def _collect() -> None:
    step, looked_at = BUSY_STEP, time.monotonic()
    full_at = looked_at
    while True:
        worked = time.process_time()
        await asyncio.sleep(step)
        step = BUSY_STEP if time.process_time() - worked > _BUSY_SHARE * step else IDLE_STEP
        gc.collect(1)
        if (now := time.monotonic()) > looked_at + FULL_SECONDS:
            looked_at = now
            if len(asyncio.all_tasks()) <= _FEW_TASKS or now > full_at + LONGEST_FULL_SECONDS:
                full_at = now
                gc.collect()
