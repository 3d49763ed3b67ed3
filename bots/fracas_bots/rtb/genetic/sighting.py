"""For the fifth instruction set: where the radar last saw a robot, and how to hit it from a moving one."""

import math
from dataclasses import dataclass

from fracas import hypot, rtb

NEVER_SEEN = -1000.0
LOST = 3.0  # Seconds after a sighting.
SOONEST, LATEST = 0.6, 2.5  # Seconds between two sightings that tell a speed. A ray is too coarse for less.


@dataclass
class Sighting:
    time: float = NEVER_SEEN
    x: float = 0.0
    y: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    earlier_time: float = NEVER_SEEN
    earlier_x: float = 0.0
    earlier_y: float = 0.0


def update(sighting: Sighting, view: rtb.View, rules: rtb.Options) -> None:
    if view.time == 0:
        sighting.time = sighting.earlier_time = NEVER_SEEN
        sighting.x = sighting.y = sighting.vx = sighting.vy = 0.0
    if view.radar.object != "robot":
        return
    direction = view.me.heading + view.radar.angle
    distance = view.radar.distance + rules.robot_radius * math.pi / 4  # To its middle, on average.
    sighting.x = view.me.x + distance * math.cos(direction)
    sighting.y = view.me.y + distance * math.sin(direction)
    sighting.time, gap = view.time, view.time - sighting.earlier_time
    if gap > SOONEST:
        sighting.vx = (sighting.x - sighting.earlier_x) / gap if gap < LATEST else 0.0
        sighting.vy = (sighting.y - sighting.earlier_y) / gap if gap < LATEST else 0.0
        sighting.earlier_time, sighting.earlier_x, sighting.earlier_y = view.time, sighting.x, sighting.y


def range_of(sighting: Sighting, view: rtb.View) -> float:
    return hypot(sighting.x - view.me.x, sighting.y - view.me.y)


def aim(sighting: Sighting, view: rtb.View, rules: rtb.Options, vx: float, vy: float, lead: float) -> float:
    """The cannon's angle. A shot keeps the shooter's velocity, and `lead` is a share of the target's."""
    flight = range_of(sighting, view) / rules.shot_speed
    ahead = lead * (flight + view.time - sighting.time)
    x, y = sighting.x + ahead * sighting.vx - flight * vx, sighting.y + ahead * sighting.vy - flight * vy
    return rtb.angle_to(view, x, y)
