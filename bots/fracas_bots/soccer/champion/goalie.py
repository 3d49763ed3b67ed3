"""The goalie. It stands side on to the ball, since a dash ahead or back is far quicker than one sideways."""

import math

from fracas import clamp, hypot, sign, soccer
from fracas_bots.soccer.champion import moves
from fracas_bots.soccer.champion.ball import flight_of
from fracas_bots.soccer.champion.mind import Mind
from fracas_bots.soccer.champion.reach import ball_at
from fracas_bots.soccer.goalie import halving_place, is_shot
from fracas_protocol.pitch import CATCH_LENGTH, CATCH_WIDTH, HALF_LENGTH

CORNER = CATCH_WIDTH / 2 - 0.07  # The corner of the box that catches reaches further than its end.


def try_catch(me: soccer.Me, mind: Mind, order: soccer.Order) -> bool:
    """A back pass is kicked instead, unless it would go in."""
    ball = mind.ball
    distance, bearing = soccer.distance_to(me, ball.x, ball.y), soccer.bearing_to(me, ball.x, ball.y)
    if ball.age > 1 or mind.catch_ban or distance > hypot(CATCH_LENGTH, CORNER):
        return False
    if not soccer.in_own_penalty_area(ball.x + 0.2, ball.y * 1.01):
        return False
    if mind.we_touched and (mind.on_ball or not is_shot(ball)):
        return False
    slant = math.degrees(math.asin(min(CORNER / (distance + 1e-9), 0.8)))
    if abs(bearing) - slant > 90:
        return False
    order.action, order.direction, mind.catch_ban = "catch", bearing - sign(bearing) * slant, 5
    return True


def keep_goal(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    me = view.me
    if view.mode == "play_on" and not mind.barred and _must_come(me, mind):
        moves.intercept(me, mind, order, 100.0)
        return
    distance = hypot(mind.focus_x + HALF_LENGTH, mind.focus_y)
    out = mind.style.goalie_out + clamp(0.25 * (distance - 28), 0.0, 9.0)
    x, y = halving_place(mind.focus_x, mind.focus_y, out)
    coast = 1 / (1 - me.decay)
    x, y = x - me.vx * coast, y - me.vy * coast
    off, power = soccer.distance_to(me, x, y), moves.full_power(me) if distance < 35 else 40.0
    to_ball = soccer.bearing_to(me, mind.focus_x, mind.focus_y)
    askew = soccer.relative(to_ball - 80 * sign(to_ball))
    no_time_to_turn = off > 1.2 and mind.rival < 3 and distance < 22
    if off > 3:
        moves.stride(me, mind, order, soccer.bearing_to(me, x, y), power)
    elif off > 0.25 + 0.01 * distance and (abs(askew) < 30 or no_time_to_turn):
        moves.step(me, order, soccer.bearing_to(me, x, y), off / coast, power)
    else:
        moves.turn(me, mind, order, askew)


def _must_come(me: soccer.Me, mind: Mind) -> bool:
    """For a shot, for a ball that it would be first to, or at a rival that is through."""
    if is_shot(mind.ball) and mind.focus_x < me.x + 3:
        return True
    x, y = ball_at(flight_of(mind.ball), min(int(mind.mine), 50))
    if not soccer.in_own_penalty_area(x + 0.5, y):
        return mind.mine < min(mind.rival - 3, mind.mate - 1)
    if mind.mine < min(mind.rival, mind.mate + (-1 if mind.ours else 1)):
        return True
    near = soccer.distance_to(me, mind.focus_x, mind.focus_y) < mind.style.goalie_rush
    return near and abs(y) < 12 and mind.mine < mind.mate + 1
