"""What the fuzzer needs to know of a parser, and what counts as a fault."""

import time
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import msgpack

from fracas_protocol.errors import FracasError

ROOT = Path(__file__).parents[2]
SLOWEST = 3.0  # Seconds of processor time for one input.
LONGEST_MESSAGE = 10_000


class Target(NamedTuple):
    read: Callable[[bytes], object]
    seeds: Sequence[bytes]  # It must accept each.
    mutate: Callable[[bytes, Random], bytes]
    modules: Sequence[str]  # Whose coverage guides the search. Never one that numba compiles.


def accepts(target: Target, data: bytes) -> bool:
    """Raises if the parser does anything but read it or refuse it, quickly and in a few words."""
    began, refusal = time.process_time(), None
    try:
        with warnings.catch_warnings(action="error"):
            target.read(data)
    except FracasError as error:
        refusal = str(error).encode()
    assert refusal is None or 0 < len(refusal) <= LONGEST_MESSAGE, f"A refusal takes {len(refusal)} bytes."
    assert time.process_time() - began < SLOWEST, "It is slow."
    return refusal is None


def saved(path: Path, data: bytes) -> Path:
    path.write_bytes(data)
    return path


def typed(data: bytes) -> str:
    """As an argument reaches Python, whatever its bytes."""
    return data.decode(errors="surrogateescape")


def parts_of(data: bytes, **kinds: type) -> dict[str, Any] | None:
    """Some inputs are a MessagePack map of a file's parts, from which the target makes a sound container."""
    try:
        parts = msgpack.unpackb(data, strict_map_key=False)
    except (ValueError, TypeError):
        return None
    fits = isinstance(parts, dict) and all(type(parts.get(name)) is kind for name, kind in kinds.items())
    return parts if fits else None
