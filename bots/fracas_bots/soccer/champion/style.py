"""The numbers that decide how the team plays. Each is an option."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

Cycles = Annotated[float, Meta(ge=0, le=10)]
Metres = Annotated[float, Meta(ge=0, le=100)]
Scale = Annotated[float, Meta(ge=0.1, le=10)]
Share = Annotated[float, Meta(ge=0, le=1)]


@dataclass
class Style:
    # What it expects of rivals.
    reaction: Cycles = 1.2  # Before a rival moves for a pass,
    shot_reaction: Cycles = 1.2  # for a shot,
    dribble_reaction: Cycles = 0.4  # and after a dribbler.
    lunge: Metres = 0.4  # What a tackle adds to a rival's reach.
    doubt: Scale = 1.0  # Of the error that is allowed for in all of that.
    closing: Share = 0.3  # Of a dribble's time, that rivals are taken to spend closing in.

    # What a kick is worth.
    horizon: Annotated[float, Meta(ge=1, le=1000)] = 30.0  # Metres over which the ball's worth falls to 1/e.
    caution: Scale = 1.0  # Of the cost of losing the ball.
    haste: Annotated[float, Meta(ge=0, le=0.02)] = 0.004  # The share of its worth that a move loses a cycle.
    open_road: Share = 0.6  # Of a free run, that counts as already made.
    shooting: Scale = 1.0  # Of the worth of a shot.

    # Without the ball.
    two_legs: bool = True  # Whether it steers as it dashes.
    line: Annotated[float, Meta(ge=-20, le=20)] = 0.0  # Metres by which the backs stand further up.
    push: Metres = 8.0  # By which the forwards do, in attack.
    onside: Metres = 0.9  # That they keep from the offside line.
    cushion: Metres = 2.5  # That a back keeps goal side of its rival.
    marking: Metres = 14.0  # How far from its place a player goes to mark.
    harrying: Metres = 7.0  # From how far a second player goes for the ball.
    tackling: Share = 0.8  # The least chance at which it tackles.
    reserve: Annotated[float, Meta(ge=0, le=5000)] = 3000.0  # Stamina that it keeps for sprints.
    goalie_out: Metres = 3.5  # From the goal line.
    goalie_rush: Metres = 6.0  # From how far the goalie goes for a rival that is through.
