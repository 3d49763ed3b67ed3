"""Arithmetic that gives the same bits whether a bot is compiled or not.

`math.hypot`, `**` and the `random` module do not.
"""

import math

from fracas.memory import RANDOM_MODULUS, Memory


def hypot(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def sign(value: float) -> float:
    """1 or -1; 0 counts as positive."""
    return -1.0 if value < 0 else 1.0


def random(memory: Memory) -> float:
    """A number between 0 and 1 from the seat's own seed, so that a match can be repeated."""
    memory.random_state = memory.random_state * 48271 % RANDOM_MODULUS  # Park and Miller's generator.
    return memory.random_state / RANDOM_MODULUS
