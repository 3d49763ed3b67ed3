"""{{name}} keeps its shape, chases a ball that comes near, and kicks it at the goal."""

from dataclasses import dataclass

import fracas
from fracas import soccer

# By number. Every team attacks +x, and 1 keeps goal.
HOMES = [(-50, 0), (-35, -20), (-37, -7), (-37, 7), (-35, 20), (-20, -16), (-22, 0), (-20, 16)]
HOMES += [(-4, -18), (-10, 0), (-4, 18)]


@dataclass
class Memory(soccer.Memory):
    """Each member of the team has its own."""

    ball: tuple[float, float, float, float] = (0, 0, 0, 0)
    unseen: int = 0


def tick(view: soccer.View, memory: Memory, order: soccer.Order) -> None:
    if memory.number == 0:  # A coach.
        return
    me, seen, (home_x, home_y) = view.me, view.ball, HOMES[memory.number - 1]
    order.width = "narrow"  # The narrowest cone brings a sight in every cycle.
    memory.unseen = 0 if seen.seen else memory.unseen + 1
    memory.ball = (seen.x, seen.y, seen.vx, seen.vy) if seen.seen else memory.ball
    x, y = memory.ball[:2]
    goalie, may_play = memory.number == 1, view.restart != "theirs"
    post_x = home_x if goalie else home_x + 0.6 * x + 12
    near = fracas.hypot(x - post_x, y - home_y) < (10 if goalie else 24)
    if view.mode in ("before_kick_off", "goal"):
        soccer.move(order, home_x, home_y)
    elif memory.unseen > 2:
        soccer.turn(me, order, 55)
    elif may_play and soccer.can_kick(me, x, y):
        soccer.kick(me, order, *memory.ball, soccer.angle_of(53 - x, fracas.sign(y) * 5 - y), 3)
    elif may_play and near:
        _, meet_x, meet_y = soccer.interception(me, *memory.ball)
        soccer.run_to(me, order, meet_x, meet_y, 100 if me.stamina > 3000 else 40)
    elif soccer.distance_to(me, post_x, home_y) > 3:
        soccer.run_to(me, order, post_x, home_y, 45)
    else:
        soccer.turn(me, order, soccer.bearing_to(me, x, y))
    if memory.unseen <= 2:
        soccer.look_at(me, order, x, y)


# One process plays every member, in several matches at once, because all that they remember is in `memory`.
soccer.bot(tick, Memory, seats=132).run()
