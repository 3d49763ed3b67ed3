"""Angles and places, in the team's own frame. Angles are degrees from +x towards +y."""

from fracas.arithmetic import hypot
from fracas_protocol.pitch import (
    HALF_LENGTH,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
    angle_of,
    cone_angle,
    project,
    relative,
)
from fracas_protocol.soccer import Me

__all__ = [
    "angle_of",
    "bearing_to",
    "cone_angle",
    "distance_to",
    "in_own_penalty_area",
    "project",
    "relative",
]


def distance_to(me: Me, x: float, y: float) -> float:
    return hypot(x - me.x, y - me.y)


def bearing_to(me: Me, x: float, y: float) -> float:
    """From the body, as an order's `direction` is."""
    return relative(angle_of(x - me.x, y - me.y) - me.body)


def in_own_penalty_area(x: float, y: float) -> bool:
    """Where the goalie may catch."""
    return -HALF_LENGTH <= x <= -PENALTY_AREA_X and abs(y) <= PENALTY_AREA_Y
