"""Angles, and what touches a tank's box."""

import math

import numpy as np

from fracas_games.tanks.state import HALF_SIZE, SIZE
from fracas_jit import Record

PI = math.pi
TAU = 2 * math.pi
RADAR_RANGE = 1200.0


def clamp(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)


def wrap(angle: float) -> float:
    """The same direction, from 0 up to a full turn."""
    return angle if 0 <= angle < TAU else angle % TAU


def relative(angle: float) -> float:
    """The same direction, from minus half a turn up to half a turn."""
    if abs(angle) >= TAU:
        angle = math.copysign(abs(angle) % TAU, angle)
    if angle >= PI:
        return angle - TAU
    return angle + TAU if angle < -PI else angle


def refresh_box(tank: Record) -> None:
    """Robocode keeps a box's corner in 32-bit floats."""
    tank.left = np.float32(tank.x - HALF_SIZE)
    tank.bottom = np.float32(tank.y - HALF_SIZE)


def boxes_overlap(one: Record, other: Record) -> bool:
    """Touching is not enough."""
    across: bool = one.left < other.left + SIZE and other.left < one.left + SIZE
    return across and one.bottom < other.bottom + SIZE and other.bottom < one.bottom + SIZE


def segment_touches_box(x0: float, y0: float, x1: float, y1: float, tank: Record) -> bool:
    left, bottom, right, top = tank.left, tank.bottom, tank.left + SIZE, tank.bottom + SIZE
    if max(x0, x1) < left or min(x0, x1) > right or max(y0, y1) < bottom or min(y0, y1) > top:
        return False
    # Their extents overlap, so they touch unless all four corners lie on one side of the line.
    dx, dy = x1 - x0, y1 - y0
    low, high = dx * (bottom - y0), dx * (top - y0)
    near, far = dy * (left - x0), dy * (right - x0)
    touches: bool = min(low, high) <= max(near, far) and max(low, high) >= min(near, far)
    return touches


def paths_cross(one: Record, other: Record) -> bool:
    """Whether two bullets' latest segments cross. Ends count; parallel ones never do."""
    ax, ay = one.x - one.last_x, one.y - one.last_y
    bx, by = other.x - other.last_x, other.y - other.last_y
    gap_x, gap_y = one.last_x - other.last_x, one.last_y - other.last_y
    turn = by * ax - bx * ay
    crossed: bool = (
        turn != 0
        and 0 <= (bx * gap_y - by * gap_x) / turn <= 1
        and 0 <= (ax * gap_y - ay * gap_x) / turn <= 1
    )
    return crossed


Beam = tuple[float, float, float, float, float, float]


def beam_of(tank: Record) -> Beam:
    """The radar's centre, then the directions of its left and right edges."""
    old_x, old_y = radar_direction(tank.radar_edge, tank.last_radar)
    new_x, new_y = radar_direction(tank.radar_edge, tank.radar)
    if relative(tank.radar - tank.last_radar) < 0:
        return tank.x, tank.y, new_x, new_y, old_x, old_y
    return tank.x, tank.y, old_x, old_y, new_x, new_y


def radar_direction(last: Record, heading: float) -> tuple[float, float]:
    """A sweep begins where the last one ended, so remembering one direction halves the trigonometry."""
    if not last.known or last.heading != heading:
        last.known, last.heading, last.x, last.y = True, heading, math.sin(heading), math.cos(heading)
    return last.x, last.y


def within_sweep(beam: Beam, dx: float, dy: float) -> bool:
    _, _, left_x, left_y, right_x, right_y = beam
    ahead = dx * (left_x + right_x) + dy * (left_y + right_y) > 0
    return ahead and left_y * dx - left_x * dy >= 0 and right_y * dx - right_x * dy <= 0


def beam_touches_box(beam: Beam, tank: Record) -> bool:
    x, y, left_x, left_y, right_x, right_y = beam
    for dx, dy in ((left_x, left_y), (right_x, right_y)):
        if segment_touches_box(x, y, x + dx * RADAR_RANGE, y + dy * RADAR_RANGE, tank):
            return True
    west, south = tank.left - x, tank.bottom - y
    east, north = tank.left + SIZE - x, tank.bottom + SIZE - y
    for dx, dy in ((west, south), (west, north), (east, south), (east, north)):
        if dx * dx + dy * dy <= RADAR_RANGE * RADAR_RANGE and within_sweep(beam, dx, dy):
            return True
    # The arc can bulge through a side of the box between two corners.
    for dx, dy in ((0.0, RADAR_RANGE), (RADAR_RANGE, 0.0), (0.0, -RADAR_RANGE), (-RADAR_RANGE, 0.0)):
        if west < dx < east and south < dy < north and within_sweep(beam, dx, dy):
            return True
    return False
