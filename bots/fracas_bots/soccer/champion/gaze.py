"""Where to look. The narrow cone gives a sight in every cycle, and goes where news is most needed."""

from fracas import clamp, hypot, soccer
from fracas_bots.soccer.champion.ball import error_after
from fracas_bots.soccer.champion.mind import SECTORS, Mind
from fracas_bots.soccer.champion.reach import rolled, room_at
from fracas_bots.soccer.champion.shape import FIRST_FORWARD
from fracas_bots.soccer.world import FELT, LOST

SECTOR = 360 / SECTORS
NECK = 90.0


def look(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    me, ball, interest = view.me, mind.ball, mind.interest
    x, y, body = me.x + me.vx, me.y + me.vy, me.body + mind.turned
    to_ball = soccer.relative(soccer.angle_of(ball.x + ball.vx - x, ball.y + ball.vy - y) - body)
    distance = hypot(ball.x + ball.vx - x, ball.y + ball.vy - y)
    needed = _needs_ball(view, mind, distance)
    order.width = "narrow"
    if needed and abs(to_ball) > NECK + 25 and (ball.age > 1 or ball.unseen > 8) and distance > FELT:
        order.width = "normal" if abs(to_ball) < NECK + 55 else "wide"
        order.turn_neck = clamp(to_ball, -NECK, NECK) - me.neck
        return
    _weigh_directions(mind, x, y)
    slack = 22.0 if distance > 12 else 12.0
    best, neck = -1.0, clamp(to_ball, -NECK, NECK)
    for option in range(19):
        tried = 10.0 * option - NECK
        off = abs(soccer.relative(tried - to_ball))
        if needed and not ball.missing and off > slack and abs(to_ball) <= NECK + 25:
            continue
        centre, merit = _sector(body + tried), 0.0
        for beside in range(-2, 3):
            sector = (centre + beside) % SECTORS
            merit += interest[sector] * (1 - 0.05 * abs(beside))
            if ball.missing:
                merit += 2000 * min(mind.unwatched[sector], 4.0) / (30 + off)
        if off < 25 and not mind.on_ball:
            merit += 2.0 * min(ball.unseen + 1, 6)
        if merit > best:
            best, neck = merit, tried
    order.turn_neck = neck - me.neck


def _sector(angle: float) -> int:
    return int(angle / SECTOR + 2 * SECTORS + 0.5) % SECTORS


def _needs_ball(view: soccer.View, mind: Mind, distance: float) -> bool:
    ball = mind.ball
    if ball.missing:
        return True
    if view.mode != "play_on":
        return not mind.on_ball and ball.unseen >= (1 if view.restart == "theirs" else 3)
    if mind.on_ball and distance < FELT:
        return False
    if mind.rival < 2 and not mind.ours and distance < (28 if mind.me == 0 else 8):
        return True
    if mind.chasing:
        vague = error_after(ball, rolled(min(int(mind.mine), 6))) > 0.35
        return vague or (ball.unseen >= 1 and distance > FELT)
    return ball.age >= 2 or ball.unseen >= (6 if mind.ours else 1 if distance < 25 else 3)


def _weigh_directions(mind: Mind, x: float, y: float) -> None:
    """News of a player is worth more the older the last is, and the nearer it is to what this one will do."""
    own, interest = mind.mates[mind.me], mind.interest
    playing = mind.on_ball or (mind.chasing and mind.ours)
    for sector in range(SECTORS):
        stale = min(mind.unwatched[sector] + 1, 12.0)
        interest[sector] = 0.0
        if stale > 2:
            there_x, there_y = soccer.project(x, y, sector * SECTOR, 10.0)
            if room_at(there_x, there_y) > -2:
                interest[sector] = 0.02 * stale * stale * (1 + 0.06 * (there_x - x) * mind.ours)
    for side in range(2):
        for index in range(mind.size):
            figure = mind.rivals[index] if side else mind.mates[index]
            if figure.age == LOST or (index == mind.me and not side):
                continue
            distance = hypot(figure.x - x, figure.y - y)
            weight = (1.0 if side else 0.7 if playing else 0.3) / (1 + distance * distance / 200)
            if playing and figure.x > x - 3:
                weight *= 2
            if side and playing and (index == mind.first_rival or (index == 0 and x > 30)):
                weight *= 3
            elif side and not playing:
                on_line = own.position >= FIRST_FORWARD and index > 0 and figure.x > mind.offside - 3
                weight *= 4.0 if index == mind.marked else 3.0 if on_line and mind.ours else 1.0
            stale = min(figure.age + 1.0, 10.0)
            interest[_sector(soccer.angle_of(figure.x - x, figure.y - y))] += weight * stale * stale
