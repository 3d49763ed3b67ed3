"""Angles, and what touches a tank's box.

Conditions that are each a toss-up are joined with `&` and `|`: `and` would give each a branch to mispredict.
"""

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
    if -TAU < angle < 2 * TAU:  # This gives the very bits that `%` would, far sooner.
        return angle + TAU if angle < 0 else angle - TAU if angle >= TAU else angle
    return angle % TAU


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
    across = (one.left < other.left + SIZE) & (other.left < one.left + SIZE)
    overlap: bool = across & (one.bottom < other.bottom + SIZE) & (other.bottom < one.bottom + SIZE)
    return overlap


def segment_touches_box(x0: float, y0: float, x1: float, y1: float, tank: Record) -> bool:
    left, bottom, right, top = tank.left, tank.bottom, tank.left + SIZE, tank.bottom + SIZE
    if (max(x0, x1) < left) | (min(x0, x1) > right) | (max(y0, y1) < bottom) | (min(y0, y1) > top):
        return False
    # Their extents overlap, so they touch unless all four corners lie on one side of the line.
    dx, dy = x1 - x0, y1 - y0
    low, high = dx * (bottom - y0), dx * (top - y0)
    near, far = dy * (left - x0), dy * (right - x0)
    touches: bool = (min(low, high) <= max(near, far)) & (max(low, high) >= min(near, far))
    return touches


def paths_cross(one: Record, other: Record) -> bool:
    """Whether two bullets' latest segments cross. Ends count; parallel ones never do."""
    ax, ay = one.x - one.last_x, one.y - one.last_y
    bx, by = other.x - other.last_x, other.y - other.last_y
    gap_x, gap_y = one.last_x - other.last_x, one.last_y - other.last_y
    turn, along_one, along_other = by * ax - bx * ay, bx * gap_y - by * gap_x, ax * gap_y - ay * gap_x
    if abs(along_one) + abs(along_other) >= 3 * abs(turn):  # Nearly always, and it needs no division.
        return False
    crossed: bool = 0 <= along_one / turn <= 1 and 0 <= along_other / turn <= 1
    return crossed


Beam = tuple[float, float, float, float, float, float]


def beam_of(tank: Record) -> Beam:
    """The radar's centre, then the directions of its left and right edges."""
    old_x, old_y = direction_of(tank.radar_edge, tank.last_radar)
    new_x, new_y = direction_of(tank.radar_edge, tank.radar)
    if relative(tank.radar - tank.last_radar) < 0:
        return tank.x, tank.y, new_x, new_y, old_x, old_y
    return tank.x, tank.y, old_x, old_y, new_x, new_y


def direction_of(last: Record, heading: float) -> tuple[float, float]:
    """It remembers the last answer: a sweep begins where one ended, and a tank often drives straight."""
    if not last.known or last.heading != heading:
        last.known, last.heading, last.x, last.y = True, heading, math.sin(heading), math.cos(heading)
    return last.x, last.y


def within_sweep(beam: Beam, dx: float, dy: float) -> bool:
    _, _, left_x, left_y, right_x, right_y = beam
    ahead = dx * (left_x + right_x) + dy * (left_y + right_y) > 0
    return ahead & (left_y * dx - left_x * dy >= 0) & (right_y * dx - right_x * dy <= 0)


def beam_touches_box(beam: Beam, tank: Record) -> bool:
    x, y, left_x, left_y, right_x, right_y = beam
    for dx, dy in ((left_x, left_y), (right_x, right_y)):
        if segment_touches_box(x, y, x + dx * RADAR_RANGE, y + dy * RADAR_RANGE, tank):
            return True
    west, south = tank.left - x, tank.bottom - y
    east, north = tank.left + SIZE - x, tank.bottom + SIZE - y
    for dx, dy in ((west, south), (west, north), (east, south), (east, north)):
        if (dx * dx + dy * dy <= RADAR_RANGE * RADAR_RANGE) & within_sweep(beam, dx, dy):
            return True
    # The arc can bulge through a side of the box between two corners.
    for dx, dy in ((0.0, RADAR_RANGE), (RADAR_RANGE, 0.0), (0.0, -RADAR_RANGE), (-RADAR_RANGE, 0.0)):
        if (west < dx) & (dx < east) & (south < dy) & (dy < north) and within_sweep(beam, dx, dy):
            return True
    return False
