"""Tries some hundreds of kicks against every player's reach, and keeps the best in `mind.plan`."""

import math

from fracas import clamp, hypot, soccer
from fracas_bots.soccer.champion.mind import DRIBBLE, NOBODY, PASS, SECTORS, SHOT, Flight, Mind
from fracas_bots.soccer.champion.reach import (
    arrival,
    ball_at,
    coasted,
    odds,
    rolled,
    room_at,
    sprint,
    survival,
    turning_cycles,
)
from fracas_bots.soccer.champion.worth import HARDEST, SHOOTING_RANGE, cost_of_losing, shot_chance, worth_at
from fracas_jit import outlined
from fracas_protocol.pitch import (
    BALL_TOP_SPEED,
    GOAL_Y,
    HALF_LENGTH,
    TIRED_STAMINA,
    TOUCHING,
)

DIRECTIONS, SPEEDS = 60, 7
LONGEST_PASS = 32  # Cycles.
DRIBBLE_DASHES = (1, 2, 3, 5, 8, 12)
WORST = -9.0


def fastest(vx: float, vy: float, push: float, way_x: float, way_y: float) -> float:
    """The most speed that one kick gives a moving ball in a direction. 0 if it cannot send it that way."""
    spare = push * push - (vy * way_x - vx * way_y) * (vy * way_x - vx * way_y)
    return clamp(vx * way_x + vy * way_y + math.sqrt(spare), 0.0, BALL_TOP_SPEED) if spare > 0 else 0.0


@outlined
def offer(
    mind: Mind, kind: int, flight: Flight, receiver: int, cycles: int, chance: float, worth: float, teed: bool
) -> None:
    plan = mind.plan
    if worth > plan.worth:
        plan.kind, plan.vx, plan.vy, plan.receiver, plan.cycles = kind, flight[2], flight[3], receiver, cycles
        plan.chance, plan.worth, plan.teed = chance, worth, teed


@outlined
def weigh(
    mind: Mind, kind: int, flight: Flight, receiver: int, cycles: int, chance: float, teed: bool
) -> None:
    """Set the gain against the risk. `chance` is that nothing but a rival goes wrong."""
    style, (x, y) = mind.style, ball_at(flight, cycles)
    reaction = style.reaction - 0.4 * teed if kind == PASS else style.dribble_reaction
    safe, danger = survival(mind, flight, cycles, reaction)
    chance *= safe * odds(room_at(x, y) / (0.15 + 0.04 * hypot(x - flight[0], y - flight[1])))
    lost_x, lost_y = ball_at(flight, danger)
    worth = -(1 - chance) * cost_of_losing(mind, lost_x, lost_y)
    if chance > 0.02 and worth + chance > mind.plan.worth:
        # Rivals would close in on a slow dribble too, so its length is not held against a quick one in full.
        taken = float(cycles + teed) if kind == PASS else 2 + style.closing * (cycles - 2)
        worth += chance * worth_at(mind, x, y, taken)
    offer(mind, kind, flight, receiver, cycles, chance, worth, teed)


@outlined
def weigh_pass(mind: Mind, vx: float, vy: float, chance: float, teed: bool, offside: float) -> None:
    """It is for whichever teammate gets there first. If none does, it is a clearance."""
    ball, receiver, cycles = mind.ball, NOBODY, LONGEST_PASS
    flight = (ball.x, ball.y, vx, vy)
    end_x, end_y = ball_at(flight, cycles)
    while cycles > 1 and room_at(end_x, end_y) < 0:
        cycles -= 1
        end_x, end_y = ball_at(flight, cycles)
    if ball_at(flight, cycles + 1)[0] < -HALF_LENGTH and abs(end_y) < GOAL_Y + 4:
        offer(mind, PASS, flight, NOBODY, cycles, 0.0, abs(end_y) / 100 - 1, teed)
        return
    first = cycles + 1.0
    for index in range(1, mind.size):
        mate = mind.mates[index]
        if index != mind.me and mate.age <= 10 and mate.x < offside + 2:
            taken = arrival(mate, flight, 1.0, 1.0, min(int(first), cycles))
            if taken < first:
                receiver, first = index, taken
    if receiver == NOBODY:
        weigh(mind, PASS, flight, NOBODY, cycles, 0.0, teed)
        return
    mate, cycles, speed = mind.mates[receiver], int(first), hypot(vx, vy)
    if speed * rolled(cycles) < 3:
        return
    unwatched = mind.unwatched[int(soccer.angle_of(vx, vy) * SECTORS / 360 + SECTORS + 0.5) % SECTORS]
    chance *= 0.99 - 0.012 * mate.age - 0.012 * clamp(unwatched - 3, 0.0, 20.0)
    chance *= 1 - 0.08 * max(speed * (rolled(cycles + 1) - rolled(cycles)) - 1.5, 0.0)
    if mate.x > 0:
        chance *= odds((offside + 0.4 - mate.x) / (0.3 + 0.5 * mate.blur + 0.1 * mate.age))
    weigh(mind, PASS, flight, receiver, cycles, chance, teed)


@outlined
def try_passes(mind: Mind, push: float, teeing: float, offside: float, slowest: float) -> None:
    """`teeing` is the chance of keeping the ball through a touch that sets up a harder kick."""
    ball, plan = mind.ball, mind.plan
    angle = speed = 0.0
    for option in range(DIRECTIONS * SPEEDS + 15):
        finer = option - DIRECTIONS * SPEEDS  # The last few are variations on the best.
        if finer == 0:
            if plan.kind != PASS:
                return
            angle, speed = soccer.angle_of(plan.vx, plan.vy), hypot(plan.vx, plan.vy)
        if finer < 0:
            way, wanted = option // SPEEDS * 360 / DIRECTIONS, HARDEST - 0.31 * (option % SPEEDS)
        else:
            way, wanted = angle + 1.5 * (finer // 3 - 2), min(speed + 0.14 * (finer % 3 - 1), HARDEST)
        way_x, way_y = soccer.project(0.0, 0.0, way, 1.0)
        most = fastest(ball.vx, ball.vy, push, way_x, way_y)
        if most < wanted < most + 0.2:
            wanted = most
        teed = wanted > most
        if wanted >= slowest and (teeing > 0 or not teed):
            weigh_pass(mind, wanted * way_x, wanted * way_y, teeing if teed else 1.0, teed, offside)


@outlined
def try_shots(mind: Mind, push: float, teeing: float) -> None:
    ball, style = mind.ball, mind.style
    if hypot(HALF_LENGTH - ball.x, ball.y) > SHOOTING_RANGE:
        return
    for option in range(2 * 27):
        x, y, teed = max(HALF_LENGTH - ball.x, 0.1), (option // 2 - 13) / 2 - ball.y, option % 2 == 1
        way_x, way_y = x / hypot(x, y), y / hypot(x, y)
        speed = HARDEST if teed else fastest(ball.vx, ball.vy, push, way_x, way_y)
        flight = (ball.x, ball.y, speed * way_x, speed * way_y)
        chance = shot_chance(mind, ball.x, ball.y, flight[2], flight[3], style.shot_reaction - 0.3 * teed)
        chance *= teeing if teed else 1.0
        if chance > 0.02:
            offer(mind, SHOT, flight, NOBODY, 0, chance, style.shooting * chance - 0.02, teed)


@outlined
def try_dribbles(me: soccer.Me, mind: Mind, push: float) -> None:
    """Kicks that leave the ball just ahead and to one side, after some dashes in some direction."""
    ball, own = mind.ball, mind.mates[mind.me]
    most_dashes = (me.stamina - TIRED_STAMINA - 200) / 100 if me.capacity > 0 else me.stamina / 100
    for heading in range(-9, 9):
        way_x, way_y = soccer.project(0.0, 0.0, me.body + heading * (11 + abs(heading)), 1.0)
        turning = turning_cycles(own, way_x * own.facing_x + way_y * own.facing_y)
        for option in range(2 * len(DRIBBLE_DASHES)):
            dashes, side = DRIBBLE_DASHES[option // 2], 0.55 if option % 2 else -0.55
            if dashes > most_dashes or dashes < turning:
                continue
            x, y = coasted(own, dashes + 1)
            run = 0.97 * sprint(own, dashes - turning) + 0.35
            vx = (x + run * way_x - side * way_y - ball.x) / rolled(dashes + 1)
            vy = (y + run * way_y + side * way_x - ball.y) / rolled(dashes + 1)
            clear = hypot(ball.x + vx - me.x - me.vx, ball.y + vy - me.y - me.vy) > TOUCHING + 0.12
            if clear and hypot(vx - ball.vx, vy - ball.vy) <= push:
                weigh(mind, DRIBBLE, (ball.x, ball.y, vx, vy), mind.me, dashes + 1, 0.995, False)
