"""Lining up for a kick-off, and taking the team's restarts."""

from fracas import sign, soccer
from fracas_bots.soccer import skills
from fracas_bots.soccer.player import Mind
from fracas_bots.soccer.plays import POSITIONS
from fracas_bots.soccer.world import place

STRIKER = POSITIONS.index("striker")
RESTARTS = ("kick_off", "kick_in", "corner_kick", "goal_kick", "free_kick", "indirect_free_kick")
CARRYING = 12  # Cycles after a catch at which the goalie goes to the edge of its area.
LOOKING = 10  # Cycles over the ball, to see where everyone is.


def line_up(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    role = mind.roles[mind.play]
    x, y = min(0.75 * role.x - 11, -1.5), role.y
    if mind.number == 1:
        x = role.x
    elif mind.position == STRIKER and view.restart == "ours":
        x, y = -0.6, 0.0
    elif abs(y) < 10:
        x = min(x, -10.0)  # Outside the circle.
    place(mind.world.ball, 0.0, 0.0, 0.0, 0.0)
    if soccer.distance_to(view.me, x, y) > 0.5:
        soccer.move(order, x, y)
    else:
        skills.face(view.me, order, 0.0, 0.0)


def is_taker(view: soccer.View, mind: Mind) -> bool:
    if view.restart != "ours" or mind.barred:
        return False
    if view.mode == "goal_kick" or view.mode == "goalie_catch_ball":
        return mind.number == 1 and mind.world.ball.vx < 0.3
    if mind.number == 1:
        return mind.captain == 1  # It has no teammate.
    return mind.race.mine <= mind.race.mate + (0.5 if view.mode_age < 50 else 3.0)


def prepare(view: soccer.View, mind: Mind, order: soccer.Order) -> bool:
    """Walk up to the ball and look round. Tells whether it is time to kick."""
    me, ball, caught = view.me, mind.world.ball, view.mode == "goalie_catch_ball"
    if caught and view.mode_age == CARRYING:
        soccer.move(order, -38.0, 12 * sign(me.y))
    elif caught and abs(me.body) > 20:
        soccer.turn(me, order, -me.body)
    elif soccer.distance_to(me, ball.x, ball.y) > 0.8:
        skills.go_to(me, order, ball.x, ball.y, 0.6, 100.0 if me.stamina > 3000 else 50.0)
    elif abs(soccer.bearing_to(me, ball.x, ball.y)) > 20:
        skills.face(me, order, ball.x, ball.y)
    elif view.mode in RESTARTS or (caught and view.mode_age > CARRYING):
        mind.ready += 1
        return mind.ready > LOOKING or view.mode_age > 85
    return False
