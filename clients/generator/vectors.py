"""Examples that every client is tested against."""

import msgspec

from fracas_protocol import messages as m
from fracas_protocol.layout import WORD_SIZE
from fracas_protocol.records import writer
from fracas_protocol.schema import games_schema

from . import conversations as said
from .conversations import Json
from .sampler import SAMPLER

ADDRESSES = {
    "arena.example": ("arena.example", 7411),
    " Arena.Example:9000 ": ("arena.example", 9000),
    "127.0.0.1:1": ("127.0.0.1", 1),
    "[::1]:65535": ("::1", 65535),
    "[::1]": ("::1", 7411),
}
BAD_ADDRESSES = ["localhost:7411x", "localhost:72947", "::1:7411", ":7411", "http://localhost:7411"]
TOKEN_FILES = [
    ("localhost", 7411, "alice", "localhost_7411_alice"),
    ("127.0.0.1", 9000, "../Zoë_2 ~*", "127.0.0.1_9000_..%2FZo%C3%AB%5F2%20%7E%2A"),
    ("::1", 7411, "r2-d2", "%3A%3A1_7411_r2-d2"),
]


def vectors() -> Json:
    return {
        "protocol": m.PROTOCOL,
        "sampler": games_schema([SAMPLER]),
        "encodings": [_encoded(message) for message in _one_of_each()],
        "addresses": [{"text": text, "host": host, "port": port} for text, (host, port) in ADDRESSES.items()],
        "bad_addresses": BAD_ADDRESSES,
        "token_files": [dict(zip(("host", "port", "name", "file"), row, strict=True)) for row in TOKEN_FILES],
        "conversations": said.conversations(),
        "packed": _packed(),
    }


def _one_of_each() -> list[Json]:
    label = {"kind": "label", "x": 4.0, "y": 5.0, "text": "hé"}
    return [
        said.hello(token="join-code"),
        said.welcome(token="own-token"),
        said.start(1, role="keeper", number=2),
        said.tick(1, 0, said.view(range=None, events=[said.CALL])),
        {"type": "log", "seat": 1, "tick": 0, "text": "two\nlines"},
        {"type": "draw", "seat": 1, "tick": 0, "shapes": [label]},
        {"type": "act", "tick": 0, "order": {"aim": 0.0}},
        said.round_end(1, said.TIME_UP),
        said.end(1),
        said.GOODBYE,
    ]


def _encoded(message: Json) -> Json:
    return {
        "message": message,
        "json": msgspec.json.encode(message).decode() + "\n",
        "msgpack": msgspec.msgpack.encode(message).hex(),
    }


def _packed() -> Json:
    """An order, and the record that stands for it."""
    layout = SAMPLER.layout
    order = msgspec.convert(said.FULL | {"target": None}, SAMPLER.order)
    record = writer(layout.order, "seat", "tick", "order")(3, 17, order)
    return {
        "layout": msgspec.to_builtins(layout),
        "act": {"type": "act", "seat": 3, "tick": 17, "order": msgspec.to_builtins(order)},
        "order_words": record.hex(" ", WORD_SIZE).split(),
    }
