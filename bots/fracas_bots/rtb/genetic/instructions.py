"""The paper's four instruction sets and a fifth of our own, as operations of the one machine."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from fracas_bots.rtb.genetic import machine as m

_TWO_WAYS = ("yes", "no")
_BRANCHES = {
    m.BOTH: ("first", "then"),
    m.IF_SEEN: _TWO_WAYS,
    m.IF_TOUCHED: _TWO_WAYS,
    m.IF_BELOW: _TWO_WAYS,
    m.COMPARE: ("less", "same", "more"),
}


@dataclass(frozen=True, eq=False)
class Kind:
    """A type of terminal: each word that may stand there, and the operand that it gives."""

    name: str
    values: Mapping[str, int]


class Function:
    """Each operand is a number that the function fixes, or the kind of terminal that gives it."""

    def __init__(self, name: str, operation: int, *operands: int | Kind) -> None:
        self.name, self.operation, self.operands = name, operation, operands
        self.kinds = tuple(operand for operand in operands if isinstance(operand, Kind))
        self.branches = _BRANCHES.get(operation, ())


class Statement(NamedTuple):
    """A function with its terminals."""

    number: int
    function: Function
    terminals: tuple[str, ...]
    operands: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join((self.function.name, *self.terminals))


class InstructionSet:
    def __init__(self, *functions: Function) -> None:
        self.functions = {function.name: function for function in functions}
        self.actions = [function for function in functions if not function.branches]
        self.forks = [function for function in functions if function.branches]
        self.statements: list[Statement] = []
        for function in functions:
            for terminals in itertools.product(*(kind.values for kind in function.kinds)):
                words = iter(terminals)
                operands = [
                    one.values[next(words)] if isinstance(one, Kind) else one for one in function.operands
                ]
                self.statements.append(Statement(len(self.statements), function, terminals, tuple(operands)))
        self._by_words = {(one.function, one.terminals): one for one in self.statements}

    def statement(self, function: Function, terminals: tuple[str, ...]) -> Statement:
        return self._by_words[function, terminals]


_THINGS = {"robot": m.ROBOT, "shot": m.SHOT, "wall": m.WALL, "cookie": m.COOKIE, "mine": m.MINE}
_ALL_PARTS = m.BODY | m.CANNON | m.RADAR
_CONC2 = Function("conc2", m.BOTH)
_STOP = Function("rstopall", m.ROTATE, _ALL_PARTS, m.CLOCKWISE, 0)

_QUARTERS = Kind("strength", {"1/4": 1, "1/2": 2, "3/4": 3, "1": 4})
_QUANTITY = Kind("quantity", {"0": 0, "1/2": 2, "1": 4})
_RANGE = Kind("range", {"1/4": 5, "1/2": 10, "3/4": 15, "1": 20})  # Of 10 m.
_LEVEL = Kind("level", {"1/4": 25, "1/2": 50, "3/4": 75, "1": 100})
_OBJECT = Kind("object", _THINGS)
_DIRECTION = Kind("direction", {"-": m.CLOCKWISE, "+": m.ANTICLOCKWISE})
_MOMENT = Kind("moment", {"now": m.NOW, "before": m.BEFORE})
_POSITION = Kind("position", {"veryclose": 3, "close": 6, "near": 12, "far": 24})
_SPEED = Kind("speed", {"veryslow": 2, "slow": 4, "normal": 8, "fast": 16})
_PART = Kind("part", {"robot": m.BODY, "cannon": m.CANNON, "radar": m.RADAR})
_MOUNTED = Kind("mounted part", {"cannon": m.CANNON, "radar": m.RADAR})
_COMPONENT = Kind("component", {"rradcan": m.CANNON | m.RADAR, "rrobot": m.BODY, "rall": _ALL_PARTS})
_ROTATION = Kind("rotation", {"collision": m.COLLISION_ANGLE, "radar": m.RADAR_ANGLE})
_DATUM = Kind(
    "datum",
    {
        "distance": m.DISTANCE,
        "object": m.SEEN,
        "radar-angle": m.RADAR_ANGLE,
        "rival-energy": m.RIVAL_ENERGY,
        "x": m.X,
        "y": m.Y,
        "heading": m.HEADING,
        "speed": m.SPEED,
        "cannon-angle": m.CANNON_ANGLE,
        "energy": m.ENERGY,
        "robots-left": m.ROBOTS_LEFT,
        "time": m.TIME,
        "collision": m.TOUCHED,
        "collision-angle": m.COLLISION_ANGLE,
    },
)
_WIDENING = Kind("widening", {"slowly": 2, "steadily": 4, "quickly": 8})
_LEAD = Kind("lead", _QUANTITY.values)
_OFFSET = Kind("offset", {"0": 0, "30": 1, "60": 2, "90": 3, "120": 4})
_AGE = Kind("age", {"justnow": 1, "recently": 3, "lately": 8, "awhileago": 24})
_TOLERANCE = Kind("tolerance", {"exactly": 3, "closely": 8, "roughly": 20})
_TESTS_WITH_MOMENTS = (
    Function("ifsee", m.IF_SEEN, _MOMENT, _OBJECT),
    Function("ifcollision", m.IF_TOUCHED, _MOMENT, _OBJECT),
    Function("ifdistance", m.IF_BELOW, _MOMENT, m.DISTANCE, _POSITION),
    Function("ifspeed", m.IF_BELOW, _MOMENT, m.SPEED, _SPEED),
)


def _tests_of_things() -> list[Function]:
    return [
        Function(prefix + name, operation, m.NOW, thing)
        for prefix, operation in (("if", m.IF_SEEN), ("ifcoll", m.IF_TOUCHED))
        for name, thing in _THINGS.items()
    ]


def _tests_of_amounts(suffix: str, distance: int | Kind, energy: int | Kind) -> list[Function]:
    return [
        Function(f"ifradle{suffix}", m.IF_BELOW, m.NOW, m.DISTANCE, distance),
        Function(f"ifenle{suffix}", m.IF_BELOW, m.NOW, m.ENERGY, energy),
    ]


def _turns(suffix: str, strength: int | Kind) -> list[Function]:
    turns = [
        Function(f"r{name}{mark}{suffix}", m.ROTATE, part, direction, strength)
        for name, part in _PART.values.items()
        for mark, direction in (("", m.CLOCKWISE), ("m", m.ANTICLOCKWISE))
    ]
    for name, part in _MOUNTED.values.items():
        turns.append(Function(f"r{name}to{suffix}", m.ROTATE_TO, part, strength))
        turns.append(Function(f"sw{name}{suffix}", m.SWEEP, part, strength))
    return turns


def _gun_and_pedals(suffix: str, strength: int | Kind) -> list[Function]:
    operations = {"shot": m.SHOOT, "accel": m.ACCELERATE, "accel_": m.RETREAT, "brake": m.BRAKE}
    return [Function(name + suffix, operation, strength) for name, operation in operations.items()]


SETS = {
    1: InstructionSet(
        _CONC2,
        *_tests_of_things(),
        *_tests_of_amounts("", _RANGE, _LEVEL),
        _STOP,
        *_turns("", _QUARTERS),
        *_gun_and_pedals("", _QUARTERS),
    ),
    2: InstructionSet(
        _CONC2,
        *_tests_of_things(),
        *_tests_of_amounts("min", 5, 25),
        *_tests_of_amounts("max", 20, 100),
        _STOP,
        *_turns("min", 1),
        *_turns("max", 4),
        *_gun_and_pedals("min", 0),
        *_gun_and_pedals("max", 4),
    ),
    3: InstructionSet(
        _CONC2,
        Function("ifsee", m.IF_SEEN, m.NOW, _OBJECT),
        Function("ifcollision", m.IF_TOUCHED, m.NOW, _OBJECT),
        *_tests_of_amounts("", _RANGE, _LEVEL),
        _STOP,
        Function("rotate", m.ROTATE, _PART, _DIRECTION, _QUANTITY),
        Function("rotateto", m.ROTATE_TO, _MOUNTED, _QUANTITY),
        Function("sweep", m.SWEEP, _MOUNTED, _QUANTITY),
        *_gun_and_pedals("", _QUANTITY),
    ),
    4: InstructionSet(
        _CONC2,
        *_TESTS_WITH_MOMENTS,
        Function("ifrelational", m.COMPARE, _DATUM),
        Function("rotate", m.ROTATE, _COMPONENT, _DIRECTION, _QUANTITY),
        Function("rotateto", m.TURN_TOWARDS, _COMPONENT, _ROTATION),
        Function("sweep", m.SWEEP, m.CANNON | m.RADAR, _QUANTITY),
        *_gun_and_pedals("", _QUANTITY),
    ),
    5: InstructionSet(
        _CONC2,
        *_TESTS_WITH_MOMENTS,
        Function("ifsighted", m.IF_BELOW, m.NOW, m.SIGHTING_AGE, _AGE),
        Function("ifrange", m.IF_BELOW, m.NOW, m.SIGHTING_RANGE, _POSITION),
        Function("ifaimed", m.IF_BELOW, m.NOW, m.AIM_ERROR, _TOLERANCE),
        Function("rotate", m.ROTATE, m.BODY, _DIRECTION, _QUANTITY),
        Function("track", m.TRACK, _WIDENING),
        Function("aim", m.AIM, _LEAD),
        Function("steer", m.STEER, _DIRECTION, _OFFSET),
        *_gun_and_pedals("", _QUANTITY),
    ),
}
