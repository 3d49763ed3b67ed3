"""The takers' tactics: the two that are quickest to the ball go for it, and the rest block passes."""

from fracas import hypot, soccer
from fracas_bots.keepaway.player import Mind, quicker_mates
from fracas_bots.keepaway.situation import openness
from fracas_bots.soccer import skills

CHASERS = 2


def take(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    me, world = view.me, mind.world
    if skills.has_ball(me, world.ball):
        skills.hold(me, world, order)
    elif mind.mates <= CHASERS or quicker_mates(mind)[0] < CHASERS or not _block(me, mind, order):
        skills.intercept(me, world.ball, order, 100.0)


def _block(me: soccer.Me, mind: Mind, order: soccer.Order) -> bool:
    """Stand in the way of a pass to the keeper that the other takers leave most open, if there is one."""
    world, ball = mind.world, mind.world.ball
    marked, widest = -1, -1.0
    for index in range(mind.rivals):
        keeper = world.rivals[index]
        angle = openness(ball.x, ball.y, keeper, world.mates, mind.mates, mind.me)[1]
        if angle > widest and hypot(keeper.x - ball.x, keeper.y - ball.y) > 3:
            marked, widest = index, angle
    if marked < 0:
        return False
    keeper = world.rivals[marked]
    x, y = ball.x + 0.7 * (keeper.x - ball.x), ball.y + 0.7 * (keeper.y - ball.y)
    if not skills.go_to(me, order, x, y, 0.5, 100.0):
        skills.face(me, order, ball.x, ball.y)
    return True
