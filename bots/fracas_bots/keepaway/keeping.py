"""All that a keeper does, except to choose between holding and passing."""

import math

from fracas import hypot, soccer
from fracas_bots.keepaway.player import NOBODY, Mind, quicker_mates
from fracas_bots.keepaway.situation import HOLD, assess
from fracas_bots.soccer import skills

ARRIVAL_SPEED = 1.5
CALL_CYCLES = 4  # After which the ball itself shows whose it is.
SPOTS = 5  # Each way.
SPREAD = 0.7  # The share of the square's side that the spots cover.
LANE_SLOPE = 1 / 3  # A taker within this of the line of a pass, about 18 degrees, blocks it.
BLOCKED_COST = 100.0  # Beside 1 over the distance to each other player.


def must_choose(view: soccer.View, mind: Mind, order: soccer.Order) -> bool:
    """Fill the order, unless the keeper has the ball and no plan. In that case, assess its situation."""
    if not skills.has_ball(view.me, mind.world.ball):
        mind.receiver = NOBODY
        _receive(view, mind, order)
    elif mind.receiver != NOBODY:
        _pass(view.me, mind, order)
    else:
        assess(mind.situation, mind.world, mind.me, mind.mates, mind.rivals)
        return True
    return False


def carry_out(me: soccer.Me, mind: Mind, order: soccer.Order, choice: int) -> None:
    if choice == HOLD:
        skills.hold(me, mind.world, order)
    else:
        mind.receiver = int(mind.situation.mates[choice - 1])
        _pass(me, mind, order)


def _pass(me: soccer.Me, mind: Mind, order: soccer.Order) -> None:
    mate = mind.world.mates[mind.receiver]
    x, y = mate.x + mate.vx, mate.y + mate.vy
    if skills.pass_to(me, mind.world.ball, order, x, y, ARRIVAL_SPEED):
        order.signal, mind.receiver = mind.receiver + 1, NOBODY


def _receive(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    me, ball = view.me, mind.world.ball
    _, first, cycles = quicker_mates(mind)
    if mind.called != NOBODY and view.time < mind.called_at + CALL_CYCLES:
        first = mind.called
    if first == mind.me:
        skills.intercept(me, ball, order, 100.0)
        return
    x, y = soccer.ball_after(ball.x, ball.y, ball.vx, ball.vy, min(int(cycles), 30))
    spot_x, spot_y = _best_spot(mind, x, y)
    if not skills.go_to(me, order, spot_x, spot_y, 1.0, 100.0):
        skills.face(me, order, x, y)


def _best_spot(mind: Mind, ball_x: float, ball_y: float) -> tuple[float, float]:
    """The least crowded of those with a clear lane from the ball."""
    world, least, best_x, best_y = mind.world, math.inf, 0.0, 0.0
    for index in range(SPOTS * SPOTS):
        x = mind.size * SPREAD * (index // SPOTS / (SPOTS - 1) - 0.5)
        y = mind.size * SPREAD * (index % SPOTS / (SPOTS - 1) - 0.5)
        cost = BLOCKED_COST * _blockage(mind, ball_x, ball_y, x - ball_x, y - ball_y)
        for mate in range(mind.mates):
            if mate != mind.me:
                cost += 1 / (0.01 + hypot(world.mates[mate].x - x, world.mates[mate].y - y))
        for rival in range(mind.rivals):
            cost += 1 / (0.01 + hypot(world.rivals[rival].x - x, world.rivals[rival].y - y))
        if cost < least:
            least, best_x, best_y = cost, x, y
    return best_x, best_y


def _blockage(mind: Mind, x: float, y: float, lane_x: float, lane_y: float) -> float:
    """From 1 with a taker right in the lane, to 0 with all of them outside it."""
    worst = 0.0
    for index in range(mind.rivals):
        off_x, off_y = mind.world.rivals[index].x - x, mind.world.rivals[index].y - y
        along = off_x * lane_x + off_y * lane_y
        if along > 0:
            worst = max(worst, 1 - abs(off_x * lane_y - off_y * lane_x) / (LANE_SLOPE * along))
    return worst
