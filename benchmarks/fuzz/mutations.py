"""Changes that keep most of an input's form, since coverage cannot see into the decoders written in C."""

import math
import re
import struct
from collections.abc import Iterator
from random import Random
from typing import Any

import msgpack

_INTEGERS = [0, 1, -1, 2, 7, 8, 255, 1000, 2**16, 2**31 - 1, 2**31, 2**53, 2**63 - 1, -(2**63)]
_FLOATS = [0.0, -0.0, 0.5, 1e-9, 5e-324, 1e6, 1e39, 1.7e308, -1.7e308, math.inf, -math.inf, math.nan]
_TEXTS = ["", " ", "\0", "\n", "\x1b[2J", "~x", "%s{}", "é" * 70, "İß\u202e", "x" * 5000, "9" * 5000]
_VALUES = [
    *_INTEGERS,
    *_FLOATS,
    *_TEXTS,
    *(2**64 - 1, None, True, b"", b"\xff", [], [[]], {}, {1: 2}, {(1,): 2}),
    *(msgpack.ExtType(5, b"x"), msgpack.Timestamp(1), msgpack.Timestamp(2**62)),
]
_WORDS = [
    *(str(value).encode() for value in _INTEGERS + _FLOATS + _TEXTS),
    *rb'NaN 1e999 1_0 0x10 1,5 true null [] {} [[]] "" "\u0000" "\ud800" "\n" \ "'.split(),
    *(b"1979-05-27", b"07:32:00"),
    *(b"9" * 400, b"0x" + b"f" * 5000, b"[" * 2000 + b"]" * 2000, b"\xff", b"\xef\xbb\xbf", b"\r"),
]
_WORD = re.compile(rb'("[^"\n]*"|[\w.+-]+)')


def words(data: bytes, random: Random) -> bytes:
    """Replaces or repeats a word, or moves a line."""
    pieces = _WORD.split(data)
    if len(pieces) < 3 or random.random() < 0.2:
        lines = data.splitlines(keepends=True) or [b"\n"]
        lines[random.randrange(len(lines))] = random.choice([b"", random.choice(lines) * 2])
        return b"".join(lines)
    at = random.randrange(1, len(pieces), 2)
    word, run = random.choice(_WORDS), b"".join(pieces[at : at + random.randint(1, 6)])
    pieces[at] = random.choice([word, word, b'"%s"' % word, random.choice(pieces[1::2]), run * 500])
    return b"".join(pieces)


def values(data: bytes, random: Random) -> bytes:
    """Replaces, removes or repeats a value somewhere in a stream of MessagePack."""
    unpacker = msgpack.Unpacker(strict_map_key=False, max_buffer_size=len(data) + 1)
    unpacker.feed(data)
    try:
        documents = list(unpacker)
        places = list(_places(documents))
        holder, key = random.choice(places) if random.random() < 0.5 else _descend(documents, random)
        other, other_key = random.choice(places)
        if random.random() < 0.1:
            del holder[key]
        else:
            holder[key] = _instead_of(holder[key], msgpack.packb(other[other_key]), random)
        return b"".join(map(msgpack.packb, documents))
    except (ValueError, TypeError, IndexError, RecursionError):
        return data


def _keys(holder: Any) -> list[Any]:
    return list(holder if type(holder) is dict else range(len(holder)) if type(holder) is list else ())


def _places(holder: Any) -> Iterator[tuple[Any, Any]]:
    for key in _keys(holder):
        yield holder, key
        yield from _places(holder[key])


def _descend(holder: Any, random: Random) -> tuple[Any, Any]:
    """Favours the values near the top, which a large part would outnumber."""
    key = random.choice(_keys(holder))
    return _descend(holder[key], random) if _keys(holder[key]) and random.random() < 0.8 else (holder, key)


def _instead_of(value: Any, other: bytes, random: Random) -> Any:
    if random.random() < 0.3:
        return random.choice([*_VALUES, *[msgpack.unpackb(other, strict_map_key=False)] * 10])
    match value:
        case bytes() if value and random.random() < 0.3:
            return words(value, random)
        case bytes() if value:
            at = random.randrange(0, len(value), 4)
            number = struct.pack("<q", random.choice(_INTEGERS)), struct.pack("<d", random.choice(_FLOATS))
            new = random.choice([*number, number[0][:4], random.randbytes(1)])
            return value[:at] + new + value[at + len(new) :]
        case str():
            return random.choice([*_TEXTS, *[words(value.encode(), random).decode(errors="replace")] * 10])
        case list():
            return value * random.choice([0, 2, 300])
    return random.choice(_FLOATS if type(value) is float else _INTEGERS)
