"""Angles and places. Angles are degrees, clockwise from north; x runs right and y up."""

import math

from fracas.arithmetic import hypot
from fracas_protocol.tanks import Me, Scan


def relative(angle: float) -> float:
    """The same direction from -180 up to 180: the short way round."""
    return angle if -180 <= angle < 180 else (angle + 180) % 360 - 180


def absolute(angle: float) -> float:
    """The same direction from 0 to 360."""
    return angle % 360


def heading_to(me: Me, x: float, y: float) -> float:
    return absolute(math.degrees(math.atan2(x - me.x, y - me.y)))


def distance_to(me: Me, x: float, y: float) -> float:
    return hypot(x - me.x, y - me.y)


def project(x: float, y: float, heading: float, distance: float) -> tuple[float, float]:
    """The point reached by going `distance` along `heading`."""
    angle = math.radians(heading)
    return x + distance * math.sin(angle), y + distance * math.cos(angle)


def position_of(me: Me, scan: Scan) -> tuple[float, float]:
    return project(me.x, me.y, me.heading + scan.bearing, scan.distance)


def gun_bearing(me: Me, bearing: float) -> float:
    """The gun's turn onto something whose `bearing` a scan or an event gave."""
    return relative(me.heading + bearing - me.gun_heading)


def radar_bearing(me: Me, bearing: float) -> float:
    """The radar's turn onto something whose `bearing` a scan or an event gave."""
    return relative(me.heading + bearing - me.radar_heading)


def bullet_speed(power: float) -> float:
    return 20 - 3 * power


def turn_limit(speed: float) -> float:
    """The most that a body can turn in one tick."""
    return 10 - 0.75 * abs(speed)
