"""The goalie's tactics in open play."""

from fracas import clamp, hypot, soccer
from fracas_bots.soccer import skills
from fracas_bots.soccer.behaviours import COVER, PRESS
from fracas_bots.soccer.player import Mind
from fracas_bots.soccer.world import Track
from fracas_protocol.pitch import BALL_DECAY, CATCH_LENGTH, GOAL_Y, HALF_LENGTH


def try_catch(me: soccer.Me, mind: Mind, order: soccer.Order) -> bool:
    """Not a ball that a teammate played, as that is a back pass."""
    ball = mind.world.ball
    if ball.age > 1 or soccer.distance_to(me, ball.x, ball.y) > CATCH_LENGTH + 0.05 or mind.catch_ban:
        return False
    bearing = soccer.bearing_to(me, ball.x, ball.y)
    if mind.race.we_touched or abs(bearing) > 110 or not soccer.in_own_penalty_area(ball.x + 0.3, ball.y):
        return False
    order.action, order.direction, mind.catch_ban = "catch", clamp(bearing, -90.0, 90.0), 5
    return True


def keep_goal(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    me, ball, race = view.me, mind.world.ball, mind.race
    if view.mode == "play_on" and not mind.barred:
        shot = is_shot(ball)
        if shot and _is_passing(me, ball) and soccer.tackle_chance(me, ball.x, ball.y) > 0.1:
            skills.tackle(me, order, 0.0)
            return
        x, y = soccer.ball_after(ball.x, ball.y, ball.vx, ball.vy, min(int(race.mine), 30))
        first = race.mine < min(race.rival - 1, race.mate + 1) and soccer.in_own_penalty_area(x, y)
        one_on_one = race.mine < min(race.mate, 5.0) and x < -42 and abs(y) < 10
        if shot and soccer.interception(me, ball.x, ball.y, ball.vx, ball.vy)[1] < -HALF_LENGTH:
            _dive(me, ball, order)
            return
        if shot or first or one_on_one:
            skills.intercept(me, ball, order, 100.0)
            return
    x, y = _guarding_place(mind)
    if not _shuffle(me, order, x, y) and abs(soccer.bearing_to(me, ball.x, ball.y)) > 15:
        skills.face(me, order, ball.x, ball.y)


def is_shot(ball: Track) -> bool:
    to_go = ball.x + HALF_LENGTH
    if to_go > 25 or ball.vx / (1 - BALL_DECAY) > -max(to_go, 0.1):
        return False
    return abs(ball.y - ball.vy * to_go / ball.vx) < GOAL_Y + 1.5


def _is_passing(me: soccer.Me, ball: Track) -> bool:
    """Whether this is the last cycle in which anything can be done."""
    return hypot(ball.x + ball.vx - me.x - me.vx, ball.y + ball.vy - me.y - me.vy) > CATCH_LENGTH + 0.4


def _dive(me: soccer.Me, ball: Track, order: soccer.Order) -> None:
    """At a shot that seems out of reach: to the nearest point of its path, or a little nearer the goal."""
    along = ((me.x - ball.x) * ball.vx + (me.y - ball.y) * ball.vy) / (ball.vx * ball.vx + ball.vy * ball.vy)
    along = min(along + 0.5, (ball.x + HALF_LENGTH) / -ball.vx)
    skills.go_to(me, order, ball.x + along * ball.vx, ball.y + along * ball.vy, 0.6, 100.0)


def _guarding_place(mind: Mind) -> tuple[float, float]:
    ball = mind.world.ball
    x, y = soccer.ball_after(ball.x, ball.y, ball.vx, ball.vy, min(int(mind.race.rival), 8))
    return halving_place(x, y, 6.0 if mind.preferred == PRESS else 1.5 if mind.preferred == COVER else 3.5)


def halving_place(x: float, y: float, out: float) -> tuple[float, float]:
    """Up to `out` from our goal, on the line that halves its angle as seen from a ball at (x, y)."""
    x = max(x, 1 - HALF_LENGTH)
    left, right = hypot(x + HALF_LENGTH, y + GOAL_Y), hypot(x + HALF_LENGTH, y - GOAL_Y)
    foot = GOAL_Y * (left - right) / (left + right)
    distance = hypot(x + HALF_LENGTH, y - foot)
    out = min(out if abs(y) < x + HALF_LENGTH + 5 else 1.5, distance / 2) / distance
    return max(out * (x + HALF_LENGTH), 0.7) - HALF_LENGTH, foot + out * (y - foot)


def _shuffle(me: soccer.Me, order: soccer.Order, x: float, y: float) -> bool:
    """Go sideways where that will do, so as to stay facing the ball."""
    distance = soccer.distance_to(me, x, y)
    if 0.4 < distance < 2.5:
        soccer.dash(order, min(100 * distance, 100.0), soccer.bearing_to(me, x, y))
        return True
    return skills.go_to(me, order, x, y, 0.8, 100.0)
