"""What the team says: the captain calls the play, and a passer calls its pass. Each is one number."""

from fracas import clamp, hypot, soccer
from fracas_bots.soccer.kicks import Kick
from fracas_bots.soccer.player import Mind
from fracas_bots.soccer.plays import PLAYS
from fracas_protocol.pitch import BALL_DECAY

PLAY_COUNT = len(PLAYS)
FIELD = 128  # A pass is four digits in this base: receiver, speed, x and y.
PASS_CYCLES = 8  # After which the ball itself shows whose it is.


def call_play(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    """Again and again, as a listener may be too far off or hear another."""
    if mind.number == mind.captain and not order.signal and view.mode_age % 10 == 0:
        order.signal = mind.play + 1


def call_pass(kick: Kick, order: soccer.Order) -> None:
    signal = kick.receiver
    for digit in (20 * kick.speed, kick.x + FIELD / 2, kick.y + FIELD / 2):
        signal = signal * FIELD + int(clamp(digit + 0.5, 0.0, FIELD - 1.0))
    order.signal = signal


def hear(signal: int, mind: Mind) -> None:
    """Take in a teammate's call."""
    if 0 < signal <= PLAY_COUNT:
        mind.play = signal - 1
    elif signal > PLAY_COUNT:
        mine = signal // (FIELD * FIELD * FIELD) == mind.number
        mind.called, mind.leaving = (PASS_CYCLES, 0) if mine else (0, PASS_CYCLES // 2)
        mind.race.ours = mind.race.we_touched = True
        ball, speed = mind.world.ball, signal // (FIELD * FIELD) % FIELD / 20
        # Its own eyes are better, if they have seen the ball go.
        if ball.age > 0 or (ball.vx == 0 and ball.vy == 0):
            x, y = signal // FIELD % FIELD - FIELD / 2 - ball.x, signal % FIELD - FIELD / 2 - ball.y
            scale = speed / max(hypot(x, y), 1.0)
            if ball.age > 0:
                ball.x, ball.y = ball.x + x * scale, ball.y + y * scale
            ball.vx, ball.vy = x * scale * BALL_DECAY, y * scale * BALL_DECAY
