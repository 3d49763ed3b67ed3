"""The case study's expected learning outcomes, as questions to a run's weights.

Each puts the tank in a few situations, and asks what its greedy choice would be.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from fracas import Floats, tanks
from fracas_bots.tanks.sarsa.learning import Brain
from fracas_bots.tanks.sarsa.senses import Sense, Senses, sense
from fracas_bots.tanks.sarsa.tasks import actions_of
from fracas_protocol.tanks import HitByBullet

SIDES = (-1, 1)
MOVE = {1: "ahead", -1: "back"}
TOWARDS = {1: "right", -1: "left"}


def situation(
    bearing: float | None = 0,
    distance: float = 300,
    gun: float = 0,
    radar: float = 0,
    speed: float = 0,
    north: float = 0,
    struck: bool = False,
) -> Floats:
    """What a tank senses that faces north from the middle of the field, or from `north` beyond it."""
    me = tanks.Me(400, 300 + north, 0, speed, gun % 360, radar % 360, 0, 100)
    scans = [] if bearing is None else [tanks.Scan(1, bearing, distance, 0, 0, 100)]
    events: list[tanks.Event] = [HitByBullet(0, tanks.Bullet(0, 1, 3, 0, 0, 0))] if struck else []
    memory = Senses(new_round=True)
    sense(tanks.View(1, 1, me, scans, [], events), memory)
    return memory.senses


class Policy(NamedTuple):
    task: str
    weights: Floats

    def values(self, senses: Floats) -> dict[str, float]:
        return {
            action.name: float(row[: len(action.features)] @ senses[list(action.features)])
            for action, row in zip(actions_of(self.task), self.weights, strict=False)
        }

    def does(self, what: str | tuple[str, ...], senses: Floats) -> bool:
        """Whether the name of the best action begins so."""
        values = self.values(senses)
        return max(values, key=values.__getitem__).startswith(what)

    def leans(self, part: str, side: int, senses: Floats) -> bool:
        """Whether it would rather turn that part to this side than to the other."""
        values = self.values(senses)
        return values[f"{part} {TOWARDS[side]}"] > values[f"{part} {TOWARDS[-side]}"]

    def firing_angle(self) -> float:
        """The greatest error at which it fires, in degrees, as the mean of both sides."""
        errors = np.arange(0.05, 30, 0.1)
        return 0.05 * sum(self.does("fire", situation(gun=side * one)) for side in SIDES for one in errors)


class Expectation(NamedTuple):
    text: str
    holds: Callable[[Policy, int], bool]  # Must be true for both sides, -1 and 1.
    reported: tuple[str, ...] = ()  # The tasks in which the case study says that it held.


def _side_on_is_better(policy: Policy, side: int) -> bool:
    head_on = policy.values(situation(0))
    side_on = policy.values(situation(90 * side))
    return all(side_on[move] > head_on[move] for move in MOVE.values())


def _turns_side_on(policy: Policy, side: int) -> bool:
    return all(policy.leans("turn", side, situation(square + 30 * side)) for square in (-90, 90))


_AIMING = ("still", "moving")
_SEARCH = (
    Expectation("turns the radar without a bearing", lambda p, _: p.does("radar", situation(None)), _AIMING),
    Expectation(
        "rests the radar with a bearing",
        lambda p, side: not any(p.does("radar", situation(gun=side * error)) for error in (1, 10, 60)),
        ("still",),
    ),
)
_TRACK = Expectation(
    "would turn the radar towards the rival",
    lambda p, side: p.leans("radar", side, situation(radar=-3 * side)),
)
_SHOOT = (
    Expectation("rests the gun without a bearing", lambda p, _: not p.does("gun", situation(None)), _AIMING),
    Expectation(
        "turns the gun with a bearing", lambda p, side: p.does("gun", situation(gun=60 * side)), _AIMING
    ),
    Expectation(
        "would turn the gun towards the rival",
        lambda p, side: p.leans("gun", side, situation(gun=-20 * side)),
        _AIMING,
    ),
    Expectation("holds fire without a bearing", lambda p, _: not p.does("fire", situation(None)), _AIMING),
    Expectation("fires when 1 degree off", lambda p, side: p.does("fire", situation(gun=side)), _AIMING),
    Expectation(
        "holds fire when 10 degrees off",
        lambda p, side: not p.does("fire", situation(gun=10 * side)),
        _AIMING,
    ),
)
_MOVE = (
    Expectation(
        "moves when side on to the rival", lambda p, side: p.does(("ahead", "back"), situation(90 * side))
    ),
    Expectation(
        "turns when hit",
        lambda p, side: p.does("turn", situation(None, speed=8 * side, struck=True)),
        ("evade",),
    ),
    Expectation(
        "reverses before a collision",
        lambda p, side: p.does(MOVE[-side], situation(90 - 90 * side, distance=50, speed=8 * side)),
    ),
    Expectation(
        "reverses near a wall",
        lambda p, side: p.does(MOVE[-side], situation(None, speed=8 * side, north=220 * side)),
        ("evade",),
    ),
    Expectation(
        "keeps going the same way",
        lambda p, side: p.does(MOVE[side], situation(None, speed=8 * side)),
        ("evade",),
    ),
    Expectation("values a move more when side on", _side_on_is_better),
    Expectation(
        "does not turn without a bearing", lambda p, side: not p.does("turn", situation(None, speed=8 * side))
    ),
    Expectation("would turn to be side on", _turns_side_on),
)
EXPECTED = {
    "still": (*_SEARCH, *_SHOOT),
    "moving": (*_SEARCH, _TRACK, *_SHOOT),
    "evade": (*_MOVE, *_SEARCH, _TRACK),
}

# Weights that are set rather than learnt. They show what the features can express.
S = Sense
_PRESETS: dict[str, Mapping[str, Mapping[Sense, float]]] = {
    "still": {  # Fires within 2.6 degrees, which steps of 5 can always reach.
        "radar left": {S.INTERCEPT: 1, S.BEARING: -1},
        "gun left": {S.BEARING: 2.318, S.GUN_ANTICLOCKWISE: -1},
        "gun right": {S.BEARING: 1.318, S.GUN_ANTICLOCKWISE: 1},
        "fire": {S.ROOT_ERROR: -1},
    },
    "moving": {  # Brings the radar back before the rival leaves its beam.
        "radar left": {S.INTERCEPT: 1, S.BEARING: -1, S.RADAR_SIDE: 3},
        "radar right": {S.RADAR_SIDE: -3},
        "gun left": {S.GUN_SIDE: 1.2},
        "gun right": {S.GUN_SIDE: -1.2},
        "fire": {S.BEARING: 0.5, S.FUNNEL: 1},
    },
    "evade": {  # Shuttles from wall to wall.
        "ahead": {S.COLLIDES_AHEAD: -3, S.ROOM_AHEAD: 2, S.ONWARD_AHEAD: 1},
        "back": {S.COLLIDES_BACK: -3, S.ROOM_BACK: 2, S.ONWARD_BACK: 1},
    },
}


def preset(task: str) -> Brain:
    brain = Brain()
    for row, action in enumerate(actions_of(task)):
        for feature, weight in _PRESETS[task].get(action.name, {}).items():
            brain.weights[row, action.features.index(feature)] = weight
    return brain
