"""A wave is the circle of all the places where one bullet could be. Both sides' shots are waves."""

import math
from dataclasses import dataclass

from fracas import Floats, floats, hypot, sign, tanks
from fracas_bots.tanks.common import guns
from fracas_bots.tanks.common.enemies import Enemy
from fracas_bots.tanks.common.guns import Shot
from fracas_bots.tanks.common.motion import HALF_SIZE, TOP_SPEED
from fracas_jit import outlined

FEATURES = 12
LONG_AGO = 60  # Ticks.
FAR_WALL = 400.0


@dataclass
class Habit:
    """What a single sighting of a tank does not show."""

    way: float = 1.0  # Forwards, or -1. A tank at rest keeps its last.
    gain: float = 0.0  # Of speed, in a tick.
    bend: float = 0.0  # To the right, straight on (0) or to the left (-1).
    since_braking: int = 0
    since_bend: int = 0


@dataclass
class Wave:
    flying: bool = False
    player: int = 0  # The enemy that fired it, or that it was fired at.
    turn: int = 0  # When its radius is 0.
    x: float = 0.0
    y: float = 0.0
    power: float = 0.0
    speed: float = 0.0
    heading: float = 0.0  # Straight at the target. An offset is the degrees clockwise from this.
    east: float = 0.0  # The same, as a vector.
    north: float = 0.0
    escape: float = 0.0  # The offset at guess factor 1: as far as the target can get, the way it is going.
    linear: float = 0.0  # The offsets at which these two guns would fire.
    circular: float = 0.0
    low: float = 0.0  # Tangents of the least and greatest offsets that have hit the target so far.
    high: float = 0.0
    features: Floats = floats(FEATURES)


def note_habit(habit: Habit, before: Habit, tank: Enemy) -> None:
    """The two habits may be one and the same."""
    bend = 0.0 if abs(tank.turn_rate) < 0.5 else sign(tank.turn_rate)
    habit.gain = (abs(tank.speed) - abs(tank.last_speed)) / tank.gap if tank.gap > 0 else 0.0
    habit.since_braking = before.since_braking + tank.gap if tank.gap > 0 and habit.gain > -0.01 else 0
    habit.since_bend = before.since_bend + tank.gap if tank.gap > 0 and bend == before.bend else 0
    habit.way, habit.bend = before.way if tank.speed == 0 else sign(tank.speed), bend


def room(tank: Enemy, course: float, shot: Shot) -> float:
    """How far it can drive that way before a wall, as a share of what is far."""
    east, north = tanks.project(0.0, 0.0, course, 1.0)
    across = (shot.width - tank.x if east > 0 else tank.x) - HALF_SIZE
    along = (shot.height - tank.y if north > 0 else tank.y) - HALF_SIZE
    return min(across / (abs(east) + 1e-9), along / (abs(north) + 1e-9), FAR_WALL) / FAR_WALL


@outlined
def launch(wave: Wave, player: int, turn: int, shot: Shot, target: Enemy, habit: Habit) -> None:
    """The features are what the gunner knew of its target, each over a range of about 1."""
    wave.flying, wave.player, wave.turn, wave.x, wave.y = True, player, turn, shot.x, shot.y
    wave.power, wave.speed = shot.power, tanks.bullet_speed(shot.power)
    wave.heading = guns.point(target, shot)
    wave.east, wave.north = tanks.project(0.0, 0.0, wave.heading, 1.0)
    wave.linear = tanks.relative(guns.linear(target, shot) - wave.heading)
    wave.circular = tanks.relative(guns.circular(target, shot) - wave.heading)
    forget_contact(wave)
    course = target.heading if habit.way > 0 else target.heading + 180
    across, away = tanks.project(0.0, 0.0, course - wave.heading, 1.0)
    wave.escape = sign(across) * math.degrees(math.asin(TOP_SPEED / wave.speed))
    features = wave.features
    features[0] = player
    features[1] = hypot(target.x - shot.x, target.y - shot.y) / wave.speed / LONG_AGO
    features[2] = abs(target.speed) / TOP_SPEED
    features[3] = math.atan2(abs(across), away) / math.pi
    features[4] = habit.gain / 3
    features[5] = sign(across) * target.turn_rate / 10
    features[6] = room(target, course, shot)
    features[7] = room(target, course + 180, shot)
    features[8] = min(habit.since_braking, LONG_AGO) / LONG_AGO
    features[9] = min(habit.since_bend, LONG_AGO) / LONG_AGO
    features[10] = wave.linear / wave.escape
    features[11] = wave.circular / wave.escape


def radius(wave: Wave, turn: int) -> float:
    return (turn - wave.turn) * wave.speed


def slope_to(wave: Wave, east: float, north: float) -> float:
    """The tangent of the offset of a step from the wave's centre. It sorts as the offset does, for less."""
    return (east * wave.north - north * wave.east) / max(east * wave.east + north * wave.north, 1e-6)


def offset_of(slope: float) -> float:
    return math.degrees(math.atan(slope))


def forget_contact(wave: Wave) -> None:
    wave.low, wave.high = math.inf, -math.inf


def sweep(wave: Wave, turn: int, x: float, y: float) -> bool:
    """Widen the contact by the bullets that hit a tank which is there at that turn. True once it is past."""
    east, north, inner = x - wave.x, y - wave.y, radius(wave, turn)
    near_x, near_y = max(abs(east) - HALF_SIZE, 0.0), max(abs(north) - HALF_SIZE, 0.0)
    outer = inner + wave.speed
    if inner < 0 or outer * outer < near_x * near_x + near_y * near_y:
        return False
    far_x, far_y = abs(east) + HALF_SIZE, abs(north) + HALF_SIZE
    if inner * inner > far_x * far_x + far_y * far_y:
        return True
    touch_box(wave, east, north, inner, outer)
    return False


@outlined
def touch_box(wave: Wave, east: float, north: float, inner: float, outer: float) -> None:
    """The part of a box in a ring is widest at a corner, or where a side crosses one of the two circles."""
    for side in (-HALF_SIZE, HALF_SIZE):
        x, y = east + side, north + side
        for end in (north - HALF_SIZE, north + HALF_SIZE):
            if inner * inner <= x * x + end * end <= outer * outer:
                touch(wave, x, end)
        for reach in (inner, outer):
            for way in (-1.0, 1.0):
                if reach >= abs(x):
                    crossing = way * math.sqrt(reach * reach - x * x)
                    if abs(crossing - north) <= HALF_SIZE:
                        touch(wave, x, crossing)
                if reach >= abs(y):
                    crossing = way * math.sqrt(reach * reach - y * y)
                    if abs(crossing - east) <= HALF_SIZE:
                        touch(wave, crossing, y)


def touch(wave: Wave, east: float, north: float) -> None:
    slope = slope_to(wave, east, north)
    wave.low, wave.high = min(wave.low, slope), max(wave.high, slope)
