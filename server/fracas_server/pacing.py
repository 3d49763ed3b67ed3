"""Holds matches back to a number of ticks a second."""

import numpy as np

from fracas_games.batch import Batch
from fracas_games.lockstep import PLAYING, STARTING
from fracas_jit import Records

TIMER_STEP = 0.001  # The event loop's timers are good to this, early or late.
_GOLDEN_RATIO = (5**0.5 - 1) / 2  # Its multiples spread evenly, however many there are.


class Pacer:
    """Each slot keeps a beat of its own, so that many matches are never due at the same moment."""

    def __init__(self, batch: Batch, pace: float) -> None:
        self._batch, self._period = batch, 1 / pace
        self._due = np.zeros(0)
        self.released: list[float] = []  # When each tick of the last release was due, but for first ticks.

    def _ready(self) -> Records:
        matches = self._batch.matches
        if len(self._due) < len(matches):
            beats = np.arange(len(self._due), len(matches)) * _GOLDEN_RATIO % 1 * self._period
            self._due = np.concatenate([self._due, beats])
        phase = matches["phase"]
        return (matches["waiting"] == 0) & ((phase == PLAYING) | (phase == STARTING))

    def release(self, now: float) -> Records:
        """Marks the matches that may move now, and books their next tick."""
        allowed = self._ready() & (self._due <= now + TIMER_STEP / 2)
        due, matches = self._due[allowed], self._batch.matches[allowed]
        self.released = due[(matches["tick"] > 0) | (matches["phase"] == PLAYING)].tolist()
        # One that has fallen behind drops the beats that it missed, instead of rushing to catch up.
        self._due[allowed] = due + (np.maximum(now - due, 0) // self._period + 1) * self._period
        return allowed

    def next_release(self) -> float | None:
        ready = self._ready()  # First, as it may lengthen `_due`.
        waiting = self._due[ready]
        return float(waiting.min()) if len(waiting) else None
