"""Decides when a seat is late, and when it has been late once too often."""

import asyncio
import time
from typing import TYPE_CHECKING

import numpy as np

from fracas_protocol.messages import Error
from fracas_server.clocks import full_bank
from fracas_server.session import Seat

if TYPE_CHECKING:
    from fracas_server.table import Table

_MOST_OVERDUE_KEPT = 1000
_STALL_SECONDS = 0.02  # A timer that rings later than this shows that the server stood still.


class Deadlines:
    """One timer for a whole table, so that a prompt answer costs no timer at all."""

    def __init__(self, table: "Table") -> None:
        self._table, self._timing = table, table.timing
        self._deadline = table.timing.deadline_ms / 1000
        self._loop = asyncio.get_running_loop()
        self._set(time.monotonic() + self._deadline)

    def stop(self) -> None:
        self._timer.cancel()

    def _set(self, due: float) -> None:
        self._timer = self._loop.call_later(max(due - time.monotonic(), 0), self._ring, due)

    def _ring(self, due: float) -> None:
        # If it was the server that stalled, answers are waiting unread. Let the loop read them first.
        self._timer = self._loop.call_later(0.001, self._check, due, time.monotonic())

    def _refund(self, since: float, stall: float) -> None:
        """No seat pays for time in which the server, and perhaps its whole machine, stood still."""
        clocks = self._table.clocks
        charged = clocks["heard_at"] > since
        clocks["bank"][charged] = np.minimum(clocks["bank"][charged] + stall, full_bank(self._deadline))
        clocks["asked_at"][clocks["asked_at"] < since] += stall

    def _check(self, due: float, now: float) -> None:
        table = self._table
        if now - due > _STALL_SECONDS:
            self._refund(due, now - due - _STALL_SECONDS)
        owing = np.flatnonzero(table.batch.desk.seats["asked"])
        earliest = table.clocks["asked_at"][owing] + table.clocks["bank"][owing] + self._deadline
        next_check = earliest[earliest > now].min(initial=now + self._deadline)
        for place in owing[earliest <= now].tolist():
            seat = table.seats[place]
            limit = self._limit(seat)
            if limit <= now:
                self._miss(seat, now)
            else:
                next_check = min(next_check, limit)
        self._set(next_check)

    def _limit(self, seat: Seat) -> float:
        assert seat.session
        if not seat.session.connection:  # Its grace runs instead.
            return np.inf
        clock = self._table.clocks[seat.place]
        limit: float = clock["asked_at"] + clock["bank"] + seat.session.allowance(self._deadline)
        if seat.silent_since is not None and clock["heard_at"] <= seat.silent_since:
            return min(limit, seat.silent_since + self._timing.silence_seconds)
        return limit

    def _miss(self, seat: Seat, now: float) -> None:
        assert seat.session
        table, timing = self._table, self._timing
        clock, tick = table.clocks[seat.place], table.tick_of(seat)
        clock["bank"] = 0.0
        if seat.silent_since is None or clock["heard_at"] > seat.silent_since:
            seat.silent_since = float(max(clock["asked_at"], clock["heard_at"]))
        seat.missed += 1
        seat.overdue[tick] = float(clock["asked_at"])
        if len(seat.overdue) > _MOST_OVERDUE_KEPT:
            del seat.overdue[next(iter(seat.overdue))]
        if now - seat.silent_since >= timing.silence_seconds:
            self._forfeit(seat, tick, f"It answered no tick for {now - seat.silent_since:.1f} s.")
        elif timing.max_missed is not None and seat.missed > timing.max_missed:
            allowed = f"{timing.max_missed} may be missed, at a deadline of {timing.deadline_ms} ms"
            self._forfeit(seat, tick, f"It missed {seat.missed} ticks; {allowed}.")
        else:
            waited = 1000 * (now - clock["asked_at"])
            message = f"No order for tick {tick} after {waited:.0f} ms, so the match went on without it."
            seat.session.send([Error("late", message, seat.label, tick)])
            table.skip(seat)

    def _forfeit(self, seat: Seat, tick: int, reason: str) -> None:
        assert seat.session
        seat.session.send([Error("forfeit", f"This seat has forfeited. {reason}", seat.label, tick)])
        seat.forfeit("timed_out", reason)


def order_came_late(seat: Seat, tick: int, now: float) -> bool:
    """If the seat missed that tick, tell it how long its order took. Otherwise it is a mere repeat."""
    asked_at = seat.overdue.pop(tick, None)
    if asked_at is not None and seat.session and seat.match:
        seat.match.table.clocks["heard_at"][seat.place] = now
        latency = round(1000 * (now - asked_at), 1)
        message = f"The order for tick {tick} took {latency:.0f} ms, and was dropped."
        seat.session.send([Error("dropped", message, seat.label, tick, latency)])
    return asked_at is not None
