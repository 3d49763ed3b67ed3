"""What a footballer can do with its body. Each skill fills in this cycle's order, and keeps no state."""

from fracas import clamp, hypot, sign, soccer
from fracas_bots.soccer.world import Track, World, nearest
from fracas_jit import outlined
from fracas_protocol.pitch import BALL_DECAY, TOUCHING


def reach(me: soccer.Me) -> float:
    """How far off the ball can seem and still be kicked, as distances are rounded."""
    return TOUCHING + me.kickable_margin - 0.04


def has_ball(me: soccer.Me, ball: Track) -> bool:
    return ball.age <= 3 and soccer.distance_to(me, ball.x, ball.y) <= reach(me)


@outlined
def face(me: soccer.Me, order: soccer.Order, x: float, y: float) -> None:
    soccer.turn(me, order, soccer.relative(soccer.angle_of(x - me.x - me.vx, y - me.y - me.vy) - me.body))


@outlined
def go_to(me: soccer.Me, order: soccer.Order, x: float, y: float, within: float, power: float) -> bool:
    """Run to within that distance of a point. If it will coast there, order nothing and say False."""
    coast = 1 / (1 - me.decay)
    off_x, off_y = x - me.x - me.vx * coast, y - me.y - me.vy * coast
    distance = hypot(off_x, off_y)
    if distance <= within:
        return False
    bearing = soccer.relative(soccer.angle_of(off_x, off_y) - me.body)
    if abs(bearing) <= max(12.0, soccer.angle_of(distance, within)):
        bearing = 0.0
    elif distance > within + 0.8:  # Any nearer, a step aside is quicker than a turn.
        soccer.turn(me, order, bearing)
        return True
    needed = distance / (coast * soccer.dash_acceleration(me, 1.0, bearing))
    soccer.dash(order, min(power, needed), bearing)
    return True


@outlined
def intercept(me: soccer.Me, ball: Track, order: soccer.Order, power: float) -> None:
    """Get to the ball as soon as can be."""
    next_x, next_y = ball.x + ball.vx - me.x - me.vx, ball.y + ball.vy - me.y - me.vy
    gap = hypot(next_x, next_y)
    if gap < 2:
        bearing = soccer.relative(soccer.angle_of(next_x, next_y) - me.body)
        step = soccer.dash_acceleration(me, 100.0, bearing)
        if gap - step < reach(me) - 0.1:
            soccer.dash(order, clamp(100 * (gap - 0.6) / step, 0.0, 100.0), bearing)
            return
    cycles, x, y = soccer.interception(me, ball.x, ball.y, ball.vx, ball.vy)
    # The first point is reached with nothing to spare, so aim further on if that is any easier.
    later_x, later_y = soccer.ball_after(ball.x, ball.y, ball.vx, ball.vy, cycles + 1)
    if cycles > 2 and soccer.cycles_to_reach(me, later_x, later_y, 0.6) <= cycles + 1:
        x, y = later_x, later_y
    if not go_to(me, order, x, y, 0.6, power):
        face(me, order, ball.x, ball.y)


@outlined
def kick_to(me: soccer.Me, ball: Track, order: soccer.Order, x: float, y: float, speed: float) -> float:
    """One kick towards a point. Gives the speed that the ball gets that way, which may be less."""
    angle = soccer.angle_of(x - ball.x, y - ball.y)
    soccer.kick(me, order, ball.x, ball.y, ball.vx, ball.vy, angle, speed)
    push = order.power * soccer.kick_rate(me, ball.x, ball.y)
    vx, vy = soccer.project(ball.vx, ball.vy, me.body + order.direction, push)
    unit_x, unit_y = soccer.project(0.0, 0.0, angle, 1.0)
    return vx * unit_x + vy * unit_y if abs(vy * unit_x - vx * unit_y) < 0.1 else 0.0


def trap(me: soccer.Me, ball: Track, order: soccer.Order, angle: float, distance: float) -> None:
    """Put the ball that way from where the player will be in the next cycle."""
    x, y = soccer.project(me.x + me.vx, me.y + me.vy, angle, distance)
    kick_to(me, ball, order, x, y, hypot(x - ball.x, y - ball.y))


@outlined
def send(me: soccer.Me, ball: Track, order: soccer.Order, x: float, y: float, speed: float) -> bool:
    """Pass or shoot. If one kick would be too weak, tee the ball up for the next, and say False."""
    if kick_to(me, ball, order, x, y, speed) >= min(0.88 * speed, 2.25):
        return True
    angle = soccer.angle_of(x - ball.x, y - ball.y)
    trap(me, ball, order, me.body + clamp(soccer.relative(angle - me.body), -45.0, 45.0), 0.55)
    return False


def pass_to(me: soccer.Me, ball: Track, order: soccer.Order, x: float, y: float, arrival: float) -> bool:
    """`send`, so that the ball gets there at the speed `arrival`."""
    return send(me, ball, order, x, y, soccer.pass_speed(hypot(x - ball.x, y - ball.y), arrival))


@outlined
def hold(me: soccer.Me, world: World, order: soccer.Order) -> None:
    """Keep the ball on the far side from the nearest rival."""
    index, distance = nearest(world.rivals, me.x, me.y, 10)
    rival = world.rivals[index]
    away = soccer.angle_of(me.x - rival.x, me.y - rival.y) if distance < 5 else me.body
    trap(me, world.ball, order, away, 0.7)


@outlined
def dribble(me: soccer.Me, ball: Track, order: soccer.Order, x: float, y: float) -> None:
    """Face a point, and then push the ball there at a pace that the player can follow."""
    angle, distance = soccer.angle_of(x - me.x, y - me.y), soccer.distance_to(me, x, y)
    bearing = soccer.relative(angle - me.body)
    if abs(bearing) <= 20:
        _push_ahead(me, ball, order, max(int(distance), 2))
    elif hypot(ball.x + ball.vx - me.x - me.vx, ball.y + ball.vy - me.y - me.vy) < reach(me) - 0.15:
        soccer.turn(me, order, bearing)
    else:
        # So softly that it is still in reach after the turn.
        x, y = soccer.project(me.x + me.vx * (1 + me.decay), me.y + me.vy * (1 + me.decay), angle, 0.65)
        kick_to(me, ball, order, x, y, hypot(x - ball.x, y - ball.y) / (1 + BALL_DECAY))


def _push_ahead(me: soccer.Me, ball: Track, order: soccer.Order, dashes: int) -> None:
    """So that it is just in reach after that many dashes, and beside the player's path."""
    unit_x, unit_y = soccer.project(0.0, 0.0, me.body, 1.0)
    along, across = ball.vx * unit_x + ball.vy * unit_y, ball.vy * unit_x - ball.vx * unit_y
    ahead = (ball.x - me.x) * unit_x + (ball.y - me.y) * unit_y
    pace, top = me.vx * unit_x + me.vy * unit_y, soccer.top_speed(me)
    if 0.45 < along < 1.2 and abs(across) < 0.15 and ahead + along - pace > 1.1:
        soccer.dash(order, 100.0, 0.0)  # The last touch still serves.
        return
    run = dashes * top + (pace - top * me.decay) / (1 - me.decay) + 0.7
    side = 0.35 * sign((ball.y - me.y) * unit_x - (ball.x - me.x) * unit_y)
    x, y = me.x + run * unit_x - side * unit_y, me.y + run * unit_y + side * unit_x
    kick_to(me, ball, order, x, y, hypot(x - ball.x, y - ball.y) / soccer.coasting(BALL_DECAY, dashes + 1))


def tackle(me: soccer.Me, order: soccer.Order, angle: float) -> None:
    """Poke the ball as near to `angle` as leaves some power."""
    order.action, order.direction = "tackle", clamp(soccer.relative(angle - me.body), -90.0, 90.0)


def watch(me: soccer.Me, world: World, order: soccer.Order, sweep: float) -> None:
    """Look that many degrees to the left and the right of the ball in turn. Call it after the action."""
    ball = world.ball
    angle = soccer.angle_of(ball.x + ball.vx - me.x - me.vx, ball.y + ball.vy - me.y - me.vy)
    x, y = soccer.project(me.x, me.y, angle + (sweep if world.looks % 2 else -sweep), 1.0)
    soccer.look_at(me, order, x, y)


def look_round(me: soccer.Me, world: World, order: soccer.Order) -> None:
    """Over each shoulder in turn, for a player that has the ball and so can feel it."""
    order.turn_neck = (55.0 if world.looks % 2 else -55.0) - me.neck
