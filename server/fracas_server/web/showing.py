"""One replay as spectators get it: windows of frames, an outline for the timeline, and a live feed.

All three are little-endian 32-bit integers. `docs/viewer.md` gives their layout.
"""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator

import numpy as np

from fracas_games.film import FIRST_SEAT, MARKS, ROUND
from fracas_jit import Records
from fracas_server.replays.recorder import Recorder
from fracas_server.replays.replay import Replay, can_join, joined
from fracas_server.web.turns import take_turn

WINDOW_WORDS = 64 * 1024  # A window is cut short once it has this many.
ROUND_STARTS = -1  # In an outline, in the place of marks.
OUTLINE_BLOCKS = 128  # Read for one request, so that a long timeline fills in as it comes.
FEED_SECONDS = 0.25
_FEED_ROWS, _FEED_WORDS = 64, 24 * 1024  # More than this at once, and spectators fetch what they want.


class Showing:
    """With a `recorder` if the match was under way when it was opened. All spectators share one."""

    def __init__(self, replay: Replay, recorder: Recorder | None = None, pace: float = 0) -> None:
        self.replay, self.recorder, self.pace = replay, recorder, pace
        self._outline: list[Records] = [np.zeros((0, 2), "<i4")]
        self._outlined, self._outlined_round = 0, -1
        self._pieces: deque[bytes] = deque(maxlen=4)
        self._pieces_made, self._fed_rows, self._fed_at, self._fed_width = 0, len(replay), 0.0, 1

    @property
    def live(self) -> bool:
        return self.replay.unwritten is not None

    async def window(self, start: int, count: int) -> bytes:
        parts: list[Records] = []
        rows = words = 0
        while rows < count and words < WINDOW_WORDS and start + rows < len(self.replay):
            part = self._without_orders(next(self.replay.blocks(start + rows))[: count - rows])
            if not can_join([*parts, part]):
                break
            parts.append(part)
            rows, words = rows + len(part), words + part.size
            await take_turn()
        return self._encode(start, parts)

    def _without_orders(self, rows: Records) -> Records:
        return np.hstack([rows[:, :FIRST_SEAT], rows[:, self.replay.header.frame_start :]])

    def _encode(self, start: int, parts: list[Records]) -> bytes:
        rows = joined(parts) if parts else np.zeros((0, 0))
        head = np.array([len(self.replay), start, *rows.shape], "<i4")
        return head.tobytes() + rows.astype("<i4", copy=False).tobytes()

    async def outline(self, start: int) -> bytes:
        """How many rows it covers, and then (row, marks) for each row from `start` that has any."""
        for _ in range(OUTLINE_BLOCKS if start >= self._outlined else 0):
            await take_turn()
            if self._outlined >= len(self.replay):
                break
            self._outline_block(next(self.replay.blocks(self._outlined)))
        self._outline = [pairs := np.concatenate(self._outline)]
        # A match that has just ended is opened anew, and the spectator then knows more than we do.
        covered = max(self._outlined, min(start, len(self.replay)))
        return np.array([covered], "<i4").tobytes() + pairs[pairs[:, 0] >= start].tobytes()

    def _outline_block(self, rows: Records) -> None:
        starts = np.flatnonzero(np.diff(rows[:, ROUND], prepend=self._outlined_round))
        marked = np.flatnonzero(rows[:, MARKS] > 0)
        for found, marks in ((starts, np.full(len(starts), ROUND_STARTS)), (marked, rows[marked, MARKS])):
            self._outline.append(np.column_stack([self._outlined + found, marks]).astype("<i4"))
        self._outlined, self._outlined_round = self._outlined + len(rows), int(rows[-1, ROUND])

    async def feed(self) -> AsyncIterator[bytes]:
        """Windows of the newest rows, until the match ends. A spectator who stalls just misses some."""
        sent = self._pieces_made
        yield self._encode(0, [])
        while self.live:
            await asyncio.sleep(FEED_SECONDS)
            await take_turn("spectators")
            self._make_piece()
            fresh, sent = self._pieces_made - sent, self._pieces_made
            if fresh:
                yield b"".join(list(self._pieces)[-fresh:])
        yield self._encode(0, [])

    def _make_piece(self) -> None:
        fresh, now = len(self.replay) - self._fed_rows, time.monotonic()
        if self.live and fresh > 0 and now - self._fed_at >= FEED_SECONDS / 2:
            few = fresh <= min(_FEED_ROWS, _FEED_WORDS // self._fed_width)
            parts = list(map(self._without_orders, self.replay.blocks(self._fed_rows))) if few else []
            self._pieces.append(self._encode(self._fed_rows, parts))
            self._pieces_made += 1
            self._fed_rows, self._fed_at = self._fed_rows + fresh, now
            self._fed_width = parts[-1].shape[1] if parts else self._fed_width
