"""The numbers that the actions' values are linear in. Nearly all lie between -1 and 1."""

import math
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Meta

from fracas import Floats, clamp, floats, sign, tanks
from fracas_bots.tanks.sarsa.learning import SENSES

TANK = 36.0  # A tank's width.
STRIDE = 25.0  # How far one move goes.
BUFFER = 100.0  # The room to keep from the walls.
PAIN_DECAY = 0.9
SQUASH_UNITS, SQUASH_DEGREES = 40.0, 30.0
MIDDLING, FAR = 250.0, 600.0  # Distances to the rival.
WHOLE_ROUND = 1_000_000
# Of the square root of an error drawn evenly from 0 to 180 degrees.
ROOT_MEAN, ROOT_SPREAD = math.sqrt(80), math.sqrt(10)


class Sense(IntEnum):
    INTERCEPT = 0
    BEARING = 1  # The rival's bearing is known. Without it, all that depends on the rival is 0.
    GUN_ANTICLOCKWISE = 2  # From the rival.
    ROOT_ERROR = 3  # Of the gun, standardised.
    RADAR_SIDE = 4  # The squashed lateral distance: positive when pointing to the right of the rival.
    GUN_SIDE = 5
    FUNNEL = 6  # Of the gun's lateral distance.
    PAIN = 7  # The power of the bullets that hit us, decaying.
    COLLIDES_AHEAD = 8
    COLLIDES_BACK = 9
    ROOM_AHEAD = 10
    ROOM_BACK = 11
    ONWARD_AHEAD = 12  # The move takes us farther from where we last were.
    ONWARD_BACK = 13
    CLOCKWISE = 14  # The funnel of the turn that would have us drive round the rival that way.
    ANTICLOCKWISE = 15
    TO_CLOCKWISE = 16  # The same turn, squashed, so that it keeps its sign.
    TO_ANTICLOCKWISE = 17
    # The rest are not in the case study.
    GUN_SWING = 18  # The gun's error in full turns of one tick, up to 1.
    GUN_SWING_SIZE = 19
    COOL = 20  # The gun can fire.
    COOL_FUNNEL = 21
    COOL_FUNNEL_NEAR = 22
    SPEED = 23
    OFF_SQUARE = 24  # Positive if a turn to the right brings us side on to the rival.
    CLOSING_TURN = 25  # Positive if a turn to the right takes us towards a far rival, or from a near one.
    INWARD_TURN = 26  # Near a wall, positive if a turn to the right takes us towards the middle.


@dataclass
class Rival:
    """As last scanned."""

    player: int = 0
    seen: int = -1  # The turn; -1 if not in this round.
    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0
    speed: float = 0.0
    turn_rate: float = 0.0


@dataclass
class Senses(tanks.Memory):
    power: Annotated[float, Meta(ge=0.1, le=3)] = 1.0
    recall: Annotated[int, Meta(ge=0)] = WHOLE_ROUND  # Ticks for which a bearing outlasts its scan.
    lead: Literal["none", "funnel", "line", "arc"] = "none"
    senses: Floats = floats(SENSES)
    rival: Rival = field(default_factory=Rival)
    last_speed: float = 0.0  # The latest that was not 0.


def squash(amount: float, scale: float = SQUASH_UNITS) -> float:
    return math.tanh(amount / scale)


def funnel(amount: float, scale: float = SQUASH_UNITS) -> float:
    """1 at 0, and -1 far to either side."""
    return 1 - 2 * abs(squash(amount, scale))


def lateral(error: float, distance: float) -> float:
    """How far to the right of a point a line passes, if it is `error` degrees clockwise of it."""
    return distance * math.tan(math.radians(error)) if abs(error) < 90 else sign(error) * math.inf


def sense(view: tanks.View, memory: Senses) -> None:
    senses, rival = memory.senses, memory.rival
    pain = senses[Sense.PAIN.value] * PAIN_DECAY
    if memory.new_round:
        pain, rival.seen, memory.last_speed = 0.0, -1, 0.0
    for event in view.events:
        if event.kind == "hit_by_bullet":
            pain += event.bullet.power
        elif event.kind == "robot_death" and event.player == rival.player:
            rival.seen = -1
    for index in range(SENSES):
        senses[index] = 0.0
    senses[Sense.INTERCEPT.value], senses[Sense.PAIN.value] = 1.0, pain
    senses[Sense.COOL.value] = view.me.gun_heat == 0 and view.me.energy > 0
    _watch(view, memory)
    _sense_field(view.me, memory)
    if _has_bearing(view, memory):
        senses[Sense.BEARING.value] = 1.0
        _sense_aim(view.me, memory)
        _sense_rival(view.me, memory)


def _has_bearing(view: tanks.View, memory: Senses) -> bool:
    return memory.rival.seen >= 0 and view.turn - memory.rival.seen <= memory.recall


def _watch(view: tanks.View, memory: Senses) -> None:
    """In a melee, keep to one rival until it is lost or a nearer one is seen."""
    rival = memory.rival
    for scan in view.scans:
        known = _has_bearing(view, memory)
        same = known and scan.player == rival.player
        if same or not known or scan.distance < tanks.distance_to(view.me, rival.x, rival.y):
            turned = tanks.relative(scan.heading - rival.heading)
            rival.turn_rate = turned / max(view.turn - rival.seen, 1) if same else 0.0
            rival.player, rival.seen = scan.player, view.turn
            rival.heading, rival.speed = scan.heading, scan.speed
            rival.x, rival.y = tanks.position_of(view.me, scan)


def meeting_point(me: tanks.Me, memory: Senses) -> tuple[float, float]:
    """Where a bullet fired now meets the rival, if that keeps its speed, and for an arc its rate of turn."""
    rival, rules = memory.rival, memory.rules
    x, y, heading = rival.x, rival.y, rival.heading
    flown = speed = tanks.bullet_speed(memory.power)
    while flown + TANK / 2 < tanks.distance_to(me, x, y):
        heading += rival.turn_rate if memory.lead == "arc" else 0.0
        x, y = tanks.project(x, y, heading, rival.speed)
        x, y = clamp(x, TANK / 2, rules.width - TANK / 2), clamp(y, TANK / 2, rules.height - TANK / 2)
        flown += speed
    return x, y


def _error(me: tanks.Me, heading: float, x: float, y: float) -> tuple[float, float]:
    """How far a heading is to the right of a point: in degrees, and as a lateral distance."""
    error = tanks.relative(heading - tanks.heading_to(me, x, y))
    return error, lateral(error, tanks.distance_to(me, x, y))


def _sense_aim(me: tanks.Me, memory: Senses) -> None:
    senses, rival = memory.senses, memory.rival
    x, y = (rival.x, rival.y) if memory.lead == "none" else meeting_point(me, memory)
    error, miss = _error(me, me.gun_heading, x, y)
    senses[Sense.FUNNEL.value] = funnel(miss)
    if senses[Sense.COOL.value] > 0:
        aim = senses[Sense.COOL_FUNNEL.value] = 1 - abs(squash(miss))
        senses[Sense.COOL_FUNNEL_NEAR.value] = aim * max(1 - tanks.distance_to(me, x, y) / FAR, 0.0)
    if memory.lead == "funnel":
        error, miss = _error(me, me.gun_heading, rival.x, rival.y)
    senses[Sense.GUN_SIDE.value] = squash(miss)
    senses[Sense.GUN_ANTICLOCKWISE.value] = error < 0
    senses[Sense.ROOT_ERROR.value] = (math.sqrt(abs(error)) - ROOT_MEAN) / ROOT_SPREAD
    senses[Sense.GUN_SWING.value] = clamp(error / 20, -1.0, 1.0)
    senses[Sense.GUN_SWING_SIZE.value] = min(abs(error) / 20, 1.0)
    senses[Sense.RADAR_SIDE.value] = squash(_error(me, me.radar_heading, rival.x, rival.y)[1])


def _sense_rival(me: tanks.Me, memory: Senses) -> None:
    senses, rival = memory.senses, memory.rival
    for back in range(2):
        x, y = tanks.project(me.x, me.y, me.heading, -STRIDE if back else STRIDE)
        senses[Sense.COLLIDES_AHEAD.value + back] = max(abs(x - rival.x), abs(y - rival.y)) < TANK
    bearing = tanks.relative(tanks.heading_to(me, rival.x, rival.y) - me.heading)
    for way in range(2):
        turn = tanks.relative(bearing + (90 if way else -90))
        senses[Sense.CLOCKWISE.value + way] = funnel(turn, SQUASH_DEGREES)
        senses[Sense.TO_CLOCKWISE.value + way] = squash(turn, SQUASH_DEGREES)
    senses[Sense.OFF_SQUARE.value] = -math.sin(math.radians(2 * bearing))
    too_far = clamp(tanks.distance_to(me, rival.x, rival.y) / MIDDLING - 1, -1.0, 1.0)
    senses[Sense.CLOSING_TURN.value] = too_far * math.sin(math.radians(bearing)) * me.speed / 8


def _room(memory: Senses, x: float, y: float) -> float:
    return min(x, y, memory.rules.width - x, memory.rules.height - y)


def _sense_field(me: tanks.Me, memory: Senses) -> None:
    senses = memory.senses
    if me.speed != 0:
        memory.last_speed = me.speed
    for back in range(2):
        stride = -STRIDE if back else STRIDE
        x, y = tanks.project(me.x, me.y, me.heading, stride + sign(stride) * BUFFER)
        senses[Sense.ROOM_AHEAD.value + back] = _room(memory, x, y) >= 0
        senses[Sense.ONWARD_AHEAD.value + back] = stride * memory.last_speed > 0
    senses[Sense.SPEED.value] = me.speed / 8
    if _room(memory, me.x, me.y) < BUFFER:
        middle = tanks.heading_to(me, memory.rules.width / 2, memory.rules.height / 2)
        senses[Sense.INWARD_TURN.value] = math.sin(math.radians(middle - me.heading)) * me.speed / 8
