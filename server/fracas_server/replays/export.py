"""A replay as plain values, by what its own header says. The game need not be installed."""

import math
import struct
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from fracas_games.film import MARKS, ROUND, STATUSES, TICK
from fracas_jit import Records
from fracas_protocol.layout import ABSENT, Field
from fracas_protocol.records import packer
from fracas_server.replays import chunks
from fracas_server.replays.replay import Replay


def _reader(field: Field) -> Callable[[Iterator[Any]], Any]:
    """A function that takes the field's value from the leaves of a record."""
    if field.type == "record":
        readers = [(inner.name, _reader(inner)) for inner in field.fields]
        return lambda leaves: {name: read(leaves) for name, read in readers}
    if field.type == "enum":
        words = {code: word for word, code in field.values.items()}
        return lambda leaves: words.get(next(leaves))
    if field.type == "text":
        return lambda leaves: next(leaves).rstrip(b"\0").decode(errors="replace")
    if field.optional:
        is_absent = math.isnan if field.type == "f64" else ABSENT.__eq__
        return lambda leaves: None if is_absent(value := next(leaves)) else value
    return next


def documents(replay: Replay) -> Iterator[dict[str, Any]]:
    """A header, then one for each round's start and each tick, then the result."""
    header = replay.header
    about = msgspec.to_builtins(header)
    del about["order"], about["film"]
    yield {"type": "header", "format": chunks.VERSION, **about}
    last_round, read, unpack = -1, _reader(header.order), packer(header.order).unpack

    def seat(status: int, order: Records) -> dict[str, Any]:
        try:
            return {"status": STATUSES[status], "order": read(iter(unpack(order)))}
        except (struct.error, IndexError, StopIteration, TypeError):
            raise chunks.Damaged(replay.path, "an order does not fit the layout in its header") from None

    for rows in replay.blocks():
        for row, statuses, orders in zip(rows, *replay.seat_columns(rows), strict=True):
            round, starting = int(row[ROUND]), row[ROUND] != last_round
            document: dict[str, Any] = {
                "type": "start" if starting else "tick",
                "round": round,
                "tick": int(row[TICK]),
            }
            last_round = round
            if not starting:
                document["seats"] = list(map(seat, statuses.tolist(), orders))
            document["marks"] = [
                mark for bit, mark in enumerate(header.film.marks[:31]) if row[MARKS] >> bit & 1
            ]
            document["figures"] = [{"kind": name, **columns} for name, columns in replay.figures(row)]
            yield document
    assert replay.ending
    yield {"type": "end", "ticks": replay.ending.ticks, "players": replay.ending.players}
