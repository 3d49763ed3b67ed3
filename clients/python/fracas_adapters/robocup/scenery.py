"""What there is to see, by name and place: all that the compiled writer of sights needs of a team."""

from typing import Any

import numpy as np

from fracas_jit import Records
from fracas_protocol.pitch import GOAL_Y, HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_X, PENALTY_AREA_Y
from fracas_protocol.soccer import Rules

MARGIN = 5.0  # From the pitch to the flags around it.
LUCK_MODULUS = 2**31 - 1


def _landmarks() -> dict[str, tuple[float, float]]:
    """In the left team's frame, and in rcssserver's order."""
    ends, edges = {"r": 1, "l": -1}, {"t": -1, "b": 1}
    marks = {"f c": (0.0, 0.0)} | {f"f c {edge}": (0.0, y * HALF_WIDTH) for edge, y in edges.items()}
    for end, x in ends.items():
        marks |= {f"f {end} {edge}": (x * HALF_LENGTH, y * HALF_WIDTH) for edge, y in edges.items()}
    for end, x in ends.items():
        goal = {f"f g {end} b": GOAL_Y, f"g {end}": 0.0, f"f g {end} t": -GOAL_Y}
        marks |= {name: (x * HALF_LENGTH, y) for name, y in goal.items()}
    for end, x in ends.items():
        area = {"b": PENALTY_AREA_Y, "c": 0.0, "t": -PENALTY_AREA_Y}
        marks |= {f"f p {end} {edge}": (x * PENALTY_AREA_X, y) for edge, y in area.items()}
    for edge, y in edges.items():
        along = {"0": 0} | {f"{end} {far}": x * far for end, x in ends.items() for far in range(10, 60, 10)}
        marks |= {f"f {edge} {name}": (x, y * (HALF_WIDTH + MARGIN)) for name, x in along.items()}
    for end, x in ends.items():
        along = {"0": 0} | {f"{edge} {far}": y * far for edge, y in edges.items() for far in (10, 20, 30)}
        marks |= {f"f {end} {name}": (x * (HALF_LENGTH + MARGIN), y) for name, y in along.items()}
    return marks


LANDMARKS = _landmarks()
MARKS = len(LANDMARKS)
GOALS = tuple(index for index, name in enumerate(LANDMARKS) if name.startswith("g"))
_NAMES = [*LANDMARKS, "l l", "l r", "l t", "l b", "F", "G", "B", "P", "b"]
# Rows of `words`, after the landmarks'. Each team's players follow, by number, with 0 for an unknown one.
LINES, NEAR_FLAG, NEAR_GOAL, NEAR_BALL, NEAR_PLAYER, BALL = MARKS, *range(MARKS + 4, MARKS + 9)
SEE, SEE_GLOBAL, COACHES_GOALS, PLAYERS = range(len(_NAMES), len(_NAMES) + 4)
NUMBERS = 12

SCENERY = np.dtype(
    [
        ("marks", "f8", (MARKS, 2)),  # In this team's frame.
        ("ahead", "f8"),  # The sign of x at the goal that it attacks, in the left team's.
        ("luck", "i8"),
        ("arms", "f8", (NUMBERS, 2)),  # Where a teammate points, or not a number.
        ("booked", "u1", (2 * NUMBERS,)),  # Ours by number, then theirs.
        ("words", "u1", (PLAYERS + 2 * NUMBERS, 40)),  # Each ends with a zero.
        ("cone", "?"),
        ("exact", "?"),  # Whether views give places that have not been blurred.
    ],
    align=True,
)


def player_name(team: str, number: int) -> str:
    return f'(p "{team}"{f" {number}" * (number > 0)}{" goalie" * (number == 1)})'


def make_scenery(you: int, ours: str, theirs: str, rules: Rules, seed: int) -> Records:
    words = [f" (({name})" for name in _NAMES]
    words += ["(see", "(see_global", f" ((g r) {HALF_LENGTH} 0) ((g l) {-HALF_LENGTH} 0)"]
    words += [f" ({player_name(team, number)}" for team in (ours, theirs) for number in range(NUMBERS)]
    scenery: Any = np.zeros(1, SCENERY)
    scenery["ahead"], scenery["luck"] = 1 - 2 * you, 1 + seed % (LUCK_MODULUS - 1)
    scenery["marks"], scenery["arms"] = np.array(list(LANDMARKS.values())) * (1 - 2 * you), np.nan
    scenery["words"] = np.array(words, "S40").view("u1").reshape(len(words), -1)
    scenery["cone"], scenery["exact"] = rules.vision == "cone", rules.vision == "full"
    return scenery
