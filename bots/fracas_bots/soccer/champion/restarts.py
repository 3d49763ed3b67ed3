"""Lining up for a kick-off, and taking the team's restarts."""

from fracas import hypot, sign, soccer
from fracas_bots.soccer.champion import moves
from fracas_bots.soccer.champion.mind import NOTHING, SHOT, Mind
from fracas_bots.soccer.champion.on_ball import hardest_push, kick, start_plan
from fracas_bots.soccer.champion.search import try_passes, try_shots
from fracas_bots.soccer.on_ball import BARRED
from fracas_bots.soccer.restarts import RESTARTS, STRIKER
from fracas_protocol.pitch import HALF_LENGTH

CARRYING = 20  # Cycles after a catch at which the goalie goes to the edge of its area.
LOOKING = 8  # Cycles over the ball, to see where everyone is.
LAST_CHANCE = 88  # The referee drops the ball at 100.


def line_up(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    own = mind.mates[mind.me]
    x, y = min(own.home_x - 5, -1.0), own.home_y
    if mind.me == 0:
        x, y = 5 - HALF_LENGTH, 0.0
    elif own.position == STRIKER and view.restart == "ours":
        x, y = -0.5, 0.0
    elif abs(y) < 10:
        x = min(x, -10.0)  # Outside the circle.
    if soccer.distance_to(view.me, x, y) > 0.5:
        soccer.move(order, x, y)
    else:
        moves.face(view.me, mind, order, 0.0, 0.0)


def is_taker(view: soccer.View, mind: Mind) -> bool:
    if view.restart != "ours" or mind.barred:
        return False
    if view.mode == "goal_kick" or view.mode == "goalie_catch_ball":
        return mind.me == 0 and hypot(mind.ball.vx, mind.ball.vy) < 0.3
    if mind.me == 0:
        return mind.size == 1
    return mind.mine <= mind.mate + (0.3 if view.mode_age < 50 else 3.0)


def take_restart(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    """Walk up to the ball, look all round, and wait for a teammate to come free."""
    me, ball, plan, caught = view.me, mind.ball, mind.plan, view.mode == "goalie_catch_ball"
    mind.chasing = True
    if caught and view.mode_age == CARRYING:
        soccer.move(order, -37.5, 10 * sign(me.y))
        return
    if soccer.distance_to(me, ball.x, ball.y) > 0.7:
        x, y = soccer.project(ball.x, ball.y, soccer.angle_of(me.x - ball.x, me.y - ball.y), 0.5)
        moves.go_to(me, mind, order, x, y, 0.1, min(moves.full_power(me), 70.0))
        return
    mind.on_ball = True
    mind.ready += view.mode in RESTARTS or (caught and view.mode_age > CARRYING)
    late = view.mode_age > LAST_CHANCE
    if mind.ready > LOOKING or (late and mind.ready):
        start_plan(mind)
        push = hardest_push(me, mind)
        if view.mode != "indirect_free_kick":
            try_shots(mind, push, 0.0)
        no_offside = view.mode == "kick_in" or view.mode == "corner_kick" or view.mode == "goal_kick"
        # A goal kick is not in play until it has left the penalty area.
        slowest = 1.9 if view.mode == "goal_kick" else 0.0
        try_passes(mind, push, 0.0, 2 * HALF_LENGTH if no_offside else mind.offside, slowest)
        if plan.kind != NOTHING and (late or plan.kind == SHOT or plan.chance > 0.95 - 0.008 * mind.ready):
            kick(me, mind, order, plan.vx, plan.vy)
            mind.barred = BARRED
            return
    # Facing the pitch, the neck can do the rest.
    moves.face(me, mind, order, 0.3 * me.x + (15.0 if view.mode != "kick_off" else -15.0), 0.0)
