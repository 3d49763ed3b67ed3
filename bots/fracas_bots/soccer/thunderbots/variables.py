"""The variables that describe a state, and how each is tiled."""

import re

import numpy as np

from fracas import Floats, Ints, hypot, soccer
from fracas_bots.soccer.behaviours import ON_BALL
from fracas_bots.soccer.player import Mind
from fracas_bots.soccer.race import CONTROL, TRUSTED
from fracas_bots.soccer.world import TEAM_SIZE, nearest
from fracas_bots.tiles import Scale
from fracas_protocol.errors import unknown
from fracas_protocol.pitch import HALF_LENGTH

PAPER = {
    "kickable": Scale(0, 1, 1),
    "mate_kickable": Scale(0, 1, 1),
    "mate_to_ball": Scale(0, 24, 8),
    "me_to_ball": Scale(0, 48, 12),
    "me_to_mate": Scale(0, 48, 16),
    "ball_to_our_goal": Scale(0, 112, 16),
    "me_to_our_goal": Scale(0, 112, 16),
    "my_angle": Scale(0, 180, 60),
    "nearest_angle": Scale(0, 180, 60),
}
VARIABLES = PAPER | {
    "me_to_rival": Scale(0, 16, 4),
    "ball_to_their_goal": Scale(0, 60, 12),
    "stamina": Scale(2000, 8000, 2000),
}
# For the choice of play: the lead in goals, the share of the match that has gone, the captain's stamina.
PLAY_SCALES = (Scale(-2, 2, 2), Scale(0, 1, 0.5), Scale(2000, 8000, 3000))


def chosen_variables(text: str) -> Ints:
    """1 for each that is named in a list such as `paper+stamina`."""
    names: set[str] = set()
    for name in re.split(r"[+\s]+", text.strip().lower().replace("-", "_")):
        if name != "paper" and name not in VARIABLES:
            raise unknown("variable", name, ["paper", *VARIABLES])
        names |= set(PAPER) if name == "paper" else {name}
    return np.array([name in names for name in VARIABLES], np.int64)


def describe(me: soccer.Me, mind: Mind, state: Floats) -> None:
    """In the order of VARIABLES. "The mate" is the one nearest to the ball."""
    world = mind.world
    ball = world.ball
    mate_x, mate_y, mate_to_ball = 0.0, 0.0, 1000.0
    for index in range(TEAM_SIZE):
        mate = world.mates[index]
        distance = hypot(mate.x - ball.x, mate.y - ball.y)
        if index != mind.number - 1 and mate.age <= TRUSTED and distance < mate_to_ball:
            mate_x, mate_y, mate_to_ball = mate.x, mate.y, distance
    index, rival_to_ball = nearest(world.rivals, ball.x, ball.y, TRUSTED)
    rival = world.rivals[index]
    nearest_x, nearest_y = (rival.x, rival.y) if rival_to_ball < mate_to_ball else (mate_x, mate_y)
    state[0] = mind.phase == ON_BALL
    state[1] = mate_to_ball <= CONTROL
    state[2] = mate_to_ball
    state[3] = soccer.distance_to(me, ball.x, ball.y)
    state[4] = soccer.distance_to(me, mate_x, mate_y)
    state[5] = hypot(ball.x + HALF_LENGTH, ball.y)
    state[6] = hypot(me.x + HALF_LENGTH, me.y)
    state[7] = abs(soccer.angle_of(ball.x - me.x, ball.y - me.y))  # 0 from the side of our goal.
    state[8] = abs(soccer.angle_of(ball.x - nearest_x, ball.y - nearest_y))
    state[9] = nearest(world.rivals, me.x, me.y, TRUSTED)[1]
    state[10] = hypot(HALF_LENGTH - ball.x, ball.y)
    state[11] = me.stamina
