"""Angles and places. Angles are radians, anticlockwise from +x."""

import math

from fracas_protocol.rtb import View


def relative(angle: float) -> float:
    """The same direction from -pi up to pi: the short way round."""
    return angle if -math.pi <= angle < math.pi else (angle + math.pi) % math.tau - math.pi


def radar_point(view: View) -> tuple[float, float]:
    """Where the radar's ray ended. It needs the rule `coordinates` at 2, as it is by default."""
    direction, distance = view.me.heading + view.radar.angle, view.radar.distance
    return view.me.x + distance * math.cos(direction), view.me.y + distance * math.sin(direction)


def angle_to(view: View, x: float, y: float) -> float:
    """From the body's heading to a point, the short way round: where to turn cannon or radar."""
    return relative(math.atan2(y - view.me.y, x - view.me.x) - view.me.heading)
