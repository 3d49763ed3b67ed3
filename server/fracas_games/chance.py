"""Randomness for kernels.

A stream is SplitMix64, which is quick but can be run backwards from one output. So every seat, and the
world, gets a stream of its own for each round, from a keyed hash of the match's seed. Draw what a seat
is told exactly, such as its starting place, from that seat's stream: it then reveals no other.
"""

import hashlib

import numpy as np

from fracas_jit import Record, Records

STREAM = np.dtype([("state", "<u8")], align=True)


def derive(seed: int, purpose: str, size: int) -> bytes:
    """Bytes that depend on the seed, and tell nothing of it or of its other purposes."""
    return hashlib.shake_256(f"fracas/{seed}/{purpose}".encode()).digest(size)


def seat_seed(seed: int, seat: int) -> int:
    """The 31 bits that a bot is given for its own choices."""
    return int.from_bytes(derive(seed, f"seat {seat}", 4), "little") >> 1


def uniform(stream: Record) -> float:
    """From 0 up to, but not including, 1."""
    stream.state += np.uint64(0x9E3779B97F4A7C15)
    bits = stream.state
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits = bits ^ (bits >> np.uint64(31))
    return float(bits >> np.uint64(11)) / 9007199254740992.0


def below(stream: Record, bound: int) -> int:
    return int(uniform(stream) * bound)


def shuffle(stream: Record, items: Records) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = below(stream, last + 1)
        items[last], items[other] = items[other], items[last]
