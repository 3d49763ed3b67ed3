"""What a battle consists of."""

import math
from typing import NamedTuple

import numpy as np

from fracas_games.tanks.teams import team_sizes
from fracas_jit import Record, Records
from fracas_protocol.layout import dtype
from fracas_protocol.tanks import DECLARATION, PLACINGS, SCORE_PARTS, Rules

HALF_SIZE = 18.0
SIZE = 36.0
SLOWEST_BULLET = 11.0


def _record(floats: str = "", ints: str = "", flags: str = "", **records: object) -> np.dtype[np.void]:
    groups = ((floats, "f8"), (ints, "i8"), (flags, "?"))
    fields = [(name, kind) for names, kind in groups for name in names.split()]
    return np.dtype([*records.items(), *fields], align=True)


# `listed` turns every shuffle off, as in the traces recorded from Robocode.
ROUND = _record(floats="pool", ints="turn idle living teams_left bullet_count", flags="listed")
COMMAND = _record(floats="speed body gun radar fire", flags="rescan")
SCORE = _record(floats=" ".join(SCORE_PARTS), ints=" ".join(("wins", "shots", "hits", *PLACINGS)))
TEAM = _record(score=SCORE, ints="members living", flags="placed")
DIRECTION = _record(floats="heading x y", flags="known")
TANK = _record(
    command=COMMAND,
    ahead=DIRECTION,
    radar_edge=DIRECTION,
    # (left, bottom) is the stored box, which lags behind (x, y) after a ram.
    floats="x y speed body gun radar energy heat left bottom last_x last_y last_body last_gun last_radar",
    ints="player number fired event_count scan_count",
    # A tank is `present` for the whole of the tick in which it dies.
    flags="alive present blocked droid",
)
# `owner` is a seat, and `player` and `number` are what views call it.
BULLET = _record(
    floats="power heading x y last_x last_y step_x step_y",
    ints="id owner player number",
    flags="flying advanced",
)
# Events and scans are kept as they are sent, in degrees.
EVENT = dtype(DECLARATION.layout.lists["events"])
SCAN = dtype(DECLARATION.layout.lists["scans"])


class Battle(NamedTuple):
    """One match. In the batch, each of these is an array with a row for each slot."""

    round: Record
    teams: Records  # By player.
    tanks: Records
    bullets: Records
    events: Records
    scans: Records
    tallies: Records  # By attacking player and victim: the damage that a killing blow earns a bonus on.
    turns: Records  # Room for the order in which bullets, and then tanks, take their turns.


def list_bounds(rules: Rules, players: int) -> dict[str, int]:
    """Bounds that no play can pass, so that nothing is ever dropped for want of room."""
    longest_flight = math.hypot(rules.width, rules.height) / SLOWEST_BULLET + 1
    shortest_reload = math.floor(1 / rules.gun_cooling)  # A shot leaves a heat above 1.
    bullets = math.ceil(longest_flight / shortest_reload) + 1
    sizes = team_sizes(rules, players)
    # Every bullet may end on this tank; each other tank may ram it and die; it may ram, hit a wall, and end;
    # each teammate may signal.
    events = sum(sizes) * (bullets + 2) + 3 + max(sizes) - 1
    return {"scans": sum(sizes) - 1, "bullets": bullets, "events": events}


def create_state(rules: Rules, players: int, slots: int) -> Battle:
    bounds, tanks = list_bounds(rules, players), sum(team_sizes(rules, players))
    return Battle(
        np.zeros(slots, ROUND),
        np.zeros((slots, players), TEAM),
        np.zeros((slots, tanks), TANK),
        np.zeros((slots, tanks * bounds["bullets"]), BULLET),
        np.zeros((slots, tanks, bounds["events"] + 1), EVENT),  # With a spare row.
        np.zeros((slots, tanks, bounds["scans"]), SCAN),
        np.zeros((slots, players, tanks)),
        np.zeros((slots, tanks * bounds["bullets"]), np.int64),
    )
