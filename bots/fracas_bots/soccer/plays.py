"""The team's plays. Each gives every position a place and a line, and says how many press the ball."""

from dataclasses import dataclass
from typing import NamedTuple

POSITIONS = (
    "goalie",
    "left_centre_back",
    "right_centre_back",
    "left_back",
    "right_back",
    "holding_midfielder",
    "left_midfielder",
    "right_midfielder",
    "left_wing",
    "right_wing",
    "striker",
)
_FIRST_PICKED = (0, 10, 1, 5, 2, 8, 9, 6, 7, 3, 4)  # For teams of fewer than eleven.
CAPTAIN = POSITIONS.index("holding_midfielder")

BACK, MIDFIELD, FORWARD = range(3)
BALANCED, ATTACK, COUNTER, DEFEND = range(4)


class Play(NamedTuple):
    """Places are by position, after the goalie, with the ball on the centre spot."""

    name: str
    pressers: int
    xs: tuple[int, ...]
    ys: tuple[int, ...]
    width: float = 0.85  # In defence, as a multiple of `ys`.
    slide: float = 0.3  # In defence, how far it moves across for each metre that the ball does.


_XS, _YS = (-19, -19, -18, -18, -9, -2, -2, 13, 13, 15), (-6, 6, -17, 17, 0, -11, 11, -20, 20, 0)
PLAYS = (
    Play("balanced", 1, _XS, _YS),
    Play("attack", 2, (-16, -16, -9, -9, -6, 11, 2, 16, 16, 18), (-7, 7, -19, 19, -3, -6, 7, -19, 19, 4)),
    Play(
        "counter", 1, (-23, -23, -22, -22, -12, -8, -12, 17, -8, 19), (-5, 5, -15, 15, -5, -18, 5, -8, 18, 7)
    ),
    Play(
        "defend", 2, (-24, -24, -22, -22, -24, -12, -12, -7, -7, 13), (-8, 8, -17, 17, 0, -6, 6, -18, 18, 0)
    ),
    Play("wide", 1, _XS, _YS, width=1.1, slide=0.45),
)


@dataclass
class Role:
    """One position's part in one play."""

    x: float = 0.0
    y: float = 0.0
    line: int = BACK
    pressers: int = 1
    width: float = 1.0
    slide: float = 0.0


def positions_for(team_size: int) -> list[int]:
    """By number, from 1."""
    return sorted(_FIRST_PICKED[:team_size])


def role_in(play: Play, position: int) -> Role:
    x, y = (play.xs[position - 1], play.ys[position - 1]) if position else (-50, 0)
    line = BACK if x < -15 else FORWARD if x > 10 else MIDFIELD
    return Role(float(x), float(y), line, play.pressers, play.width, play.slide)


def usual_play(lead: int, played: float) -> int:
    """Chase a lost game and sit on a won one. `played` is the share of the match that has gone."""
    if lead < 0 and played > 0.7:
        return ATTACK
    if lead > 0 and played > 0.7:
        return DEFEND if played > 0.9 else COUNTER
    return BALANCED
