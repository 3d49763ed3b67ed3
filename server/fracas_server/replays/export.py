"""A replay as plain values, by what its own header says. The game need not be installed."""

import math
import struct
from collections.abc import Iterator
from typing import Any

import msgspec

from fracas_games.film import MARKS, ROUND, TICK
from fracas_protocol.layout import ABSENT, Field
from fracas_protocol.records import packer
from fracas_server.replays import chunks
from fracas_server.replays.replay import Replay

_STATUSES = ("on_time", "late", "out")


def _value(field: Field, leaves: Iterator[Any]) -> Any:
    if field.type == "record":
        return {inner.name: _value(inner, leaves) for inner in field.fields}
    value = next(leaves)
    if field.type == "enum":
        return next((word for word, code in field.values.items() if code == value), None)
    if field.type == "text":
        return value.rstrip(b"\0").decode(errors="replace")
    return (
        None if field.optional and (math.isnan(value) if field.type == "f64" else value == ABSENT) else value
    )


def documents(replay: Replay) -> Iterator[dict[str, Any]]:
    """A header, then one for each round's start and each tick, then the result."""
    header = replay.header
    about = msgspec.to_builtins(header)
    del about["order"], about["film"]
    yield {"type": "header", "format": chunks.VERSION, **about}
    last_round = -1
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
                document["seats"] = [_seat(replay, *seat) for seat in zip(statuses, orders, strict=True)]
            document["marks"] = [
                mark for bit, mark in enumerate(header.film.marks[:31]) if row[MARKS] >> bit & 1
            ]
            document["figures"] = [{"kind": name, **columns} for name, columns in replay.figures(row)]
            yield document
    assert replay.ending
    yield {"type": "end", "ticks": replay.ending.ticks, "players": replay.ending.players}


def _seat(replay: Replay, status: int, order: Any) -> dict[str, Any]:
    layout = replay.header.order
    try:
        return {
            "status": _STATUSES[status],
            "order": _value(layout, iter(packer(layout).unpack(order.tobytes()))),
        }
    except (struct.error, IndexError, StopIteration, TypeError):
        raise chunks.Damaged(replay.path, "an order does not fit the layout in its header") from None
