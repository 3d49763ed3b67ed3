"""While the rivals have the ball, one player cuts off its way to goal and the others mark."""

from fracas import clamp, hypot, soccer
from fracas_bots.soccer.champion import moves
from fracas_bots.soccer.champion.mind import NOBODY, Figure, Mind
from fracas_bots.soccer.champion.reach import shortfall
from fracas_bots.soccer.champion.shape import FIRST_FORWARD, FIRST_MIDFIELDER, spare_stamina, take_place
from fracas_bots.soccer.race import NEVER, TRUSTED
from fracas_jit import outlined
from fracas_protocol.pitch import HALF_LENGTH

DRIBBLING_SPEED = 0.75


def defend(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    me, own = view.me, mind.mates[mind.me]
    blocker = _pick_blocker(mind) if view.mode == "play_on" else NOBODY
    gap, spare = soccer.distance_to(me, mind.focus_x, mind.focus_y), spare_stamina(view, mind)
    blocking = blocker == mind.me and (spare > 1200 or mind.focus_x < -10)
    harrying = mind.mine <= mind.mate and gap < mind.style.harrying and spare > 1000
    if view.mode == "play_on" and not mind.barred and (blocking or harrying):
        _, x, y = cut_off(mind, own, 60)
        mind.chasing = True
        if blocker != mind.me or hypot(x - mind.focus_x, y - mind.focus_y) < 1.6:
            x, y = mind.focus_x - 0.4, mind.focus_y
        if not moves.go_to(me, mind, order, x, y, 0.3, moves.full_power(me)):
            moves.face(me, mind, order, mind.ball.x, mind.ball.y)
        return
    mind.marked = _pick_rival(mind, blocker)
    x, y = own.home_x, own.home_y
    if mind.marked != NOBODY:
        x, y = _marking_place(mind, mind.rivals[mind.marked])
    urgency = 0.0
    if own.position < FIRST_MIDFIELDER:
        urgency = 1.0 if x < me.x - 1 or mind.focus_x < -25 else 0.4
    elif own.position < FIRST_FORWARD:
        urgency = 0.9 if mind.focus_x < -25 else 0.4
    to_ball = soccer.angle_of(mind.ball.x - me.x, mind.ball.y - me.y)
    body = to_ball
    if own.position < FIRST_MIDFIELDER and me.x > -38:  # Side on, ready for a ball behind it.
        body = to_ball + (80.0 if to_ball > 0 else -80.0) if abs(to_ball) < 70 else to_ball
    take_place(view, mind, order, min(x, mind.offside - 1), y, urgency, body)


@outlined
def cut_off(mind: Mind, runner: Figure, limit: int) -> tuple[float, float, float]:
    """When and where it can first stand in the way of a dribble towards our goal."""
    x, y = mind.focus_x, mind.focus_y
    way_x, way_y = 1.5 - HALF_LENGTH - x, -y * (0.6 if x > -30 else 1.0)
    length, start = hypot(way_x, way_y) + 1e-9, int(min(mind.rival, 30.0))
    there_x, there_y, cycle = x, y, 0
    while cycle <= limit:
        ahead = min(0.6 + DRIBBLING_SPEED * cycle, max(length - 3, 0.6)) / length
        there_x, there_y = x + ahead * way_x, y + ahead * way_y
        short = shortfall(runner, there_x, there_y, start + cycle, 0.0, 0.0) + 0.5
        if short <= 0:
            return cycle + 0.9 / (1 - short), there_x, there_y
        cycle += 1 + int(short / 1.9)
    return NEVER, there_x, there_y


@outlined
def _pick_blocker(mind: Mind) -> int:
    found, least = NOBODY, 60.0
    for index in range(1, mind.size):
        mate = mind.mates[index]
        if mate.age <= TRUSTED:
            cycles = cut_off(mind, mate, int(least))[0] + 0.15 * mate.age
            if mate.position < FIRST_MIDFIELDER:  # A back leaves the line only if it must.
                cycles += clamp(0.4 * (mind.focus_x - mate.home_x - 6), 0.0, 5.0)
            if cycles < least:
                found, least = index, cycles
    return found


@outlined
def _pick_rival(mind: Mind, blocker: int) -> int:
    """The rivals nearest to our goal are shared out first, each to the player whose place is nearest."""
    for index in range(mind.size):
        mate, rival = mind.mates[index], mind.rivals[index]
        mate.busy = index == 0 or index == blocker or mate.position >= FIRST_FORWARD
        rival.busy = index == 0 or index == mind.first_rival or rival.age > TRUSTED
    for _ in range(mind.size):
        threat, least = NOBODY, 1e6
        for index in range(mind.size):
            rival = mind.rivals[index]
            if not rival.busy and rival.x + 0.4 * abs(rival.y) < least:
                threat, least = index, rival.x + 0.4 * abs(rival.y)
        if threat == NOBODY:
            break
        rival, marker, least = mind.rivals[threat], NOBODY, mind.style.marking
        rival.busy = True
        for index in range(mind.size):
            mate = mind.mates[index]
            if not mate.busy:
                # A back also answers for one who is yet to come its way.
                coming = rival.x > mate.home_x and mate.position < FIRST_MIDFIELDER
                distance = hypot((0.6 if coming else 1.0) * (rival.x - mate.home_x), rival.y - mate.home_y)
                if mate.age <= TRUSTED:
                    distance = 0.6 * distance + 0.4 * hypot(rival.x - mate.x, rival.y - mate.y)
                if distance < least:
                    marker, least = index, distance
        if marker == mind.me:
            return threat
        if marker != NOBODY:
            mind.mates[marker].busy = True
    return NOBODY


def _marking_place(mind: Mind, rival: Figure) -> tuple[float, float]:
    """Between the rival and both goal and ball. Away from the goal, a back gives itself a start."""
    own, x, y = mind.mates[mind.me], rival.x + 4 * rival.vx, rival.y + 4 * rival.vy
    to_goal, to_ball = hypot(x + HALF_LENGTH, y) + 1e-9, hypot(mind.focus_x - x, mind.focus_y - y) + 1e-9
    goal_side, ball_side = 0.9, 1.0 + 0.03 * to_ball
    if own.position < FIRST_MIDFIELDER:
        goal_side += mind.style.cushion * clamp((x + 42) / 12, 0.0, 1.0)
    x, y = (
        x - goal_side * (x + HALF_LENGTH) / to_goal + ball_side * (mind.focus_x - x) / to_ball,
        y - goal_side * y / to_goal + ball_side * (mind.focus_y - y) / to_ball,
    )
    if own.position < FIRST_MIDFIELDER:
        x = clamp(x, own.home_x - 7, own.home_x + 4)
    return x, y
