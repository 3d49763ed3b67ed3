"""Playing the ball: with a kick if it is in reach, and with a tackle if it is nearly."""

import math

from fracas import hypot, soccer
from fracas_bots.soccer.champion import moves
from fracas_bots.soccer.champion.ball import flight_of
from fracas_bots.soccer.champion.mind import DRIBBLE, HOLD, NOBODY, NOTHING, RUN_ON, SHOT, Mind
from fracas_bots.soccer.champion.reach import ball_at, room_at, shortfall, survival
from fracas_bots.soccer.champion.search import (
    WORST,
    fastest,
    offer,
    try_dribbles,
    try_passes,
    try_shots,
    weigh,
    weigh_pass,
)
from fracas_bots.soccer.champion.worth import cost_of_losing, shot_chance, worth_at
from fracas_bots.soccer.goalie import is_shot
from fracas_jit import outlined
from fracas_protocol.pitch import (
    BALL_DECAY,
    BALL_TOP_ACCELERATION,
    HALF_LENGTH,
    TACKLE_LENGTH,
    TACKLE_WIDTH,
    TOUCHING,
)


def hardest_push(me: soccer.Me, mind: Mind) -> float:
    return 100 * soccer.kick_rate(me, mind.ball.x, mind.ball.y)


def start_plan(mind: Mind) -> None:
    mind.plan.kind, mind.plan.worth, mind.plan.chance, mind.plan.teed = NOTHING, WORST, 0.0, False


def play_ball(me: soccer.Me, mind: Mind, order: soccer.Order) -> None:
    ball, plan, push = mind.ball, mind.plan, hardest_push(me, mind)
    was_teed = plan.teed and me.did == "kick"
    start_plan(mind)
    if _can_run_on(mind):
        weigh(mind, RUN_ON, flight_of(ball), mind.me, mind.running_on, 1.0, False)
    vx, vy, safe = _best_touch(me, mind, HALF_LENGTH - me.x, -me.y, 0.0)
    if plan.chance < 0.85:  # Or each new dribble would look better than the dashes that the last one needs.
        if mind.me != 0 or mind.size == 1:
            try_dribbles(me, mind, push)
        worth = worth_at(mind, me.x, me.y, 3.0)
        worth = safe * (worth - 0.004 * (1 + mind.held)) - (1 - safe) * cost_of_losing(mind, me.x, me.y)
        offer(mind, HOLD, (ball.x, ball.y, vx, vy), mind.me, 1, safe, worth, False)
    teeing = safe * (0.85 if was_teed else 0.98)
    try_shots(mind, push, teeing)
    try_passes(mind, push, teeing, mind.offside, 0.0)

    mind.held = mind.held + 1 if plan.kind == HOLD or plan.teed else 0
    if plan.kind == RUN_ON:
        moves.meet(me, mind, order, mind.running_on, moves.full_power(me))
        return
    mind.running_on = plan.cycles if plan.kind == DRIBBLE else 0
    if plan.kind == HOLD and _can_leave(me, mind):
        moves.face(me, mind, order, HALF_LENGTH, me.y / 2)
        return
    vx, vy = plan.vx, plan.vy
    if plan.teed:
        vx, vy, _ = _best_touch(me, mind, vx, vy, hypot(vx, vy))
    kick(me, mind, order, vx, vy)


def _can_run_on(mind: Mind) -> bool:
    if mind.running_on < 1:
        return False
    x, y = ball_at(flight_of(mind.ball), mind.running_on)
    return shortfall(mind.mates[mind.me], x, y, mind.running_on, 0.0, 0.0) < -0.1


def _can_leave(me: soccer.Me, mind: Mind) -> bool:
    """Whether the ball stays safe and in reach without a touch."""
    ball = mind.ball
    gap = hypot(ball.x + ball.vx - me.x - me.vx, ball.y + ball.vy - me.y - me.vy)
    return TOUCHING + 0.08 < gap < TOUCHING + me.kickable_margin - 0.2 and mind.rival >= 3


@outlined
def kick(me: soccer.Me, mind: Mind, order: soccer.Order, vx: float, vy: float) -> None:
    ball = mind.ball
    soccer.kick(me, order, ball.x, ball.y, ball.vx, ball.vy, soccer.angle_of(vx, vy), hypot(vx, vy))
    push = order.power * hardest_push(me, mind) / 100
    ball.push_x, ball.push_y = soccer.project(0.0, 0.0, me.body + order.direction, push)


@outlined
def _best_touch(me: soccer.Me, mind: Mind, x: float, y: float, speed: float) -> tuple[float, float, float]:
    """A touch that keeps the ball from the rivals, and lets the next send it along (x, y) at `speed`.

    Gives its velocity, and the chance that it is safe.
    """
    ball, push, length = mind.ball, hardest_push(me, mind), hypot(x, y) + 1e-9
    best, best_vx, best_vy, best_safe = WORST, 0.0, 0.0, 0.0
    for option in range(32):
        radius = TOUCHING + (0.2 if option % 2 else me.kickable_margin - 0.25)
        off_x, off_y = soccer.project(0.0, 0.0, me.body + 22.5 * (option // 2), radius)
        vx, vy = me.x + me.vx + off_x - ball.x, me.y + me.vy + off_y - ball.y
        if hypot(vx - ball.vx, vy - ball.vy) > push or room_at(ball.x + vx, ball.y + vy) < 0.1:
            continue
        safe = survival(mind, (ball.x, ball.y, vx, vy), 1, 0.0)[0]
        next_push = 100 * soccer.kick_rate(me, me.x + off_x, me.y + off_y)
        most = fastest(vx * BALL_DECAY, vy * BALL_DECAY, next_push, x / length, y / length)
        merit = safe + 0.5 * min(most, speed) + 0.01 * next_push - 0.02 * hypot(vx, vy)
        if merit > best:
            best, best_vx, best_vy, best_safe = merit, vx, vy, safe
    return best_vx, best_vy, best_safe


def try_tackle(me: soccer.Me, mind: Mind, order: soccer.Order) -> bool:
    """If a rival would have the ball first, or it is going into our goal, or it can be poked into theirs."""
    ball, own, plan = mind.ball, mind.mates[mind.me], mind.plan
    if ball.age > 1 or ball.missing or soccer.distance_to(me, ball.x, ball.y) > TACKLE_LENGTH:
        return False
    chance, needed, foul = soccer.tackle_chance(me, ball.x, ball.y), mind.style.tackling, False
    x, y = ball_at(flight_of(ball), 1)
    escaping = shortfall(own, x, y, 1, 0.0, 0.0) > -0.05
    losing = mind.mate >= 1 and (
        mind.rival < 1 or (escaping and mind.rival < min(mind.mine, mind.mate) - 0.5)
    )
    if is_shot(ball) and escaping and ball_at(flight_of(ball), min(int(mind.mine), 30))[0] < -HALF_LENGTH:
        losing, needed = True, 0.05
    elif losing and hypot(ball.x + HALF_LENGTH, ball.y) < 15:
        needed -= 0.2
    if mind.rival < 1 and chance < needed and not mind.booked and ball.x > -33:
        chance, foul = _foul_chance(me, mind), True
    if chance < needed or not (losing or ball.x > HALF_LENGTH - 18):
        return False
    start_plan(mind)
    strength = BALL_TOP_ACCELERATION * (1 - abs(soccer.bearing_to(me, ball.x, ball.y)) / 360)
    for option in range(-15, 16):
        direction, before = 10.0 * option, plan.worth
        x, y = soccer.project(0.0, 0.0, me.body + direction, strength * (1 - abs(direction) / 180))
        vx, vy = ball.vx + x, ball.vy + y
        scoring = shot_chance(mind, ball.x, ball.y, vx, vy, mind.style.shot_reaction)
        if scoring > (0.1 if losing else 0.8):
            offer(mind, SHOT, (ball.x, ball.y, vx, vy), NOBODY, 0, scoring, 0.8 * scoring, False)
        elif losing:
            weigh_pass(mind, vx, vy, 0.7, False, mind.offside)
        if plan.worth > before:
            order.direction, ball.push_x, ball.push_y = direction, x, y
    if plan.kind == NOTHING:
        return False
    order.action, order.foul = "tackle", foul
    return True


def _foul_chance(me: soccer.Me, mind: Mind) -> float:
    own, x, y = mind.mates[mind.me], mind.ball.x - me.x, mind.ball.y - me.y
    ahead = (x * own.facing_x + y * own.facing_y) / TACKLE_LENGTH
    aside = abs(y * own.facing_x - x * own.facing_y) / TACKLE_WIDTH
    return 1 - math.pow(ahead, 10.0) - math.pow(aside, 10.0) if ahead > 0 else 0.0
