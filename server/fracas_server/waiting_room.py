"""Holds matches back until all their bots have room."""

import asyncio
import time
from collections import deque
from typing import NamedTuple

from fracas_server.specs import MatchSpec
from fracas_server.supplies import Claim, Supply

MOST_LIVE = 4096
LIVE_BYTES = 128 * 1024 * 1024
_LOOKS_AT_ONCE = 64  # In one turn of the event loop, which the ticks of other matches share.
_PATIENCE_STEP = 0.5


class Waiting(NamedTuple):
    spec: MatchSpec
    supplies: list[Supply]  # One for each seat.
    state_bytes: int
    since: float
    admitted: "asyncio.Future[None]"
    claims: "list[asyncio.Future[Claim]]"


class _Need(NamedTuple):
    """Matches with the same need wait in one line, and only the first of them is looked at."""

    supply: Supply
    seats: int
    game: str
    patience: float | None

    def is_met(self, waiting: Waiting) -> bool:
        return self.supply.has_room(waiting.spec, self.seats, waiting.since)


class WaitingRoom:
    """A match takes all its seats in one go, so two can never hold what the other needs.

    Each waits on one thing that it lacks. A look then costs as much as there are bots, not matches.
    """

    def __init__(self) -> None:
        self._lines: dict[_Need | None, deque[Waiting]] = {}  # None is for those not yet looked at.
        self._live = self._live_bytes = 0
        self._next_look: asyncio.Handle | None = None
        self._look_is_soon = False

    def enter(self, spec: MatchSpec, supplies: list[Supply], state_bytes: int) -> Waiting:
        """Await its `admitted`, and then its `claims`. Come what may, it must `leave`."""
        waiting = Waiting(spec, supplies, state_bytes, time.monotonic(), asyncio.Future(), [])
        self._lines.setdefault(None, deque()).append(waiting)
        self.look_soon()
        return waiting

    def leave(self, waiting: Waiting) -> None:
        waiting.admitted.cancel()
        for supply, claiming in zip(waiting.supplies, waiting.claims, strict=False):
            claiming.cancel()
            claim = claiming.result() if claiming.done() and not claiming.cancelled() else None
            if claim and claim.seat.session:
                claim.seat.session.release(claim.seat)
            supply.release(claim)
        if waiting.claims:
            self._live -= 1
            self._live_bytes -= waiting.state_bytes
        self.look_soon()

    def look_soon(self) -> None:
        if self._lines and not self._look_is_soon:
            if self._next_look:
                self._next_look.cancel()
            self._look_is_soon = True
            self._next_look = asyncio.get_running_loop().call_soon(self._look)

    def _look(self) -> None:
        self._look_is_soon, looks = False, 0
        for need in sorted(self._lines, key=lambda need: need is None):  # Newcomers last.
            line = self._lines[need]
            while line and (line[0].admitted.done() or self._may_move(need, line[0])):
                if looks == _LOOKS_AT_ONCE:
                    return self.look_soon()
                looks += 1
                self._move_on(line.popleft())
            if not line:
                del self._lines[need]
        if any(need and need.patience is not None for need in self._lines):
            self._next_look = asyncio.get_running_loop().call_later(_PATIENCE_STEP, self._look)
        return None

    def _may_move(self, need: _Need | None, waiting: Waiting) -> bool:
        full = self._live >= MOST_LIVE or self._live_bytes >= LIVE_BYTES
        return not full and (need is None or need.is_met(waiting))

    def _move_on(self, waiting: Waiting) -> None:
        """Into play, or into the line for the next thing that it lacks."""
        if waiting.admitted.done():  # Cancelled.
            return
        spec = waiting.spec
        for supply in waiting.supplies:
            need = _Need(supply, waiting.supplies.count(supply), spec.game, spec.patience)
            if not need.is_met(waiting):
                self._lines.setdefault(need, deque()).append(waiting)
                return
        waiting.claims.extend(
            asyncio.ensure_future(supply.claim(spec.game, waiting.supplies.count(supply)))
            for supply in waiting.supplies
        )
        waiting.admitted.set_result(None)
        self._live += 1
        self._live_bytes += waiting.state_bytes
