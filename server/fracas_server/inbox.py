"""Reads what a session sends after its hello, and hands its orders to the tables."""

import functools
import math
import struct
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import msgspec

from fracas_protocol.codec import Codec
from fracas_protocol.declaration import Declaration
from fracas_protocol.errors import explain
from fracas_protocol.limits import limits_of
from fracas_protocol.messages import Act, Acts, Draw, Error, Log
from fracas_server.wire import BadOrder

if TYPE_CHECKING:
    from fracas_server.session import Seat, Session
    from fracas_server.table import Table

# A message that no tick asked for costs one credit. Orders earn some, so only a real flood runs out.
CREDIT = 2000.0
CREDIT_AN_ORDER = 8
CREDIT_A_SECOND = 200
BAD_BYTES_A_CREDIT = 512  # What cannot be decoded is slow to look into, so it also pays for its length.


@functools.cache
def _decoder(codec: type[Codec]) -> Callable[[Any], Any]:
    return codec.decoder(Act[msgspec.Raw] | Acts | Log | Draw)


def _is_finite(draw: Draw) -> bool:
    values = (value for shape in draw.shapes for value in msgspec.structs.astuple(shape))
    return all(math.isfinite(value) for value in values if isinstance(value, float))


class Inbox:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._most_credit = self._credit = CREDIT + 2 * session.capacity
        self._credited_at = time.monotonic()

    def receive(self, frames: list[bytes]) -> None:
        session = self._session
        assert session.connection
        codec = session.connection.codec
        decode = _decoder(type(codec))
        records: dict[Table, list[bytes]] = {}
        for frame in frames:
            try:
                message = decode(frame)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                message = self._second_look(codec, frame, error)
            if type(message) is Act:
                self._act(codec, message, records)
            elif type(message) is Acts:
                self._acts(message)
            elif message:
                self._note(message, len(frame))
            if session.ended:
                return
        for table, rows in records.items():
            self._settle(len(rows), table.accept(session, b"".join(rows)))

    def _act(self, codec: Codec, act: Act[Any], records: "dict[Table, list[bytes]]") -> None:
        session = self._session
        label = act.seat
        if label is None and session.capacity == 1:
            label = next(iter(session.seats), 0)
        seat = session.seats.get(label or 0)
        if seat is None or seat.match is None:
            self._stray(act)
            return
        table = seat.match.table
        try:
            record = table.wire.order_record(codec, seat.label, act.tick, act.order)
        except BadOrder as error:
            record = self._refuse(table, seat, act.tick, str(error))
        if table in records:
            records[table].append(record)
        else:
            records[table] = [record]

    def _refuse(self, table: "Table", seat: "Seat", tick: int, fault: str) -> bytes:
        """Gives the record of the empty order that stands in for a bad one."""
        table.refuse(seat, tick, fault)
        self._settle(1, 0)  # Now, or a flood of them would all be answered before it was noticed.
        return table.wire.pack_order(seat.label, tick, table.wire.empty_order)

    def _note(self, note: Log | Draw, size: int) -> None:
        session = self._session
        if note.seat is None:
            seat = next((seat for seat in session.seats.values() if seat.match), None)  # Held longest.
        else:
            seat = session.seats.get(note.seat)
        if isinstance(note, Draw) and not _is_finite(note):
            self._complain(Error("bad_message", "A shape's numbers must be finite.", note.seat, note.tick))
        elif note.seat is None and seat is None:
            self._settle(1, 0)
        elif not (seat and seat.match) or (type(note) is Draw and note.seat is None and session.capacity > 1):
            self._stray(note)
        else:
            seat.match.note(seat, note, size)
            self._settle(1, 0)

    def _stray(self, message: Act[Any] | Log | Draw) -> None:
        """A message may cross the `end` of its match on the way. Any other has the wrong seat."""
        seat, tick = message.seat, message.tick
        if seat is None and self._session.capacity > 1:
            self._complain(Error("bad_seat", "With several seats, copy `seat` from the tick.", tick=tick))
        elif seat is not None and not self._session.has_held(seat):
            self._complain(Error("bad_seat", f"There is no seat {seat}. Copy it from the tick.", seat, tick))
        else:
            self._settle(1, 0)

    def _acts(self, acts: Acts) -> None:
        session = self._session
        game = session.games.get(acts.game)
        if not session.packed or game is None:
            self._complain(Error("bad_message", "`acts` needs `packed` in the hello, and one of its games."))
            return
        count, spare = divmod(len(acts.orders), game.layout.order.size)
        if spare:
            self._complain(
                Error("bad_message", f"`orders` must be whole records of {game.layout.order.size} bytes.")
            )
            return
        orders = acts.orders
        if not all(limit.is_unused(orders) for limit in limits_of(game)):
            size = game.layout.order.size
            orders = b"".join(
                [self._limited(game, orders[at : at + size]) for at in range(0, len(orders), size)]
            )
        tables = [table for table in session.tables if table.batch.game.name == acts.game]
        self._settle(max(count, 1), sum([table.accept(session, orders) for table in tables]))

    def _limited(self, game: Declaration, record: bytes) -> bytes:
        label, tick = struct.unpack_from("<qq", record)
        seat = self._session.seats.get(label)
        if seat and seat.match and seat.match.table.wire.declaration is game:
            for limit in limits_of(game):
                if fault := limit.fault(record):
                    return self._refuse(seat.match.table, seat, tick, fault)
        return record

    def _second_look(self, codec: Codec, frame: bytes, error: Exception) -> Act[Any] | None:
        """An act is still that tick's answer if its order is missing, or has a NaN that JSON forbids."""
        self._settle(len(frame) // BAD_BYTES_A_CREDIT, 0)
        if not frame.strip():
            self._settle(1, 0)
            return None
        hint = ' Expected the likes of {"type":"act","seat":1,"tick":0,"order":{}}.'
        try:
            loose = codec.decode_leniently(frame)
            if loose["type"] == "act":
                return msgspec.convert({"order": {}, **loose}, Act[Any])
            if loose["type"] in ("acts", "log", "draw"):
                hint = ""
        except (ValueError, TypeError, KeyError, RecursionError):
            pass
        self._complain(Error("bad_message", f"Bad message: {explain(error)}.{hint}"))
        return None

    def _complain(self, error: Error) -> None:
        self._session.send([error])
        self._settle(1, 0)

    def _settle(self, received: int, wanted: int) -> None:
        self._credit += CREDIT_AN_ORDER * wanted
        if received > wanted:
            now = time.monotonic()
            earned = CREDIT_A_SECOND * (now - self._credited_at)
            self._credit = min(self._credit + earned, self._most_credit) - (received - wanted)
            self._credited_at = now
            if self._credit < 0:
                self._session.close("flood", "It sent too many messages that no tick asked for.")
