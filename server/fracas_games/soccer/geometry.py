"""Lengths and areas."""

import math

from fracas_jit import Record
from fracas_protocol.pitch import (
    BALL_RADIUS,
    HALF_LENGTH,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
    TOUCHING,
)


def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


def within(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)


def side_of(value: float, size: float) -> float:
    """`size`, with the sign of `value`. Zero counts as negative."""
    return size if value > 0 else -size


def forward(team: int) -> float:
    """The sign of x at the goal that a team attacks."""
    return 1.0 - 2.0 * team


def can_kick(player: Record, ball: Record) -> bool:
    reach: float = TOUCHING + player.build.kickable_margin
    return length(ball.x - player.x, ball.y - player.y) <= reach


def in_penalty_area(ball: Record, team: int) -> bool:
    """Whether any of the ball is in the area that the team defends."""
    depth: float = -forward(team) * ball.x
    beside: bool = abs(ball.y) > PENALTY_AREA_Y + BALL_RADIUS
    return PENALTY_AREA_X - BALL_RADIUS <= depth <= HALF_LENGTH + BALL_RADIUS and not beside
