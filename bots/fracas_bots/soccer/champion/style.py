"""The numbers that decide how the team plays. Each is an option."""

from dataclasses import dataclass


@dataclass
class Style:
    # What it expects of rivals.
    reaction: float = 1.2  # Cycles before a rival moves for a pass,
    shot_reaction: float = 1.2  # for a shot,
    dribble_reaction: float = 0.4  # and after a dribbler.
    lunge: float = 0.4  # Metres that a tackle adds to a rival's reach.
    doubt: float = 1.0  # Scales the error that is allowed for in all of that.

    # What a kick is worth.
    horizon: float = 30.0  # Metres from goal over which the worth of the ball falls to 1/e.
    caution: float = 1.0  # Scales the cost of losing the ball.
    haste: float = 0.004  # The share of its worth that a move loses in each cycle.
    open_road: float = 0.6  # The share of a free run that counts as already made.
    shooting: float = 1.0  # Scales the worth of a shot.
    dribbling: float = 1.0  # And of a dribble.

    # Without the ball.
    line: float = 0.0  # Metres by which the backs stand further up.
    push: float = 8.0  # Metres by which the forwards do, in attack.
    onside: float = 0.9  # Metres that they keep from the offside line.
    cushion: float = 2.5  # Metres that a back keeps goal side of its rival.
    marking: float = 14.0  # How far from its place a player goes to mark.
    harrying: float = 7.0  # From how far a second player goes for the ball.
    tackling: float = 0.8  # The least chance at which it tackles.
    reserve: float = 2000.0  # Stamina that it keeps for sprints.
    goalie_out: float = 3.5  # Metres from the goal line.
    goalie_rush: float = 6.0  # From how far the goalie goes for a rival that is through.
