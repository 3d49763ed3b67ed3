"""Angles and places, in the team's own frame. Angles are degrees from +x towards +y."""

import math

from fracas.arithmetic import hypot
from fracas_protocol.pitch import HALF_LENGTH, PENALTY_AREA_X, PENALTY_AREA_Y
from fracas_protocol.soccer import Me, Width


def relative(angle: float) -> float:
    """The same direction from -180 up to 180: the short way round."""
    return angle if -180 <= angle < 180 else (angle + 180) % 360 - 180


def angle_of(x: float, y: float) -> float:
    return math.degrees(math.atan2(y, x))


def project(x: float, y: float, angle: float, distance: float) -> tuple[float, float]:
    """The point reached by going `distance` along `angle`."""
    return x + distance * math.cos(math.radians(angle)), y + distance * math.sin(math.radians(angle))


def distance_to(me: Me, x: float, y: float) -> float:
    return hypot(x - me.x, y - me.y)


def bearing_to(me: Me, x: float, y: float) -> float:
    """From the body, as an order's `direction` is."""
    return relative(angle_of(x - me.x, y - me.y) - me.body)


def cone_angle(width: Width) -> float:
    return 60.0 if width == "narrow" else 120.0 if width == "normal" else 180.0


def in_own_penalty_area(x: float, y: float) -> bool:
    """Where the goalie may catch."""
    return -HALF_LENGTH <= x <= -PENALTY_AREA_X and abs(y) <= PENALTY_AREA_Y
