"""A 4-3-3 that follows the ball, and the pace at which a player keeps to it."""

import numpy as np

from fracas import clamp, hypot, soccer
from fracas_bots.soccer.champion import moves
from fracas_bots.soccer.champion.mind import Mind
from fracas_jit import outlined
from fracas_protocol.pitch import HALF_LENGTH, HALF_WIDTH, TIRED_STAMINA

# Positions come in the order of `plays.POSITIONS`: backs, then midfielders, then forwards.
FIRST_MIDFIELDER, FIRST_FORWARD = 5, 8
CLEARED = 9.8  # How far it keeps from their restart.
# With the ball at seven even steps from our goal line to theirs: x, the distance from the middle, and how
# far it moves across for each metre that the ball does.
_CENTRE_BACK = (
    (-49, -43, -30, -16, -6, -1, 0),
    (2.5, 4, 6, 7, 7, 7, 7),
    (0.12, 0.2, 0.3, 0.3, 0.3, 0.25, 0.2),
)
_BACK = (
    (-48, -42, -29, -14, -3, 5, 8),
    (7.5, 12, 17, 19, 19, 17, 16),
    (0.17, 0.22, 0.25, 0.25, 0.25, 0.25, 0.2),
)
_HOLDING = ((-43, -37, -23, -8, 7, 22, 28), (0, 0, 0, 0, 0, 0, 0), (0.2, 0.3, 0.4, 0.45, 0.45, 0.4, 0.35))
_MIDFIELDER = (
    (-40, -33, -17, -1, 16, 32, 38),
    (8, 9, 11, 12, 11, 8, 7),
    (0.25, 0.3, 0.4, 0.4, 0.4, 0.35, 0.3),
)
_WING = (
    (-25, -18, -4, 11, 27, 40, 44),
    (17, 19, 21, 22, 20, 13, 8),
    (0.25, 0.25, 0.25, 0.25, 0.25, 0.25, 0.25),
)
_STRIKER = ((-17, -11, 1, 13, 28, 40, 43), (0, 0, 0, 0, 0, 0, 0), (0.3, 0.3, 0.35, 0.35, 0.3, 0.2, 0.15))
_PLACES = np.array(
    [_CENTRE_BACK] * 2 + [_BACK] * 2 + [_HOLDING] + [_MIDFIELDER] * 2 + [_WING] * 2 + [_STRIKER], float
)
_SIDES = np.array([-1, 1, -1, 1, 0, -1, 1, -1, 1, 0], float)


@outlined
def find_homes(mind: Mind) -> None:
    """Everyone's place. It depends on the ball alone, so that teammates agree on it."""
    along = clamp((mind.focus_x / HALF_LENGTH + 1) * 3, 0.0, 5.999)
    knot, ball_y = int(along), clamp(mind.focus_y, -HALF_WIDTH, HALF_WIDTH)
    for index in range(1, mind.size):
        mate = mind.mates[index]
        x = _between(mate.position, 0, knot, along - knot)
        if mate.position < FIRST_MIDFIELDER:
            x += mind.style.line * clamp((x + 45) / 15, 0.0, 1.0)
        elif mind.ours:
            push = mind.style.push * (1.0 if mate.position >= FIRST_FORWARD else 0.4)
            x += push * clamp((48 - x) / 16, 0.0, 1.0)
        y = _SIDES[mate.position - 1] * _between(mate.position, 1, knot, along - knot)
        mate.home_x, mate.home_y = x, y + ball_y * _between(mate.position, 2, knot, along - knot)


def _between(position: int, row: int, knot: int, share: float) -> float:
    value: float = (1 - share) * _PLACES[position - 1, row, knot] + share * _PLACES[
        position - 1, row, knot + 1
    ]
    return value


def spare_stamina(view: soccer.View, mind: Mind) -> float:
    """Less, if what is left to recover from would not last the half."""
    left = mind.half_cycles - view.time % mind.half_cycles
    return view.me.stamina - TIRED_STAMINA - clamp(0.3 * (36 * left - view.me.capacity), 0.0, 2500.0)


@outlined
def take_place(
    view: soccer.View, mind: Mind, order: soccer.Order, x: float, y: float, urgency: float, body: float
) -> None:
    """At an `urgency` of 1 it spends its reserve and stands exactly. Once there it turns to `body`."""
    me, ball = view.me, mind.ball
    x, y = clamp(x, 1 - HALF_LENGTH, HALF_LENGTH - 2), clamp(y, 1.5 - HALF_WIDTH, HALF_WIDTH - 1.5)
    if view.restart == "theirs" and hypot(x - ball.x, y - ball.y) < CLEARED:
        x, y = soccer.project(ball.x, ball.y, soccer.angle_of(x - ball.x - 2, y - 1.1 * ball.y), CLEARED)
    spare = spare_stamina(view, mind) - 400 - (1 - urgency) * mind.style.reserve
    power = min(clamp(25 + spare / 12, 0.0, 100.0), moves.full_power(me))
    power = min(power, 25 + 75 * urgency + 10 * soccer.distance_to(me, x, y))
    within = 0.4 + (0.05 - 0.03 * urgency) * soccer.distance_to(me, ball.x, ball.y)
    if not moves.go_to(me, mind, order, x, y, within, power):
        moves.turn(me, mind, order, soccer.relative(body - me.body))
