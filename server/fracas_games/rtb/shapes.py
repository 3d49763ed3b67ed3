"""When a moving disc meets one shape.

The disc has the radius `size` and the velocity (vx, vy). (yx, yy) leads from it to the shape's own point.
"""

import math

from fracas_games.rtb.arena import ARC, CIRCLE, INNER_CIRCLE, LINE
from fracas_jit import Record, outlined
from fracas_protocol.rtb import NEVER


def unit(x: float, y: float) -> tuple[float, float]:
    length = math.sqrt(x * x + y * y)
    return (x / length, y / length) if length > 0 else (0.0, 0.0)


def _quadratic(yx: float, yy: float, vx: float, vy: float, apart: float) -> tuple[float, float, float]:
    """The two are `apart` at the times (closing ± sqrt(discriminant)) / square."""
    closing, square = vx * yx + vy * yy, vx * vx + vy * vy
    return closing, closing * closing + square * (apart * apart - (yx * yx + yy * yy)), square


def disc_time(yx: float, yy: float, vx: float, vy: float, apart: float) -> float:
    closing, discriminant, square = _quadratic(yx, yy, vx, vy, apart)
    if (closing > 0) & (discriminant >= 0):  # One branch that is seldom taken beats two that often are.
        return max(0.0, (closing - math.sqrt(discriminant)) / square)
    return NEVER


def wall_time(wall: Record, x: float, y: float, vx: float, vy: float, size: float) -> float:
    yx, yy = wall.x - x, wall.y - y
    if wall.shape == LINE:
        return _line_time(wall, yx, yy, vx, vy, size)
    if wall.shape == CIRCLE:
        return disc_time(yx, yy, vx, vy, wall.radius + size)
    return _hollow_time(wall, yx, yy, vx, vy, size)


def _line_time(wall: Record, yx: float, yy: float, vx: float, vy: float, size: float) -> float:
    crossing, across = wall.ux * vy - wall.uy * vx, wall.ux * yy - wall.uy * yx
    margin = math.copysign(size + wall.radius, crossing)
    time = (across - margin) / crossing
    place = (vx * yy - vy * yx - margin * (vx * wall.ux + vy * wall.uy)) / crossing
    beside = -(yx * wall.ux + yy * wall.uy)
    nearing = (crossing != 0) & (across * math.copysign(1.0, crossing) >= 0)
    within = (place >= 0) & (place <= wall.length) & ((time >= 0) | ((beside >= 0) & (beside <= wall.length)))
    return max(0.0, time) if nearing & within else NEVER


@outlined
def _hollow_time(wall: Record, yx: float, yy: float, vx: float, vy: float, size: float) -> float:
    if vx * vx + vy * vy == 0:
        return NEVER
    if wall.shape == ARC and _beyond_middle(wall, yx, yy):
        time = disc_time(yx, yy, vx, vy, wall.radius + size)
        if time == NEVER or _spans(wall, time * vx - yx, time * vy - yy):
            return time
    radius = wall.inner_radius if wall.shape == ARC else wall.radius
    closing, discriminant, square = _quadratic(yx, yy, vx, vy, radius - size)
    if discriminant < 0:
        return NEVER if wall.shape == ARC else 0.0
    time = max(0.0, (closing + math.sqrt(discriminant)) / square)
    return time if wall.shape == INNER_CIRCLE or _spans(wall, time * vx - yx, time * vy - yy) else NEVER


def _beyond_middle(arc: Record, x: float, y: float) -> bool:
    return bool(math.sqrt(x * x + y * y) > (arc.inner_radius + arc.radius) / 2)


def _spans(arc: Record, x: float, y: float) -> bool:
    bearing = math.atan2(y, x)
    if arc.start <= arc.end:
        return bool(arc.start <= bearing <= arc.end)
    return bool(bearing >= arc.start or bearing <= arc.end)


def wall_normal(wall: Record, x: float, y: float) -> tuple[float, float]:
    """It points to the side on which (x, y) lies."""
    x, y = x - wall.x, y - wall.y
    if wall.shape == LINE:
        side = 1.0 if wall.ux * y - wall.uy * x > 0 else -1.0
        return -side * wall.uy, side * wall.ux
    outside = wall.shape == CIRCLE or (wall.shape == ARC and _beyond_middle(wall, x, y))
    side = 1.0 if outside else -1.0
    return unit(side * x, side * y)


def touches_wall(wall: Record, x: float, y: float, size: float) -> bool:
    x, y = x - wall.x, y - wall.y
    if wall.shape == LINE:
        across, along = wall.ux * y - wall.uy * x, wall.ux * x + wall.uy * y
        return bool(abs(across) <= wall.radius + size and 0 <= along <= wall.length)
    distance = math.sqrt(x * x + y * y)
    if wall.shape == INNER_CIRCLE:
        return bool(distance >= abs(wall.radius - size))
    if distance > wall.radius + size:
        return False
    return bool(wall.shape == CIRCLE or (distance >= wall.inner_radius - size and _spans(wall, x, y)))
