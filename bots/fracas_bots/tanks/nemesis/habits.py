"""An enemy's driving as `nemesis-2` sees it: the situation that it was in, and the controls that it chose.

Predicting controls, and leaving their effects to the rules, spares the network from learning physics.
"""

import math
from dataclasses import dataclass

from fracas import Ints, clamp, hypot, sign, tanks
from fracas_bots.tanks.common.guns import Shot, towards
from fracas_bots.tanks.common.motion import HALF_SIZE, TOP_SPEED, inside, next_speed
from fracas_jit import outlined

STEERINGS, STRAIGHT = 9, 4  # From full left to full right.
THROTTLES = 4
HOLD, FORWARD, REVERSE, STOP = range(THROTTLES)
BEND_STEP, BEND_STEPS = 8.0, 37  # Degrees, and how many of them to each side.
PAUSE = 6  # Ticks of going straight that end a bend.
# Each aspect of a situation falls into one of its bins, and each bin is an input.
ASPECTS = {
    "speed": 17,
    "steering": STEERINGS,
    "throttle and way": 2 * THROTTLES,
    "bend so far": 2 * BEND_STEPS + 1,
    "time on this steering": 14,
    "time on this throttle": 14,
    "room ahead": 12,
    "bearing to us": 12,
    "distance to us": 6,
}
BINS = tuple(ASPECTS.values())


@dataclass
class Situation:
    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0
    speed: float = 0.0
    way: float = 1.0  # The sign of its speed when it last had any.
    bend: float = 0.0  # Degrees turned since it began to turn to this side.
    steering: int = STRAIGHT
    throttle: int = HOLD
    steering_ticks: int = 0
    throttle_ticks: int = 0


def place(it: Situation, x: float, y: float, heading: float, speed: float) -> None:
    it.x, it.y, it.heading, it.speed = x, y, heading, speed
    if speed != 0:
        it.way = sign(speed)


def forget(it: Situation) -> None:
    it.way, it.bend, it.steering, it.throttle = 1.0, 0.0, STRAIGHT, HOLD
    it.steering_ticks = it.throttle_ticks = 0


def copy_into(it: Situation, source: Situation) -> None:
    it.x, it.y, it.heading, it.speed = source.x, source.y, source.heading, source.speed
    it.way, it.bend, it.steering, it.throttle = source.way, source.bend, source.steering, source.throttle
    it.steering_ticks, it.throttle_ticks = source.steering_ticks, source.throttle_ticks


def room(coordinate: float, step: float, size: float) -> float:
    """Steps until a tank meets the wall on one axis."""
    left = size - HALF_SIZE - coordinate if step > 0 else coordinate - HALF_SIZE
    return max(left, 0.0) / abs(step) if abs(step) > 1e-9 else size


@outlined
def describe(it: Situation, shot: Shot, inputs: Ints) -> None:
    """Fill in the index of each aspect's input. `shot` says where we are."""
    east, north = tanks.project(0.0, 0.0, it.heading, it.way)
    values = (
        it.speed + TOP_SPEED + 0.5,
        float(it.steering),
        float(2 * it.throttle + (it.way > 0)),
        it.bend / BEND_STEP + BEND_STEPS + 0.5,
        2 * math.log2(1.0 + it.steering_ticks),
        2 * math.log2(1.0 + it.throttle_ticks),
        math.sqrt(min(room(it.x, east, shot.width), room(it.y, north, shot.height)) / 2),
        tanks.absolute(towards(shot, it.x, it.y) + 180 - it.heading) / 30,
        hypot(it.x - shot.x, it.y - shot.y) / 100,
    )
    first = 0
    for aspect in range(len(BINS)):
        inputs[aspect] = first + int(clamp(values[aspect], 0.0, BINS[aspect] - 1.0))
        first += BINS[aspect]


def speed_after(speed: float, throttle: int) -> float:
    return next_speed(speed, (speed, TOP_SPEED, -TOP_SPEED, 0.0)[throttle])


def steering_of(it: Situation, turn: float) -> int:
    return int(STRAIGHT * (1 + clamp(turn / tanks.turn_limit(it.speed), -1.0, 1.0)) + 0.5)


def throttle_of(it: Situation, speed: float) -> int:
    """The throttle that comes nearest to that speed. A stop that no brake could make was a collision."""
    best = HOLD
    if abs(speed - it.speed) <= 2.001:
        for throttle in range(1, THROTTLES):
            if abs(speed_after(it.speed, throttle) - speed) < abs(speed_after(it.speed, best) - speed) - 1e-9:
                best = throttle
    return best


def note_controls(it: Situation, steering: int, throttle: int, turn: float) -> None:
    it.steering_ticks = it.steering_ticks + 1 if steering == it.steering else 0
    it.throttle_ticks = it.throttle_ticks + 1 if throttle == it.throttle else 0
    it.steering, it.throttle = steering, throttle
    if steering != STRAIGHT:
        it.bend = turn + (it.bend if it.bend * turn > 0 else 0.0)
    elif it.steering_ticks >= PAUSE:
        it.bend = 0.0


def advance(it: Situation, steering: int, throttle: int, shot: Shot) -> None:
    """One tick under those controls. A wall stops it."""
    turn = (steering / STRAIGHT - 1) * tanks.turn_limit(it.speed)
    note_controls(it, steering, throttle, turn)
    speed = speed_after(it.speed, throttle)
    x, y = tanks.project(it.x, it.y, it.heading + turn, speed)
    free_x, free_y = inside(x, shot.width), inside(y, shot.height)
    blocked = abs(free_x - x) + abs(free_y - y) > 1e-6
    place(it, free_x, free_y, it.heading + turn, 0.0 if blocked else speed)
