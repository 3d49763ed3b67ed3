"""What can be learnt: the case study's three tasks, and the whole fight that it left for later."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from fracas_bots.tanks.sarsa.senses import STRIDE, Sense


class Outcome(IntEnum):
    """What a tick can bring, each as an amount."""

    HIT = 0  # The power of our bullets that hit.
    MISSED = 1
    STRUCK = 2  # 1 if a bullet hit us.
    SPARED = 3  # 1 if none did.
    SCANNED = 4  # 1 if the radar crossed the rival.
    AIMED = 5  # The funnel.
    BUMPED = 6  # Walls and tanks that we drove into.
    MOVED = 7  # Our speed, as a share of the top speed.


class Action(NamedTuple):
    """Turns are degrees to the right."""

    name: str
    senses: tuple[Sense, ...]
    radar: float = 0.0
    gun: float = 0.0
    turn: float = 0.0
    drive: float = 0.0
    fire: bool = False

    @property
    def features(self) -> tuple[Sense, ...]:
        return Sense.INTERCEPT, *self.senses


class Agent(NamedTuple):
    actions: tuple[Action, ...]
    prices: Mapping[Outcome, float]  # Its reward is the sum of each outcome times its price.


def _both_ways(part: str, degrees: float, *senses: Sense, label: str = "") -> tuple[Action, Action]:
    left, right = Action(f"{part} left{label}", senses), Action(f"{part} right{label}", senses)
    return left._replace(**{part: -degrees}), right._replace(**{part: degrees})  # type: ignore[arg-type]


S = Sense
_NET_POWER = {Outcome.HIT: 1.0, Outcome.MISSED: -1.0}
_RADAR = _both_ways("radar", 5, S.BEARING, S.RADAR_SIDE)
_SQUARE = S.CLOCKWISE, S.ANTICLOCKWISE

_STILL = Agent(
    (
        Action("radar left", (S.BEARING,), radar=-5),
        *_both_ways("gun", 5, S.BEARING, S.GUN_ANTICLOCKWISE),
        Action("fire", (S.BEARING, S.ROOT_ERROR), fire=True),
    ),
    _NET_POWER,
)
_MOVING = Agent(
    (*_RADAR, *_both_ways("gun", 5, S.BEARING, S.GUN_SIDE), Action("fire", (S.BEARING, S.FUNNEL), fire=True)),
    _NET_POWER,
)
_EVADE = Agent(
    (
        Action(
            "ahead",
            (S.BEARING, S.PAIN, S.COLLIDES_AHEAD, S.ROOM_AHEAD, S.ONWARD_AHEAD, *_SQUARE),
            drive=STRIDE,
        ),
        Action(
            "back", (S.BEARING, S.PAIN, S.COLLIDES_BACK, S.ROOM_BACK, S.ONWARD_BACK, *_SQUARE), drive=-STRIDE
        ),
        *_both_ways("turn", 10, S.BEARING, S.TO_CLOCKWISE, S.TO_ANTICLOCKWISE),
        *_RADAR,
    ),
    {Outcome.SPARED: 1.0, Outcome.STRUCK: -10.0},
)

# One action a tick cannot keep up with a rival at full speed, so each control has an agent of its own.
# An agent's actions share their senses: otherwise one wins just by knowing better how good the state is.
_GUN = S.BEARING, S.GUN_SIDE, S.GUN_SWING, S.GUN_SWING_SIZE, S.FUNNEL
_TRIGGER = S.BEARING, S.FUNNEL, S.COOL, S.COOL_FUNNEL, S.COOL_FUNNEL_NEAR
_THROTTLE = S.SPEED, S.ROOM_AHEAD, S.ROOM_BACK, S.COLLIDES_AHEAD, S.COLLIDES_BACK, S.PAIN
_STEERING = S.OFF_SQUARE, S.CLOSING_TURN, S.INWARD_TURN, S.PAIN
_BODY = {Outcome.HIT: 0.5, Outcome.STRUCK: -1.0, Outcome.BUMPED: -0.5, Outcome.MOVED: 0.1}
_FIGHT = (
    Agent(_both_ways("radar", 30, S.BEARING, S.RADAR_SIDE), {Outcome.SCANNED: 0.1}),
    Agent(
        (*_both_ways("gun", 8, *_GUN), *_both_ways("gun", 1.5, *_GUN, label=" a little")),
        {Outcome.AIMED: 0.05},
    ),
    # As energy goes: a hit gains us 3 times its power and costs the rival 4 times, and a shot costs it once.
    Agent(
        (Action("hold", _TRIGGER), Action("fire", _TRIGGER, fire=True)),
        {Outcome.HIT: 1.0, Outcome.MISSED: -1 / 6},
    ),
    Agent((Action("ahead", _THROTTLE, drive=STRIDE), Action("back", _THROTTLE, drive=-STRIDE)), _BODY),
    Agent(_both_ways("turn", 10, *_STEERING), _BODY),
)

TASKS = {"fight": _FIGHT, "still": (_STILL,), "moving": (_MOVING,), "evade": (_EVADE,)}


def actions_of(task: str) -> list[Action]:
    """In the order of the rows of the weights."""
    return [action for agent in TASKS[task] for action in agent.actions]
