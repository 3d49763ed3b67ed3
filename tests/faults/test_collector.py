"""Garbage is collected without ever looking through thousands of waiting matches at once."""

import asyncio
import gc
import weakref

from fracas_server import collector
from support import until


class Cycle:
    def __init__(self):
        self.itself = self


async def test_old_garbage_waits_while_many_tasks_are_in_hand_but_not_for_ever(monkeypatch):
    for name in ("BUSY_STEP", "IDLE_STEP", "FULL_SECONDS"):
        monkeypatch.setattr(collector, name, 0.001)
    usual, release = gc.get_threshold(), asyncio.Event()

    async def steps():
        young = weakref.ref(Cycle())
        await until(lambda: not young())

    with collector.collecting_in_steps():
        waiting = [asyncio.create_task(release.wait()) for _ in range(1000)]
        for lets_go in (lambda: monkeypatch.setattr(collector, "LONGEST_FULL_SECONDS", 0), release.set):
            monkeypatch.setattr(collector, "LONGEST_FULL_SECONDS", 600)
            cycle = Cycle()
            await steps()
            old = weakref.ref(cycle)
            del cycle
            await steps()
            assert old()
            lets_go()
            await until(lambda old=old: not old())
        await asyncio.wait(waiting)
    assert gc.get_threshold() == usual
