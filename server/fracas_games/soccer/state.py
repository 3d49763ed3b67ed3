"""What a match consists of. All of it is in the frame of team 0, which attacks +x."""

from typing import NamedTuple

import numpy as np
from msgspec import Struct, inspect

from fracas_games.chance import STREAM
from fracas_jit import Record, Records
from fracas_protocol.layout import Planner, dtype
from fracas_protocol.records import writer
from fracas_protocol.soccer import DECLARATION, Vision

NOBODY = -1  # As a seat or as a team.
MOST_SEATS, TYPES = 24, 18
# In one cycle: each seat's type, the five calls at most that its action brings, and the referee's own.
MOST_NOTICES = 6 * MOST_SEATS + 16
HIT_BALL, HIT_PLAYER, HIT_POST = 1, 2, 4


class Setup(Struct, frozen=True):
    """The rules of either game as the kernels take them, so that one compilation serves both."""

    left: int
    right: int
    vision: Vision
    noise: float
    coaches: bool = False
    half_cycles: int = 0
    extra_half_cycles: int = 0
    kick_off_wait: int = 0
    offside: bool = False
    foul_chance: float = 0.0
    mixed_types: bool = False
    keepaway: bool = False
    square: float = 0.0
    episode_cycles: int = 0
    par_seconds: float = 0.0
    tireless: bool = False

    def records(self) -> Records:
        return np.frombuffer(bytearray(_pack_setup(self)), dtype(SETUP))


SETUP = Planner(DECLARATION.codes).plan("setup", inspect.type_info(Setup))
_pack_setup = writer(SETUP)


def _record(floats: str = "", ints: str = "", flags: str = "", **others: object) -> np.dtype[np.void]:
    kinds = dict.fromkeys(floats.split(), "f8") | dict.fromkeys(ints.split(), "i8")
    return np.dtype(list((kinds | others | dict.fromkeys(flags.split(), "?")).items()), align=True)


BUILD = dtype(DECLARATION.layout.lists["types"])
# The ball is a body like any other, of which only the first two lines matter.
BODY = _record(
    floats="x y vx vy ax ay "
    "shift_x shift_y "  # The sum of the places that its collisions propose.
    "body next_body neck stamina effort recovery capacity focus_distance focus_direction "
    "left_power left_direction right_power right_direction "
    "last_x last_y mark_x mark_y",
    ints="shifts collided team number type width since_look luck did tried since_dash "
    "tackling fouled catch_ban cards signal listen_to",
    build=BUILD,
    stream=STREAM,
    say=dtype(DECLARATION.layout.lists["events"])["text"],
    # A coach and a player who has been sent off are not `playing`. `marked` is in an offside position.
    flags="playing goalie bumped marked assigned spoke",
)
COUNTS = ("kicks", "tackles", "catches", "fouls", "offsides", "corners", "possession")
# Only `goals`, `substitutions` and `used_types` start anew with each round.
TEAM = _record(floats="score", ints=" ".join(("goals substitutions used_types wins total_goals", *COUNTS)))
NOTICE = _record(ints="kind call team number type")
REFEREE = _record(
    floats="anchor_x anchor_y ball_x ball_y spot_x spot_y hardest_touch",
    ints="half "
    "checks "  # Of the present mode, so far.
    "stuck_checks to_clear goalie_moves taking_cycles "
    "taker indirect_taker toucher touch_cycle marking_cycle passer earlier_passer pass_cycle touching_teams",
    flags="taker_ran indirect",
)
MATCH = _record(
    floats="seconds",
    # `cycle` never stands still, as `time` does. `restart` is the team that takes it.
    ints="cycle time mode mode_age restart holder count seats notice_count speakers episodes",
    setup=dtype(SETUP),
    ball=BODY,
    members=(BODY, (MOST_SEATS,)),  # By seat: first the `count` players, then any coaches.
    teams=(TEAM, (2,)),
    referee=REFEREE,
    notices=(NOTICE, (MOST_NOTICES,)),
    builds=(BUILD, (TYPES,)),
    turns=("i8", (MOST_SEATS,)),  # The seats, in the order that their commands are handled.
    stream=STREAM,
    # For recorded traces: `listed` leaves `turns` as they are, and `unrefereed` lets anything pass.
    flags="kicked_off listed unrefereed",
)


class State(NamedTuple):
    """One record, so that kernels hand each other one pointer. That keeps them quick to compile."""

    match: Record


def create_state(rules: object, players: int, slots: int) -> State:
    return State(np.zeros(slots, MATCH))


def list_bounds(rules: object, players: int) -> dict[str, int]:
    return {"others": MOST_SEATS - 2, "types": TYPES, "events": MOST_NOTICES + MOST_SEATS}
