"""What having the ball is worth, in goals."""

import math

from fracas import clamp, hypot
from fracas_bots.soccer.champion.figures import guarding_place
from fracas_bots.soccer.champion.mind import Mind
from fracas_bots.soccer.champion.reach import odds, rolled, survival
from fracas_bots.soccer.race import TRUSTED
from fracas_jit import outlined
from fracas_protocol.pitch import GOAL_Y, HALF_LENGTH

SPOT_X = 47.0  # The best place to have the ball, in front of their goal.
SHOOTING_RANGE = 26.0
HARDEST = 2.9  # The speed that two touches can be relied on to give.


@outlined
def promise(mind: Mind, x: float, y: float) -> float:
    """The chance that a move from there ends in a goal, with the rivals in no particular place."""
    near = ((SPOT_X - x) * (SPOT_X - x) + 0.8 * y * y) / 81
    far = hypot(SPOT_X - x, 0.7 * y) / mind.style.horizon
    return 0.16 * math.exp(-far) + (0.22 * math.exp(-near) if near < 8 else 0.0)


def cost_of_losing(mind: Mind, x: float, y: float) -> float:
    return mind.style.caution * promise(mind, -x, -y)


@outlined
def worth_at(mind: Mind, x: float, y: float, cycles: float) -> float:
    """To a player who gets the ball there in that many cycles, while the rivals close in."""
    style, to_spot = mind.style, hypot(SPOT_X - x, 0.6 * y) + 1e-9
    way_x, way_y = (SPOT_X - x) / to_spot, -0.6 * y / to_spot
    space, road = 8.0, min(20.0, max(to_spot - 4, 0.0))
    for rival in mind.rivals:
        if rival.age <= TRUSTED:
            distance = hypot(rival.x - x, rival.y - y) + 1e-9
            gap = max(distance - 1.2 - 0.7 * max(cycles - 1.5, 0.0), 0.15 * distance)
            behind = 0.5 - 0.5 * ((rival.x - x) * way_x + (rival.y - y) * way_y) / distance
            # One in the way meets a dribbler at once, but one behind gains on it slowly.
            space, road = min(space, gap), min(road, gap * (0.45 + 4 * behind * behind))
    road *= style.open_road
    kept = 0.92 - 0.25 / (1 + space)
    chance = promise(mind, x + road * way_x, y + road * way_y)
    if hypot(HALF_LENGTH - x, y) < 19:
        chance += (1 - chance) * 0.8 * _next_shot(mind, x, y, cycles)
    return kept * chance * (1 - style.haste * cycles) - (1 - kept) * cost_of_losing(mind, x, y)


def _next_shot(mind: Mind, x: float, y: float, cycles: float) -> float:
    """The goalie gets as far across as it can while the ball travels."""
    goalie = mind.rivals[0]
    from_x, from_y = goalie.x, goalie.y
    to_x, to_y = guarding_place(x, y)
    share = clamp(0.7 * (cycles - 1) / (hypot(to_x - from_x, to_y - from_y) + 1e-9), 0.0, 1.0)
    goalie.x, goalie.y = from_x + share * (to_x - from_x), from_y + share * (to_y - from_y)
    best = 0.0
    for side in range(2):
        aim = (GOAL_Y - 1.2) * (2 * side - 1)
        scale = 2.6 / (hypot(HALF_LENGTH - x, aim - y) + 1e-9)
        best = max(best, shot_chance(mind, x, y, (HALF_LENGTH - x) * scale, (aim - y) * scale, 0.6))
    goalie.x, goalie.y = from_x, from_y
    return best


@outlined
def shot_chance(mind: Mind, x: float, y: float, vx: float, vy: float, reaction: float) -> float:
    to_line = max(HALF_LENGTH - x, 0.05)
    if vx * rolled(20) <= to_line:
        return 0.0
    cycles, speed = 1, hypot(vx, vy)
    while vx * rolled(cycles) <= to_line:
        cycles += 1
    room = (GOAL_Y - 0.1 - abs(y + vy * to_line / vx)) * vx / speed
    error = 0.03 + 0.02 * to_line * speed / vx * math.sqrt(1 + cycles / 3)
    return odds(room / error) * survival(mind, (x, y, vx, vy), cycles - 1, reaction)[0]
