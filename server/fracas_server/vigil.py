"""Keeps the event loop from sleeping while a lone match's answers are microseconds away."""

import asyncio
import time

QUICK_TICK = 200e-6
WATCH = 100e-6


class Vigil:
    """Waking a core takes a sixth of such a tick. With slow, remote or paced bots this does nothing."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._last_tick = self._until = 0.0

    def keep(self, now: float) -> None:
        """Call on each tick, when its views have been sent."""
        quick, self._last_tick = now - self._last_tick < QUICK_TICK, now
        if quick:
            if not self._until:
                self._loop.call_soon(self._look)
            self._until = time.monotonic() + WATCH

    def _look(self) -> None:
        if time.monotonic() < self._until:
            self._loop.call_soon(self._look)  # The loop polls its sockets in between, without waiting.
        else:
            self._until = 0.0
