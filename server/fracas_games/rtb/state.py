"""What a battle consists of."""

import math
from typing import NamedTuple

import numpy as np

from fracas_games.rtb.arena import load_arena
from fracas_jit import Record, Records
from fracas_protocol.layout import dtype
from fracas_protocol.rtb import DECLARATION, Rules

MAX_CONTACTS = 66  # In one robot's move.
_TURN_EVENTS = 2
_MOST_SHOTS_EACH, _MOST_ITEMS = 512, 4096


def _fields(kind: str, names: str) -> list[tuple[str, str]]:
    return [(name, kind) for name in names.split()]


ROUND = np.dtype(
    [("time", "f8"), *_fields("i8", "living shot_count cookie_count mine_count made")], align=True
)
PART = np.dtype([*_fields("f8", "angle rate low high"), ("mode", "i8")], align=True)
_VIEW = dtype(DECLARATION.layout.view)["view"]
ROBOT = np.dtype(
    [
        *_fields("f8", "x y vx vy energy charge throttle brake"),
        *_fields("?", "alive present dying"),  # It is `present` during its last step, and `dying` after it.
        *_fields("i8", "seat team event_count shots_lost"),
        *_fields("f8", "dx dy"),  # The cosine and sine of the body's angle.
        *((part, PART) for part in ("body", "cannon", "radar")),
        # What it sensed at its last turn.
        *_fields("f8", "time seen_x seen_y seen_heading seen_speed level"),
        ("reading", _VIEW["radar"]),
        *_fields("f8", "start_x start_y start_heading"),
    ],
    align=True,
)
COUNTS = ("timeouts", "deaths", "shots", "hits", "cookies", "mines")
# `robot` is the seat's place in this round's order of play.
SEAT = np.dtype([*_fields("i8", " ".join(("robot", "wins", *COUNTS))), ("points", "f8")], align=True)
# A shot that a merge has `spent` is in the way until its own turn comes.
SHOT = np.dtype([*_fields("f8", "x y vx vy energy"), *_fields("i8", "id owner spent")], align=True)
ITEM = np.dtype(_fields("f8", "x y energy"), align=True)
EVENT = dtype(DECLARATION.layout.lists["events"])


class Battle(NamedTuple):
    """One match. In the batch, each of these is an array with a row for each slot."""

    round: Record
    seats: Records
    robots: Records  # In the order of play, as are the rows of `events`.
    events: Records
    shots: Records  # Oldest first, like cookies and mines.
    cookies: Records
    mines: Records


def most_hits(players: int) -> int:
    """The shots that can hit one robot in a tick, those at point-blank range included."""
    return 64 + players


def list_bounds(rules: Rules, players: int) -> dict[str, int]:
    return {"events": most_hits(players) + _TURN_EVENTS + MAX_CONTACTS + players}  # Each robot may ram it.


def capacities(rules: Rules, players: int) -> tuple[int, int, int]:
    """Room for each robot to fire in every step while a shot crosses the arena twice, and for all items."""
    low, high = load_arena(rules.arena, rules.arena_scale).boundary
    crossing = math.ceil(abs(high - low) / rules.shot_speed / rules.step_seconds)
    cookies, mines = (
        min(32 + math.ceil(2 * rate * rules.timeout), _MOST_ITEMS)
        for rate in (rules.cookie_rate, rules.mine_rate)
    )
    return 256 + players * min(2 * crossing, _MOST_SHOTS_EACH), cookies, mines


def empty_state(rules: Rules, players: int, slots: int) -> Battle:
    shots, cookies, mines = capacities(rules, players)
    return Battle(
        np.zeros(slots, ROUND),
        np.zeros((slots, players), SEAT),
        np.zeros((slots, players), ROBOT),
        np.zeros((slots, players, list_bounds(rules, players)["events"]), EVENT),
        np.zeros((slots, shots), SHOT),
        np.zeros((slots, cookies), ITEM),
        np.zeros((slots, mines), ITEM),
    )
