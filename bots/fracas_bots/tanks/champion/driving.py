"""Where an order takes a tank, exactly, and the order that takes it to a place."""

import math
from dataclasses import dataclass

from fracas import clamp, hypot, tanks
from fracas_bots.tanks.common.motion import TOP_SPEED, inside, next_speed

ARRIVED = 3.0


@dataclass
class Pose:
    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0
    speed: float = 0.0


def start_from(pose: Pose, me: tanks.Me) -> None:
    pose.x, pose.y, pose.heading, pose.speed = me.x, me.y, me.heading, me.speed


def advance(pose: Pose, speed: float, turn: float, width: float, height: float) -> bool:
    """Carry out one tick's order on an empty field. Tells whether it ends in a wall."""
    limit = tanks.turn_limit(pose.speed)
    pose.heading = tanks.relative(pose.heading + clamp(turn, -limit, limit))
    pose.speed = next_speed(pose.speed, speed)
    east, north = tanks.project(0.0, 0.0, pose.heading, pose.speed)
    x, y = pose.x + east, pose.y + north
    back_x, back_y = inside(x, width) - x, inside(y, height) - y
    if back_x != 0 and east != 0:  # It slides back along its path.
        y += back_x * north / east
    elif back_y != 0 and north != 0:
        x += back_y * east / north
    pose.x, pose.y = inside(x, width), inside(y, height)
    crashed = back_x != 0 or back_y != 0
    if crashed:
        pose.speed = 0.0
    return crashed


def steer(pose: Pose, x: float, y: float, facing: float) -> tuple[float, float]:
    """The speed and turn towards a place, by whichever end is nearer. Once there, it lines up on `facing`."""
    distance = hypot(x - pose.x, y - pose.y)
    course = facing if distance < ARRIVED else math.degrees(math.atan2(x - pose.x, y - pose.y))
    turn, way = tanks.relative(course - pose.heading), 1.0
    if abs(turn) > 90:
        turn, way = turn - math.copysign(180.0, turn), -1.0
    # It brakes in time for the place, and slows to turn sharply.
    speed = 0.0 if distance < ARRIVED else min(TOP_SPEED, distance / 2.5, (100 - abs(turn)) / 8)
    return way * speed, turn
