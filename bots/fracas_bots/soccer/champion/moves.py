"""Running. A dash with unequal legs turns the body as well, so a change of course costs part of a cycle."""

import math

from fracas import clamp, hypot, sign, soccer
from fracas_bots.soccer.champion.ball import flight_of
from fracas_bots.soccer.champion.mind import Mind
from fracas_bots.soccer.champion.reach import LONGEST, ball_at, coasted, room_at, shortfall, sprint
from fracas_jit import outlined
from fracas_protocol.pitch import PLAYER_RADIUS, TIRED_STAMINA, TOUCHING, dash_efficiency

BACKWARDS = dash_efficiency(180.0)
AT_FEET = 0.6  # Between centres: clear of the body, and well within reach.


def full_power(me: soccer.Me) -> float:
    """As much as does no lasting harm. With nothing left to recover from, there is none to do."""
    return clamp(me.stamina - TIRED_STAMINA - 10, 0.0, 100.0) if me.capacity > 0 else 100.0


@outlined
def turn(me: soccer.Me, mind: Mind, order: soccer.Order, degrees: float) -> None:
    soccer.turn(me, order, degrees)
    mind.turned = order.direction * soccer.turn_limit(me) / 180


@outlined
def face(me: soccer.Me, mind: Mind, order: soccer.Order, x: float, y: float) -> None:
    turn(me, mind, order, soccer.bearing_to(me, x - me.vx, y - me.vy))


@outlined
def stride(me: soccer.Me, mind: Mind, order: soccer.Order, bearing: float, power: float) -> None:
    """Run and turn at once: the outer leg pushes ahead, and the inner one towards the turn."""
    # The turn if the inner leg pushes sideways. Up to there and beyond, it is near linear in that angle.
    sideways = math.degrees(soccer.dash_acceleration(me, power, 0.0) / (2 * PLAYER_RADIUS)) + 1e-9
    wanted, most, plain = abs(bearing), (1 + BACKWARDS) * sideways, soccer.turn_limit(me)
    turn_is_quicker = wanted > 1.3 * sideways and plain > min(wanted - 15, most)
    if turn_is_quicker or (wanted > 10 and not mind.style.two_legs):
        turn(me, mind, order, bearing)
        return
    soccer.dash(order, power, 0.0)
    if wanted < 2 or not mind.style.two_legs:
        return
    share = min(wanted, most) / sideways
    inner = 90 * (share if share < 1 else 1 + (share - 1) / BACKWARDS)
    mind.turned = sign(bearing) * share * sideways
    order.right_power = power
    if bearing > 0:
        order.right_direction = inner
    else:
        order.direction = -inner


@outlined
def go_to(
    me: soccer.Me, mind: Mind, order: soccer.Order, x: float, y: float, within: float, power: float
) -> bool:
    """If it will coast to within that distance of the point, order nothing and say False."""
    coast = 1 / (1 - me.decay)
    x, y = x - me.vx * coast, y - me.vy * coast
    distance, bearing = soccer.distance_to(me, x, y), soccer.bearing_to(me, x, y)
    if distance <= within or power <= 0:
        return False
    if distance < 1.2:
        step(me, order, bearing, distance / coast, power)
    else:
        stride(me, mind, order, bearing, power)
    return True


def step(me: soccer.Me, order: soccer.Order, bearing: float, acceleration: float, power: float) -> None:
    """A dash in any direction, with no turn."""
    soccer.dash(order, clamp(acceleration / soccer.dash_acceleration(me, 1.0, bearing), 0.0, power), bearing)


@outlined
def meeting_cycle(mind: Mind) -> int:
    """When to take the ball: with room for error if there is time, and else at the first or best chance."""
    own, flight = mind.mates[mind.me], flight_of(mind.ball)
    best, least = 1, 1e6
    for cycle in range(1, LONGEST):
        x, y = ball_at(flight, cycle)
        if room_at(x, y) < -0.1 or (least < 0 and (cycle > mind.rival - 1.5 or cycle > best + 3)):
            break
        short = shortfall(own, x, y, cycle, 0.0, 0.0) + 0.05
        if short < -0.08 - 0.03 * hypot(x - flight[0], y - flight[1]):
            return cycle
        if least >= 0 and short < least:
            best, least = cycle, short
    return best


@outlined
def meet(me: soccer.Me, mind: Mind, order: soccer.Order, cycles: int, power: float) -> None:
    """Have the ball at its feet in that many cycles."""
    own, ball = mind.mates[mind.me], mind.ball
    x, y = ball_at(flight_of(ball), cycles)
    from_x, from_y = coasted(own, cycles)
    x, y = x - from_x, y - from_y
    ahead, aside = x * own.facing_x + y * own.facing_y, y * own.facing_x - x * own.facing_y
    distance, bearing = hypot(x, y), soccer.angle_of(ahead, aside)
    run, coast = sprint(own, float(cycles)) * power / 100, soccer.coasting(me.decay, cycles)
    near = own.grasp - 0.3
    if distance < TOUCHING + 0.08 and cycles == 1:
        step(me, order, soccer.relative(bearing + 180), AT_FEET - distance, power)
    elif distance < (near if cycles == 1 else AT_FEET):
        _wait(me, mind, order, cycles)
    elif ahead > 0 and hypot(max(ahead - run, 0.0), aside) < near:
        beside = math.sqrt(max(AT_FEET * AT_FEET - aside * aside, 0.0))
        step(me, order, 0.0, (ahead - beside) / coast, power)
        push = soccer.dash_acceleration(me, order.power, 0.0)
        x = ball.x + ball.vx - me.x - me.vx - push * own.facing_x
        y = ball.y + ball.vy - me.y - me.vy - push * own.facing_y
        if hypot(x, y) < TOUCHING + 0.06:  # Round the ball, not into it.
            order.direction = -25 * sign(y * own.facing_x - x * own.facing_y)
    elif cycles == 1 or (distance < 2.2 and dash_efficiency(bearing) * run > distance - near):
        step(me, order, bearing, (distance - AT_FEET + 0.1) / coast, power)
    else:
        stride(
            me,
            mind,
            order,
            bearing - sign(bearing) * min(soccer.angle_of(distance, 0.3), abs(bearing)),
            power,
        )


def _wait(me: soccer.Me, mind: Mind, order: soccer.Order, cycles: int) -> None:
    """Turn upfield, as far as leaves the ball in sight."""
    to_ball = soccer.angle_of(mind.ball.x - me.x, mind.ball.y - me.y)
    way = soccer.angle_of(max(48 - me.x, 4.0), -me.y if me.x > 25 else 0.0)
    if cycles > 2:
        way = to_ball + clamp(soccer.relative(way - to_ball), -100.0, 100.0)
    turn(me, mind, order, soccer.relative(way - me.body))


@outlined
def intercept(me: soccer.Me, mind: Mind, order: soccer.Order, power: float) -> None:
    mind.chasing = True
    meet(me, mind, order, meeting_cycle(mind), power)
