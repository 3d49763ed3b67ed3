"""What the team says, as one number. The player at the ball tells of that, and the others of themselves."""

from fracas import clamp, hypot, soccer
from fracas_bots.soccer.champion.ball import error_after, pushed, put
from fracas_bots.soccer.champion.figures import SPRINT, fix, set_motion
from fracas_bots.soccer.champion.mind import NOBODY, Mind
from fracas_bots.soccer.champion.shape import FIRST_MIDFIELDER
from fracas_bots.soccer.world import TEAM_SIZE
from fracas_jit import outlined

# A signal's digits are x and y, a velocity or a heading and a pace, and what it is about: a kick for one of
# the eleven, or one of these.
LOOSE_KICK, BALL, SELF = range(TEAM_SIZE, TEAM_SIZE + 3)
XS, YS, SPEEDS = 221, 141, 67
PLACE_STEP, SPEED_STEP, HEADING_STEP = 0.5, 0.09, 6.0
CALLED = 6  # Cycles after which the ball itself shows whose it is.


def speak(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    me, ball, own = view.me, mind.ball, mind.mates[mind.me]
    distance = soccer.distance_to(me, ball.x, ball.y)
    nearest, least = _mate_at_ball(mind)
    order.listen_to = nearest + 1 if least < distance + 3 or not mind.on_ball else 0
    about, x, y, first, second = BALL, ball.x, ball.y, ball.vx / SPEED_STEP, ball.vy / SPEED_STEP
    if order.action == "kick" or order.action == "tackle":
        vx, vy = pushed(ball)
        first, second = vx / SPEED_STEP, vy / SPEED_STEP
        about = mind.me if mind.plan.teed else mind.plan.receiver
        if about == NOBODY or order.action == "tackle":
            about = LOOSE_KICK
        _note_kick(mind, about)
    elif ball.missing or ball.age > 1 or ball.unseen > 2 or distance > min(least + 1, 20.0):
        if not (mind.ours and distance < 35 and (view.mode_age + mind.me) % 3 == 0):
            return
        if own.position < FIRST_MIDFIELDER and mind.focus_x > 0:
            return
        about, x, y, first, second = SELF, me.x, me.y, me.body / HEADING_STEP, 10 * own.pace
    signal = (about * XS + _digit(x / PLACE_STEP, XS)) * YS + _digit(y / PLACE_STEP, YS)
    order.signal = (signal * SPEEDS + _digit(first, SPEEDS)) * SPEEDS + _digit(second, SPEEDS) + 1


def _mate_at_ball(mind: Mind) -> tuple[int, float]:
    """The likeliest to play it next, and about how far off it is."""
    nearest, least = NOBODY, 1e6
    for index in range(mind.size):
        mate = mind.mates[index]
        gap = hypot(mate.x - mind.ball.x, mate.y - mind.ball.y) + 0.3 * mate.age
        if mind.called and index == mind.receiver:
            gap -= 4
        if index != mind.me and gap < least:
            nearest, least = index, gap
    return nearest, least


def _digit(value: float, base: int) -> int:
    return int(clamp(value + base // 2 + 0.5, 0.0, base - 1.0))


def _note_kick(mind: Mind, about: int) -> None:
    mind.we_touched = True
    mind.receiver, mind.called = (about, CALLED) if about < TEAM_SIZE else (NOBODY, 0)


@outlined
def hear(mind: Mind, speaker: int, signal: int) -> bool:
    """It is news of the last cycle. Tells whether the speaker told what it did with the ball."""
    signal -= 1
    second, first = signal % SPEEDS - SPEEDS // 2, signal // SPEEDS % SPEEDS - SPEEDS // 2
    signal //= SPEEDS * SPEEDS
    y, x = (signal % YS - YS // 2) * PLACE_STEP, (signal // YS % XS - XS // 2) * PLACE_STEP
    about, mate, ball = signal // (XS * YS), mind.mates[speaker], mind.ball
    if about == SELF:
        vx, vy = soccer.project(0.0, 0.0, first * HEADING_STEP, SPRINT * second / 10)
        fix(mate, x, y, 0.15)
        set_motion(mate, vx, vy, first * HEADING_STEP)
        mate.named = True
        return False
    vx, vy, off = first * SPEED_STEP, second * SPEED_STEP, hypot(ball.x - x, ball.y - y)
    outdated = ball.age > 1 or (ball.age > 0 and off + 3 * hypot(ball.vx - vx, ball.vy - vy) > 1.2)
    if about != BALL or ball.missing or outdated or error_after(ball, 3.0) > 0.6:
        if not ball.missing and error_after(ball, 0.0) < 0.2 and off < 0.5:
            x, y = ball.x, ball.y
        put(ball, (x, y, vx, vy), 0.04, 0.005)
    if about != BALL:
        _note_kick(mind, about)
        mind.barred = 0
        if mate.age > 1 or hypot(mate.x - x, mate.y - y) > 1.5:
            fix(mate, x, y, 0.5)
    return True
