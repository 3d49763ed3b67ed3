"""A batch of matches on the network: it takes sessions' orders, moves matches on, and sends views."""

import asyncio
import functools
import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from fracas_games.batch import Batch, grown
from fracas_games.camera import Camera
from fracas_games.game import Game
from fracas_games.lockstep import EARLY, INVALID, STALE
from fracas_jit import Records, compile_function
from fracas_protocol.errors import FracasError
from fracas_protocol.layout import WORD_SIZE
from fracas_protocol.messages import Error, Ticks
from fracas_server import clocks
from fracas_server.deadlines import Deadlines, order_came_late
from fracas_server.match import Match
from fracas_server.pacing import TIMER_STEP, Pacer
from fracas_server.session import Seat, Session
from fracas_server.sorting import PackedSessions, compiled_sort
from fracas_server.specs import Timing
from fracas_server.vigil import Vigil
from fracas_server.wire import wire_of

_NOBODY = Seat()


@functools.cache
def prepare(game: Game, recording: bool = False) -> Callable[..., Any]:
    """Compile or load all that a game's tables run. The first time on a machine takes some seconds."""
    batch = Batch(game, game.make_rules({}), game.min_players)
    if recording:
        Camera(batch)
    compiled_sort()
    rows, places = np.zeros((1, 1), np.int64), np.zeros(1, np.int64)
    example = (batch.desk, np.zeros(1, clocks.CLOCK), rows, 0, places, rows, 0.0, 0.0, 0.0)
    return compile_function(clocks.accept, example, subject=f"the rules of {game.name}")


class Table:
    """The matches of one game that share their rules, number of players, timing and recording.

    On an ordinary tick, a packed seat is touched by compiled code only.
    """

    def __init__(
        self,
        game: Game,
        rules: Any,
        players: int,
        timing: Timing,
        recording: bool,
        on_empty: Callable[[], object],
    ) -> None:
        self._accept = prepare(game, recording)
        self.batch, self.wire, self.timing = Batch(game, rules, players), wire_of(game.declaration), timing
        self.camera = Camera(self.batch) if recording else None
        self.clocks: Records = np.zeros(0, clocks.CLOCK)
        self.seats: list[Seat] = []  # By place.
        self.matches: dict[int, Match] = {}  # By slot.
        self._packed = PackedSessions()
        self._troubles = np.zeros((1, 2), np.int64)
        self._deadline = timing.deadline_ms / 1000
        self._full_bank = clocks.full_bank(self._deadline)
        self._deadlines = Deadlines(self) if timing.deadline_ms else None
        self._pacer = Pacer(self.batch, timing.pace) if timing.pace else None
        self._pace_timer: asyncio.TimerHandle | None = None
        self._next_release = math.inf
        self._loop = asyncio.get_running_loop()
        self._awake = False
        self._on_empty = on_empty
        self.vigil: Vigil | None = None
        self.on_lateness: Callable[[float], None] | None = None

    def open(self, match: Match) -> None:
        batch = self.batch
        match.slot = batch.open(match.spec.seed, [seat.label for seat in match.seats])
        self.matches[match.slot] = match
        if len(self.seats) < batch.seats.size:
            self.seats += [_NOBODY] * (batch.seats.size - len(self.seats))
            self.clocks = grown(self.clocks, batch.seats.size)
            self._asked_at = self.clocks["asked_at"]
        for place, seat in enumerate(match.seats, match.slot * len(match.seats)):
            seat.match, seat.place, self.seats[place] = match, place, seat
            self.clocks[place] = (seat.session.number if seat.session else 0, 0.0, 0.0, self._full_bank)
            if seat.session:
                seat.session.sit(seat, self)
                if seat.session.packed:
                    self._packed.add(seat.session)
            if seat.outcome != "ok":
                batch.forfeit(place)
        self._wake()

    def close(self, match: Match) -> None:
        """After its seats have been released."""
        del self.matches[match.slot]
        self.batch.close(match.slot)
        if self.camera:
            self.camera.rewind(match.slot)
        for seat in match.seats:
            self.seats[seat.place], self.clocks["session"][seat.place] = _NOBODY, 0
            if seat.session and self not in seat.session.tables:
                self._packed.discard(seat.session)
        if not self.matches:
            if self._deadlines:
                self._deadlines.stop()
                self._deadlines = None  # It refers to us, which would keep our arrays until a collection.
            self._on_empty()

    def tick_of(self, seat: Seat) -> int:
        return int(self.batch.matches["tick"][seat.place // len(self.batch.seating)])

    def accept(self, session: Session, records: bytes) -> int:
        """Take order records, and count those that a tick had asked for."""
        rows = np.ndarray(
            (len(records) // self.wire.order_size, self.wire.order_size // WORD_SIZE), "i8", records
        )
        if len(rows) > len(self._troubles):
            self._troubles = np.zeros((2 * len(rows), 2), np.int64)
        now = time.monotonic()
        answers, troubled, complete, waited = self._accept(
            self.batch.desk,
            self.clocks,
            self._troubles,
            session.number,
            session.places,
            rows,
            now,
            session.allowance(self._deadline),
            self._full_bank,
        )
        wanted: int = answers
        if answers:
            session.reply_seconds += 0.1 * (waited / answers - session.reply_seconds)
        if troubled:
            for index, verdict in self._troubles[:troubled].tolist():
                label, tick = rows[index, :2].tolist()
                wanted += self._trouble(session.seats[label], tick, verdict, now)
        if complete and self._next_release > now + 2 * TIMER_STEP:  # Or else a turn is about to come.
            self._wake()
        return wanted

    def _trouble(self, seat: Seat, tick: int, verdict: int, now: float) -> bool:
        """Tells whether it was the answer to a tick that had been missed."""
        assert seat.session
        if verdict == STALE:
            return order_came_late(seat, tick, now)
        if verdict == EARLY:
            message = f"Tick {tick} has not come yet. Copy `tick` from the message that you answer."
            seat.session.send([Error("bad_tick", message, seat.label, tick)])
        else:
            self.refuse(seat, tick, self.wire.invalid_word(verdict - INVALID))
        return False

    def refuse(self, seat: Seat, tick: int, fault: str) -> None:
        assert seat.session
        seat.bad_orders += 1
        seat.first_bad_order = seat.first_bad_order or fault
        seat.session.send(
            [Error("bad_order", f"Bad order, which counts as empty: {fault}.", seat.label, tick)]
        )

    def skip(self, seat: Seat) -> None:
        self.batch.skip(seat.place)
        self._wake()

    def remove(self, seat: Seat) -> None:
        self.batch.forfeit(seat.place)
        self._wake()

    def remind(self, seat: Seat, away: float) -> None:
        """Send again the tick that a returning seat owes. Its clock stood still while it was away."""
        if seat.silent_since is not None:
            seat.silent_since += away
        if self.batch.desk.seats["asked"][seat.place]:
            self._asked_at[seat.place] = min(self._asked_at[seat.place] + away, time.monotonic())
            self._deliver(np.array([seat.place]))

    def _wake(self) -> None:
        """Move on once the loop has read all that has arrived, so that many matches share one call."""
        if not self._awake:
            self._awake = True
            self._loop.call_soon(self._turn)

    def _turn(self) -> None:
        self._awake = False
        try:
            self._move_on()
        except Exception as error:  # Such as a game's wrong index, for which bots would forfeit as silent.
            failure = FracasError(f"A tick of {self.batch.game.name} failed: {error!r}")
            failure.__cause__ = error
            for match in self.matches.values():
                if not match.result.done():
                    match.result.set_exception(failure)

    def _move_on(self) -> None:
        now = time.monotonic()
        news, ended, unattended = self.batch.advance(self._pacer.release(now) if self._pacer else None)
        if len(news):
            self._asked_at[news] = now
            self._deliver(news)
            if self.vigil:
                self.vigil.keep(now)
        if self.camera:
            for slot in self.camera.record().tolist():
                self.matches[slot].save_tape()
        if len(ended):
            for slot in ended.tolist():
                self._round_over(self.matches[slot])
        if self._pacer:
            if self.on_lateness:
                for due in self._pacer.released:
                    self.on_lateness(max(time.monotonic() - due, 0))
            self._await_pace(self._pacer.next_release())
        elif unattended:
            self._wake()

    def _round_over(self, match: Match) -> None:
        match.rounds_played += 1
        if match.rounds_played < match.spec.rounds:
            self.batch.next_round(match.slot)
            self._wake()
        else:
            match.finish()

    def _await_pace(self, release: float | None) -> None:
        if self._pace_timer:
            self._pace_timer.cancel()
        self._next_release = math.inf if release is None else release
        if release is not None:
            self._pace_timer = self._loop.call_later(max(release - time.monotonic(), 0), self._turn)

    def _deliver(self, places: Records) -> None:
        if not self._packed.by_number:
            return self._deliver_plain(places)
        for session, own in self._packed.piles(self.clocks, places):
            if session:
                views, lists = self.batch.observe_bytes(own)
                rows: dict[str, Any] = dict(zip(self.wire.list_names, lists, strict=True))
                session.send([Ticks(self.batch.game.name, views, rows)])  # type: ignore[arg-type]
            else:
                self._deliver_plain(own)

    def _deliver_plain(self, places: Records) -> None:
        outboxes: dict[Session | None, list[object]] = {}
        seats = self.seats
        messages = self.wire.messages(*self.batch.observe_bytes(places))
        for place, message in zip(places.tolist(), messages, strict=True):
            session = seats[place].session
            if session in outboxes:
                outboxes[session].append(message)
            else:
                outboxes[session] = [message]
        for session, outbox in outboxes.items():
            assert session
            session.send(outbox)
