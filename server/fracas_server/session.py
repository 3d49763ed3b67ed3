"""A bot that has been let in, with its seats. It can outlast a lost connection."""

import asyncio
import itertools
import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from fracas_protocol.declaration import Declaration
from fracas_protocol.messages import PROTOCOL, End, Hello, Outcome, Practice, Start, Welcome
from fracas_server.connection import Connection
from fracas_server.inbox import Inbox

if TYPE_CHECKING:
    from fracas_server.match import Match
    from fracas_server.table import Table

GRACE_SECONDS = 10.0
TOTAL_GRACE_SECONDS = 30.0  # For one seat, or hanging up again and again would stall a match for ever.
MOST_SEATS_COUNTED = 32
LONGEST_ROUND_TRIP = 0.4
_UNREAD_BYTES_A_SEAT = 16 * 1024
_MOST_UNREAD_BYTES = 16 * 1024 * 1024

_numbers = itertools.count(1)


@dataclass(eq=False)
class Seat:
    """A place in a match. One without a session stands for a bot that never came."""

    session: "Session | None" = None
    label: int = 0
    outcome: Outcome = "ok"
    reason: str = ""
    match: "Match | None" = None
    place: int = -1
    start: Start | None = None
    missed: int = 0
    bad_orders: int = 0
    first_bad_order: str = ""
    silent_since: float | None = None
    grace_left: float = TOTAL_GRACE_SECONDS
    # When each tick that it missed was sent, until its order turns up.
    overdue: dict[int, float] = field(default_factory=dict)

    def forfeit(self, outcome: Outcome, reason: str) -> None:
        if self.outcome == "ok":
            self.outcome, self.reason = outcome, reason
            if self.match:
                self.match.table.remove(self)


class Session:
    """`on_change` is called when it gains or loses its connection, frees a seat, or ends."""

    def __init__(
        self,
        hello: Hello,
        name: str,
        games: dict[str, Declaration],
        grace: float,
        on_change: Callable[[], None],
    ) -> None:
        self.name, self.games, self.capacity, self.packed = name, games, hello.seats, hello.packed
        self.number = next(_numbers)
        self.key = secrets.token_urlsafe(18)
        self.connection: Connection | None = None
        self.ended = False
        self.fault: str | None = None  # Why we hung up, if we did.
        self.seats: dict[int, Seat] = {}
        self.tables: dict[Table, int] = {}  # With the number of its seats at each.
        # Seats held at once have different remainders, so a label leads to its place by one look-up.
        self.places = np.zeros(self.capacity, np.int64)
        self._free_labels = list(range(self.capacity, 0, -1))
        self._last_labels = [0] * self.capacity
        self.round_trip = 0.0
        self.reply_seconds = 0.0  # A moving average.
        self._grace, self._on_change = grace, on_change
        self._away_since = 0.0
        self._away_timer: asyncio.TimerHandle | None = None
        self._unsent_ends: list[End] = []
        self.receive = Inbox(self).receive

    def attach(self, connection: Connection, token: str | None = None, sign_in: str | None = None) -> None:
        """Welcome a connection: the first, or one that replaces it."""
        earlier, self.connection = self.connection, connection
        if earlier:
            earlier.drop("replaced", "Another connection has resumed this one.")
        largest_order = max(game.layout.order.size for game in self.games.values())
        unread = min(self.capacity * _UNREAD_BYTES_A_SEAT, _MOST_UNREAD_BYTES)
        connection.make_room(self.capacity * largest_order if self.packed else 0, unread)
        self._measure_round_trip()
        layouts = {name: game.layout for name, game in self.games.items()} if self.packed else None
        welcome = Welcome(PROTOCOL, self.name, self.key, round(1000 * self._grace), token, sign_in, layouts)
        self.send([welcome, *self._unsent_ends])
        self._unsent_ends.clear()
        away = 0.0
        if self._away_timer:
            self._away_timer.cancel()
            self._away_timer, away = None, time.monotonic() - self._away_since
        for seat in self.seats.values():
            seat.grace_left -= away
            if seat.match:
                self.send([seat.start])
                seat.match.table.remind(seat, away)
        self._on_change()

    def lose(self, connection: Connection, fault: str | None) -> None:
        if connection is not self.connection:
            return
        self.connection = None
        grace = min([self._grace, *(seat.grace_left for seat in self.seats.values())])
        if fault or grace <= 0 or not self.seats:
            self.fault = fault
            self._end()
        else:
            self._away_since = time.monotonic()
            self._away_timer = asyncio.get_running_loop().call_later(grace, self._end)
            self._on_change()

    def close(self, code: str | None = None, message: str = "") -> None:
        """End it, giving a reason if there is a `code`."""
        connection, self.connection = self.connection, None
        if code:
            self.fault = message
        if connection and code:
            connection.drop(code, message)
        elif connection:
            connection.close()
        self._end()

    def _end(self) -> None:
        if self.ended:
            return
        self.ended = True
        if self._away_timer:
            self._away_timer.cancel()
        for seat in list(self.seats.values()):
            seat.forfeit("disconnected", self.fault or "Its connection was lost.")
        self._on_change()

    def send(self, messages: Iterable[object]) -> None:
        if self.connection:
            self.connection.send(messages)

    def _measure_round_trip(self) -> None:
        """Again for each seat: the first figure comes from the handshake alone, which may have stalled."""
        if self.connection:
            self.round_trip = min(self.connection.round_trip(), LONGEST_ROUND_TRIP)

    def allowance(self, deadline: float) -> float:
        """Seconds for one answer. One process works through its seats one after another."""
        return deadline * min(len(self.seats), MOST_SEATS_COUNTED) + self.round_trip

    def free_seats(self, game: str) -> int:
        return len(self._free_labels) if self.connection and game in self.games else 0

    def has_held(self, label: int) -> bool:
        return label > 0 and label <= self._last_labels[(label - 1) % self.capacity]

    def reserve(self) -> Seat:
        seat = Seat(self, self._free_labels.pop())
        self.seats[seat.label] = seat
        self._last_labels[(seat.label - 1) % self.capacity] = seat.label
        return seat

    def sit(self, seat: Seat, table: "Table") -> None:
        self.places[(seat.label - 1) % self.capacity] = seat.place
        self.tables[table] = self.tables.get(table, 0) + 1
        self._measure_round_trip()
        self.send([seat.start])

    def release(self, seat: Seat, end: End | None = None) -> None:
        """Free a seat, whether or not its match began. Its label is never used again."""
        if self.seats.pop(seat.label, None) is None:
            return
        self._free_labels.append(seat.label + self.capacity)
        if seat.match:
            self.tables[seat.match.table] -= 1
            if not self.tables[seat.match.table]:
                del self.tables[seat.match.table]
        if end and self.connection:
            self.send([end])
        elif end:
            self._unsent_ends.append(end)
        self._on_change()


class Pool:
    """The sessions of one bot. A team may be one process or twelve."""

    def __init__(
        self, name: str, proof: str = "", house: bool = False, practice: Practice | None = None
    ) -> None:
        self.name, self.proof, self.house, self.practice = name, proof, house, practice
        self.key = secrets.token_hex(8) if practice else name.casefold()
        self.sessions: list[Session] = []

    def is_named(self, name: str) -> bool:
        return self.name.casefold() == name.casefold()

    def free_seats(self, game: str) -> int:
        return sum([session.free_seats(game) for session in self.sessions])

    def capacity(self, game: str) -> int:
        return sum(session.capacity for session in self.sessions if game in session.games)

    def reserve(self, game: str) -> Seat:
        return max(self.sessions, key=lambda session: session.free_seats(game)).reserve()

    def close(self, code: str | None = None, message: str = "") -> None:
        for session in list(self.sessions):
            session.close(code, message)
