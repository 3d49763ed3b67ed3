"""The tactics of an outfield player that does not have the ball."""

from fracas import clamp, hypot, soccer
from fracas_bots.soccer import skills
from fracas_bots.soccer.behaviours import (
    ATTACKING,
    CHARGE,
    COVER,
    KEEP_SHAPE,
    MARK,
    ON_BALL,
    PRESS,
    RUN,
    SUPPORT,
    USUAL,
)
from fracas_bots.soccer.kicks import danger, safety
from fracas_bots.soccer.player import Mind
from fracas_bots.soccer.plays import BACK, FORWARD, MIDFIELD
from fracas_bots.soccer.race import TRUSTED
from fracas_bots.soccer.world import nearest
from fracas_protocol.pitch import HALF_LENGTH, HALF_WIDTH, TIRED_STAMINA

FRESH = TIRED_STAMINA + 1500  # With less stamina it runs only as far as the formation demands.


def usual_behaviour(view: soccer.View, mind: Mind) -> int:
    role, ball = mind.roles[mind.play], mind.world.ball
    if mind.phase == ATTACKING:
        if role.line == FORWARD and ball.x > -10:
            return RUN if ball.x < 36 else SUPPORT
        return KEEP_SHAPE if role.line == BACK else SUPPORT
    if view.mode == "play_on" and mind.race.ahead < role.pressers + (ball.x < -25):
        return PRESS
    return MARK if role.line == MIDFIELD or (role.line == BACK and ball.x < -10) else KEEP_SHAPE


def is_chaser(mind: Mind) -> bool:
    race = mind.race
    if mind.barred:
        return False
    return mind.called > 0 or (not mind.leaving and race.mine <= race.mate + (0.0 if race.ours else 0.5))


def play_off_ball(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    behaviour = usual_behaviour(view, mind)
    if mind.preferred != USUAL and mind.phase != ON_BALL and view.mode == "play_on":
        behaviour = mind.preferred if mind.preferred != PRESS or mind.race.mine < 14 else behaviour
    if view.me.stamina < FRESH and behaviour != MARK:
        behaviour = KEEP_SHAPE
    if view.mode == "play_on" and (is_chaser(mind) or (behaviour in (PRESS, CHARGE) and not mind.barred)):
        go_for_ball(view.me, mind, order)
    else:
        _take_position(view, mind, order, behaviour)


def go_for_ball(me: soccer.Me, mind: Mind, order: soccer.Order) -> None:
    """Win the race if it can be won. Otherwise get between the rival and the goal, close in and tackle."""
    ball, race = mind.world.ball, mind.race
    power = 100.0 if me.stamina > TIRED_STAMINA + 110 else 45.0
    needed = 0.65 if ball.x < -36 else 0.8
    own_goal = abs(me.body) >= 130 and ball.x <= -30  # Where a tackle would send it.
    if (
        race.rival < 2
        and ball.age <= 1
        and not own_goal
        and soccer.tackle_chance(me, ball.x, ball.y) > needed
    ):
        skills.tackle(me, order, soccer.angle_of(HALF_LENGTH - ball.x, -ball.y if ball.x > -25 else ball.y))
        return
    closing_from = 8.5 if mind.preferred == CHARGE else 2.5
    if race.mine > race.rival + 2 and soccer.distance_to(me, ball.x, ball.y) > closing_from:
        x, y = soccer.ball_after(ball.x, ball.y, ball.vx, ball.vy, min(int(race.rival), 30))
        to_goal = soccer.angle_of(-HALF_LENGTH - x, -y)
        ahead = 0.5
        # The first point on the rival's way to goal that this player reaches in time.
        while ahead < min(x + HALF_LENGTH - 5, 20.0):
            block_x, block_y = soccer.project(x, y, to_goal, ahead)
            if soccer.distance_to(me, block_x, block_y) < race.rival + 1.3 * ahead + 1.5:
                break
            ahead += 1.5
        x, y = soccer.project(x, y, to_goal, ahead)
        if skills.go_to(me, order, x, y, 0.8, power):
            return
    skills.intercept(me, ball, order, power)


def home(mind: Mind) -> tuple[float, float]:
    """Its place in the formation, which follows the ball, and spreads when the ball is ours."""
    role, ball = mind.roles[mind.play], mind.world.ball
    ball_x, ball_y = ball.x + 4 * ball.vx, ball.y + 4 * ball.vy
    attacking = mind.phase == ATTACKING
    x = role.x + 0.6 * ball_x + (2 if attacking else -2)
    if role.line == MIDFIELD and attacking:
        x += 10 * clamp(ball_x / 35, 0.0, 1.0)
    elif role.line == BACK:
        x = max(min(x, ball_x - 6, -1.0), -47.0)
    spread = (1.2 if attacking else role.width) * clamp((62 - abs(x)) / 30, 0.5, 1.0)
    return x, spread * role.y + (0.42 if attacking else role.slide) * ball_y


def _take_position(view: soccer.View, mind: Mind, order: soccer.Order, behaviour: int) -> None:
    me, ball = view.me, mind.world.ball
    x, y = home(mind)
    at_back = mind.roles[mind.play].line == BACK
    if behaviour == SUPPORT:
        if (view.time + mind.number) % 8 == 0:
            _find_space(mind, min(x, mind.offside - 1), y)
        x, y = min(x, mind.offside - 1) + mind.space_x, y + mind.space_y
    elif behaviour == RUN:
        x = min(x + (6 if at_back else 14), 46.0)
    elif behaviour == COVER:
        x, y = x - (5 if at_back else 9), 0.8 * y
    elif behaviour == MARK:
        x, y = _marking_place(mind, x, y)
    x = clamp(min(x, mind.offside - 1.6), 3 - HALF_LENGTH, HALF_LENGTH - 4)
    y = clamp(y, 2 - HALF_WIDTH, HALF_WIDTH - 2)
    urgent = (
        behaviour == RUN or me.x > mind.offside or (mind.phase != ATTACKING and me.x > min(x + 3, ball.x))
    )
    spare = me.stamina - TIRED_STAMINA - (700 if urgent else 2400)
    power = clamp(spare / (10 if urgent else 25), 0.0, 100.0)
    if not skills.go_to(me, order, x, y, 0.8 + 0.05 * soccer.distance_to(me, ball.x, ball.y), power):
        # Half turned upfield, from where it sees both the ball and the way ahead.
        to_ball = soccer.angle_of(ball.x - me.x, ball.y - me.y)
        turn = soccer.relative(to_ball - clamp(to_ball, -60.0, 60.0) * (mind.phase == ATTACKING) - me.body)
        if abs(turn) > 25:
            soccer.turn(me, order, turn)


def _find_space(mind: Mind, x: float, y: float) -> None:
    """Of the points round its place, prefer one with room and a clear lane from the ball."""
    world, best = mind.world, -1.0
    for option in range(9):
        off_x, off_y = soccer.project(0.0, 0.0, 45.0 * option, 5.0 if option else 0.0)
        there_x, there_y = min(x + off_x, mind.offside - 1), y + off_y
        distance = hypot(there_x - world.ball.x, there_y - world.ball.y)
        merit = safety(world, there_x, there_y, 2.3, min(int(distance / 1.7), 14), 0.0)
        merit += min(nearest(world.rivals, there_x, there_y, TRUSTED)[1], 8.0) / 16
        merit += 0.5 * danger(there_x, there_y)
        merit -= hypot(off_x - mind.space_x, off_y - mind.space_y) / 50
        if merit > best and distance > 6:
            best, chosen_x, chosen_y = merit, off_x, off_y
    if best > -1:
        mind.space_x, mind.space_y = chosen_x, chosen_y


def _marking_place(mind: Mind, x: float, y: float) -> tuple[float, float]:
    """Goal side and ball side of the rival that is nearest to its place. A back keeps to the line."""
    index, distance = nearest(mind.world.rivals, x, y, TRUSTED)
    if distance > 10:
        return x, y
    rival, ball = mind.world.rivals[index], mind.world.ball
    mark_x, mark_y = soccer.project(
        rival.x, rival.y, soccer.angle_of(ball.x - rival.x, ball.y - rival.y), 1.2
    )
    if mind.roles[mind.play].line == BACK:
        return clamp(mark_x - 2, x - 3, x + 3), 0.95 * mark_y
    return mark_x - 0.8, mark_y
