"""RealTimeBattle's turning commands, which name several parts at once.

`parts` is a sum of BODY, CANNON and RADAR. They turn together, within the lowest of their limits.
A command replaces what the order already holds for those parts.
"""

from dataclasses import dataclass, field
from typing import Any

import msgspec

import fracas.memory
from fracas.arithmetic import clamp
from fracas_protocol.messages import Start
from fracas_protocol.rtb import BODY, CANNON, NEVER, RADAR, Options, Order, Turn


@dataclass
class Memory(fracas.memory.Memory):
    """A robot's memory, with the match's rules. The arena is only in `start.rules`."""

    rules: Options = field(default_factory=Options)

    def begin(self, start: Start) -> None:
        super().begin(start)
        self.rules = msgspec.convert(start.rules, Options)


def rotate(memory: Memory, order: Order, parts: int, speed: float) -> None:
    """Turn until told otherwise: anticlockwise if `speed` is positive."""
    _command(memory.rules, order, parts, "rotate", speed, 0.0, 0.0, 0.0)


def rotate_by(memory: Memory, order: Order, parts: int, speed: float, angle: float) -> None:
    """Turn through `angle` and stop: the original's `RotateAmount`."""
    _command(memory.rules, order, parts, "rotate_by", speed, angle, 0.0, 0.0)


def rotate_to(memory: Memory, order: Order, parts: int, speed: float, angle: float) -> None:
    """Turn cannon or radar the short way to `angle` from the body's heading, and stop."""
    _command(memory.rules, order, parts & ~BODY, "rotate_to", speed, angle, 0.0, 0.0)


def sweep(memory: Memory, order: Order, parts: int, speed: float, low: float, high: float) -> None:
    """Swing cannon or radar to and fro between two angles from the body's heading."""
    _command(memory.rules, order, parts & ~BODY, "sweep", speed, 0.0, low, high)


def turn_limit(rules: Options, parts: int) -> float:
    """How fast these parts can turn together."""
    return min(
        rules.body_turn_limit if parts & BODY else NEVER,
        rules.cannon_turn_limit if parts & CANNON else NEVER,
        rules.radar_turn_limit if parts & RADAR else NEVER,
    )


def _command(
    rules: Options, order: Order, parts: int, kind: Any, speed: float, angle: float, low: float, high: float
) -> None:
    limit = turn_limit(rules, parts)
    speed = clamp(speed, -limit, limit)
    if parts & BODY:
        _fill(order.body, kind, speed, angle, low, high)
    if parts & CANNON:
        _fill(order.cannon, kind, speed, angle, low, high)
    if parts & RADAR:
        _fill(order.radar, kind, speed, angle, low, high)


def _fill(turn: Turn, kind: Any, speed: float, angle: float, low: float, high: float) -> None:
    turn.kind, turn.speed, turn.angle, turn.low, turn.high = kind, speed, angle, low, high
