"""Holds matches back to a number of ticks a second."""

import numpy as np

from fracas_games.batch import Batch, grown
from fracas_games.lockstep import PLAYING, STARTING
from fracas_jit import Records

_TIMER_STEP = 0.0005  # The event loop's timers are good to a millisecond, early or late.


class Pacer:
    def __init__(self, batch: Batch, pace: float) -> None:
        self._batch, self._period = batch, 1 / pace
        self._due = np.zeros(0)
        # When each tick of the last release was due, but for matches just begun.
        self.released: list[float] = []

    def _ready(self) -> Records:
        matches = self._batch.matches
        if len(self._due) < len(matches):
            self._due = grown(self._due, len(matches))
        phase = matches["phase"]
        return (matches["waiting"] == 0) & ((phase == PLAYING) | (phase == STARTING))

    def release(self, now: float) -> Records:
        """Marks the matches that may move now, and books their next tick."""
        allowed = self._ready() & (self._due <= now + _TIMER_STEP)
        due = self._due[allowed]
        self.released = due[self._batch.matches["tick"][allowed] > 0].tolist()
        # One that has fallen a whole tick behind starts afresh, instead of rushing to catch up.
        self._due[allowed] = np.where(now - due < self._period, due, now) + self._period
        return allowed

    def next_release(self) -> float | None:
        ready = self._ready()  # First, as it may lengthen `_due`.
        waiting = self._due[ready]
        return float(waiting.min()) if len(waiting) else None
