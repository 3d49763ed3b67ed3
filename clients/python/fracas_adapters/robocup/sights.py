"""Writes `see` and `see_global`. It is compiled, as their numbers are most of the adapter's work.

Each function takes the place in `out` to write at, and gives the place after what it wrote.
"""

import functools
import math
from collections.abc import Callable

import numpy as np

from fracas_adapters.robocup.scenery import (
    BALL,
    COACHES_GOALS,
    GOALS,
    LINES,
    LUCK_MODULUS,
    MARKS,
    NEAR_BALL,
    NEAR_FLAG,
    NEAR_GOAL,
    NEAR_PLAYER,
    NUMBERS,
    PLAYERS,
    SCENERY,
    SEE,
    SEE_GLOBAL,
)
from fracas_jit import Record, Records, compile_function, outlined
from fracas_protocol.layout import dtype
from fracas_protocol.pitch import (
    CLEAR_RANGE,
    FEELING_RANGE,
    HALF_LENGTH,
    HALF_WIDTH,
    angle_of,
    blurred,
    cone_angle,
    project,
    relative,
    rounded,
)
from fracas_protocol.soccer import DECLARATION

VIEW, SIGHTING = dtype(DECLARATION.layout.view), dtype(DECLARATION.layout.lists["others"])
SIGHT_BYTES = 8192
FARTHEST = 125.096
LANDMARK_STEP, BODY_STEP = 0.01, 0.1
SPACE, MINUS, POINT, ZERO, CLOSE, KICKING, TACKLING, BOOKED = b" -.0)kty"


@functools.cache
def compiled_writer() -> Callable[..., int]:
    views, others = np.frombuffer(b"", VIEW), np.frombuffer(b"", SIGHTING)
    example = (views, 0, others, np.zeros(1, SCENERY), False, np.zeros(1, np.uint8))
    subject = "the RoboCup adapter"
    return compile_function(write_sight, example, subject=subject, codes=DECLARATION.codes, checked=True)


def write_sight(
    views: Records, index: int, others: Records, scenes: Records, coach: bool, out: Records
) -> int:
    """The whole datagram for one view."""
    view, scenery = views[index]["view"], scenes[0]
    at = put_number(out, put_word(out, 0, scenery, SEE_GLOBAL if coach else SEE), float(view.time), 0)
    if coach:
        at = put_truth(out, at, scenery, view, others)
    else:
        at = put_landmarks(out, at, scenery, view.me)
        at = put_bodies(out, at, scenery, view, others)
        at = put_lines(out, at, scenery, view.me)
    out[at], out[at + 1] = CLOSE, 0
    return at + 2


@outlined
def put_word(out: Records, at: int, scenery: Record, word: int) -> int:
    length = 0
    while scenery.words[word, length]:
        out[at + length] = scenery.words[word, length]
        length += 1
    return at + length


@outlined
def put_number(out: Records, at: int, value: float, decimals: int) -> int:
    """After a space, and with no needless zeros."""
    for _ in range(decimals):
        value *= 10
    whole = int(np.rint(abs(value)))
    while decimals and whole % 10 == 0:
        whole, decimals = whole // 10, decimals - 1
    out[at], out[at + 1] = SPACE, MINUS
    at += 2 if value < 0 and whole else 1
    digits, rest = 1, whole // 10
    while rest or digits <= decimals:
        digits, rest = digits + 1, rest // 10
    end = at + digits + (decimals > 0)
    for place in range(end - 1, at - 1, -1):
        if decimals and place == end - 1 - decimals:
            out[place] = POINT
        else:
            out[place], whole = ZERO + whole % 10, whole // 10
    return end


def put_letter(out: Records, at: int, letter: int) -> int:
    out[at], out[at + 1] = SPACE, letter
    return at + 2


def put_doing(out: Records, at: int, row: Record) -> int:
    return at if row.doing == "none" else put_letter(out, at, KICKING if row.doing == "kick" else TACKLING)


def close(out: Records, at: int) -> int:
    out[at] = CLOSE
    return at + 1


def put_landmarks(out: Records, at: int, scenery: Record, me: Record) -> int:
    face, half_cone = me.body + me.neck, cone_angle(me.width) / 2 if scenery.cone else 181.0
    face_x, face_y = project(0.0, 0.0, face, 1.0)
    edge = math.cos(math.radians(half_cone)) - 0.01  # A cosine rules most out, and is cheaper than an angle.
    focus_x, focus_y = project(0.0, 0.0, face + me.focus_direction, me.focus_distance)
    for mark in range(MARKS):
        x, y = scenery.marks[mark, 0] - me.x, scenery.marks[mark, 1] - me.y
        distance = math.sqrt(x * x + y * y)
        if distance > FEELING_RANGE and x * face_x + y * face_y < edge * distance:
            continue
        bearing = relative(angle_of(x, y) - face)
        visible = abs(bearing) < half_cone and distance < FARTHEST
        if not visible and distance > FEELING_RANGE:
            continue
        seen = blurred(distance, LANDMARK_STEP)
        if me.focus_distance > 0:
            off = math.sqrt((x - focus_x) * (x - focus_x) + (y - focus_y) * (y - focus_y))
            seen = max((seen + distance + blurred(off, LANDMARK_STEP) - off) / 2, 0.0)
        seen = rounded(seen, 0.1)
        at = put_word(out, at, scenery, mark if visible else NEAR_GOAL if mark in GOALS else NEAR_FLAG)
        at = put_number(out, put_number(out, at, seen, 1), bearing, 0)
        scenery.luck = scenery.luck * 48271 % LUCK_MODULUS
        if visible and scenery.luck / LUCK_MODULUS >= seen / CLEAR_RANGE - 1:
            at = put_motion(out, at, x, y, -me.vx, -me.vy, seen)
        at = close(out, at)
    return at


@outlined
def put_motion(out: Records, at: int, x: float, y: float, vx: float, vy: float, seen: float) -> int:
    """Of something at (x, y) from the player. Figures that were rounded before come out the same."""
    squared = max(x * x + y * y, 1e-20)
    at = put_number(out, at, seen * rounded((vx * x + vy * y) / squared, 0.02), 3)
    return put_number(out, at, math.degrees((vy * x - vx * y) / squared), 1)


@outlined
def put_body(out: Records, at: int, scenery: Record, me: Record, body: Record, detailed: bool) -> int:
    x, y = body.x - me.x, body.y - me.y
    distance = math.sqrt(x * x + y * y)
    seen = rounded(blurred(distance, BODY_STEP) if scenery.exact else distance, 0.1)
    at = put_number(out, put_number(out, at, seen, 1), relative(angle_of(x, y) - me.body - me.neck), 0)
    return put_motion(out, at, x, y, body.vx - me.vx, body.vy - me.vy, seen) if detailed else at


def player_word(row: Record) -> int:
    word: int = PLAYERS + NUMBERS * (row.team == "theirs") + row.number
    return NEAR_PLAYER if row.team == "none" else word


def put_bodies(out: Records, at: int, scenery: Record, view: Record, others: Records) -> int:
    me, ball, face = view.me, view.ball, view.me.body + view.me.neck
    if ball.seen:
        felt = not ball.detailed and abs(ball.x - me.x) + abs(ball.y - me.y) < CLEAR_RANGE / 2
        at = put_word(out, at, scenery, NEAR_BALL if felt else BALL)
        at = close(out, put_body(out, at, scenery, me, ball, ball.detailed))
    for index in range(view.others.start, view.others.start + view.others.count):
        row = others[index]
        at = put_body(out, put_word(out, at, scenery, player_word(row)), scenery, me, row, row.number > 0)
        if row.number > 0:
            at = put_number(out, at, relative(row.body - face), 0)
            at = put_number(out, at, relative(row.face - face), 0)
            at = put_doing(out, put_arm(out, at, scenery, row, face), row)
        at = close(out, at)
    return at


def put_arm(out: Records, at: int, scenery: Record, row: Record, face: float) -> int:
    x, y = scenery.arms[row.number, 0], scenery.arms[row.number, 1]
    if row.team != "ours" or math.isnan(x):
        return at
    return put_number(out, at, relative(angle_of(x - row.x, y - row.y) - face), 0)


def put_lines(out: Records, at: int, scenery: Record, me: Record) -> int:
    """Those that the ray along the player's face crosses."""
    x, y = scenery.ahead * me.x, scenery.ahead * me.y
    face = me.body + me.neck + 90 * (1 - scenery.ahead)
    room = 1 if abs(x) < HALF_LENGTH and abs(y) < HALF_WIDTH else 2
    for line in range(4):
        upright, side = line < 2, 2 * (line % 2) - 1
        gap = side * HALF_LENGTH - x if upright else side * HALF_WIDTH - y
        forwards = gap > 0 or (gap == 0 and side > 0)
        angle = relative((0 if upright else 90) + (0 if forwards else 180) - face)
        if room == 0 or abs(angle) >= 90:
            continue
        aside = gap * math.tan(math.radians(angle))
        if abs(y - aside) <= HALF_WIDTH if upright else abs(x + aside) <= HALF_LENGTH:
            distance = blurred(abs(gap / math.cos(math.radians(angle))), LANDMARK_STEP)
            at = put_number(out, put_word(out, at, scenery, LINES + line), distance, 1)
            at = close(out, put_number(out, at, angle - 90 if angle > 0 else angle + 90, 0))
            room -= 1
    return at


@outlined
def put_state(out: Records, at: int, scenery: Record, body: Record) -> int:
    for value in (body.x, body.y, body.vx, body.vy):
        at = put_number(out, at, scenery.ahead * value, 6)
    return at


def put_truth(out: Records, at: int, scenery: Record, view: Record, others: Records) -> int:
    """A coach sees everything in the left team's frame."""
    at = put_word(out, put_word(out, at, scenery, COACHES_GOALS), scenery, BALL)
    at, turned = close(out, put_state(out, at, scenery, view.ball)), 90 * (1 - scenery.ahead)
    for index in range(view.others.start, view.others.start + view.others.count):
        row = others[index]
        at = put_state(out, put_word(out, at, scenery, player_word(row)), scenery, row)
        at = put_number(out, at, relative(row.body + turned), 0)
        at = put_number(out, at, relative(row.face - row.body), 0)
        at = put_doing(out, put_arm(out, at, scenery, row, turned), row)
        if scenery.booked[player_word(row) - PLAYERS]:
            at = put_letter(out, at, BOOKED)
        at = close(out, at)
    return at
