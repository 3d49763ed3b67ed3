import asyncio

import pytest

from fracas_server.vigil import QUICK_TICK, Vigil
from support import until


@pytest.mark.parametrize(("gap", "watches"), [(QUICK_TICK / 2, True), (QUICK_TICK * 2, False)])
async def test_it_watches_only_after_a_quick_tick_and_then_lets_the_loop_sleep(gap, watches):
    vigil = Vigil()
    vigil.keep(1.0)
    vigil.keep(1.0 + gap)
    assert bool(vigil._until) == watches
    await asyncio.sleep(0)
    await until(lambda: not vigil._until)
