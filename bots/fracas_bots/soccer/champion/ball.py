"""A Kalman filter on the ball. A sighting is sharp across the line of sight and coarse along it."""

import math

from fracas import hypot, soccer
from fracas_bots.soccer.champion.mind import Ball, Flight
from fracas_bots.soccer.world import LOST, place
from fracas_jit import outlined
from fracas_protocol.pitch import BALL_DECAY, BALL_TOP_SPEED

KICKED = 1.5  # The variance that an unseen kick adds to each part of the velocity.
SURPRISE = 14.0  # A squared error of this many variances means that somebody has touched it.


@outlined
def put(ball: Ball, flight: Flight, place_variance: float, velocity_variance: float) -> None:
    place(ball, flight[0], flight[1], flight[2], flight[3])
    ball.missing = False
    for row in range(4):
        for column in range(4):
            ball.covariance[row, column] = 0.0
        ball.covariance[row, row] = place_variance if row < 2 else velocity_variance


def flight_of(ball: Ball) -> Flight:
    return ball.x, ball.y, ball.vx, ball.vy


def pushed(ball: Ball) -> tuple[float, float]:
    """Its velocity after this player's kick."""
    vx, vy = ball.vx + ball.push_x, ball.vy + ball.push_y
    share = BALL_TOP_SPEED / max(hypot(vx, vy), BALL_TOP_SPEED)
    return vx * share, vy * share


@outlined
def roll(me: soccer.Me, ball: Ball, contested: bool) -> None:
    """Let a cycle go by. If it was `contested`, another player may have kicked it."""
    covariance, noise = ball.covariance, KICKED if contested else 1e-6
    if me.did == "kick" or me.did == "tackle":
        ball.vx, ball.vy = pushed(ball)
        noise += 0.0006 * (ball.push_x * ball.push_x + ball.push_y * ball.push_y)
        noise += 0.02 if me.did == "tackle" else 0.0
    noise += 0.0004 * (ball.vx * ball.vx + ball.vy * ball.vy)
    ball.x, ball.y = ball.x + ball.vx, ball.y + ball.vy
    ball.vx, ball.vy = ball.vx * BALL_DECAY, ball.vy * BALL_DECAY
    ball.age, ball.unseen = min(ball.age + 1, LOST), min(ball.unseen + 1, LOST)
    for axis in range(2):
        covariance[axis + 2, axis + 2] += noise
        for other in range(4):
            covariance[axis, other] += covariance[axis + 2, other]
            covariance[axis + 2, other] *= BALL_DECAY
        for other in range(4):
            covariance[other, axis] += covariance[other, axis + 2]
            covariance[other, axis + 2] *= BALL_DECAY
    if me.collided & 1:
        put(ball, (ball.x, ball.y, -0.1 * ball.vx, -0.1 * ball.vy), 0.2, 0.002)


@outlined
def see(me: soccer.Me, seen: soccer.Ball, ball: Ball) -> None:
    """Four figures, one at a time: the place and then the velocity, along the line of sight and across it."""
    distance = max(soccer.distance_to(me, seen.x, seen.y), 0.01)
    along_x, along_y = (seen.x - me.x) / distance, (seen.y - me.y) / distance
    variances = _rounding(distance, hypot(seen.vx - me.vx, seen.vy - me.vy))
    if ball.age > 10:
        put(ball, (seen.x, seen.y, 0.0, 0.0), 100.0, 0.5)
    covariance, gain = ball.covariance, ball.gain
    for step in range(8):  # All are checked for a surprise before any is used.
        figure = step % 4
        if figure > 1 and not seen.detailed:
            continue
        x, y = (along_x, along_y) if figure % 2 == 0 else (-along_y, along_x)
        first = figure // 2 * 2
        off_x, off_y = (seen.vx - ball.vx, seen.vy - ball.vy) if first else (seen.x - ball.x, seen.y - ball.y)
        error = x * off_x + y * off_y
        for row in range(4):
            gain[row] = covariance[row, first] * x + covariance[row, first + 1] * y
        variance = gain[first] * x + gain[first + 1] * y + variances[figure]
        if step < 4:
            if error * error > SURPRISE * variance:
                _allow_for_kick(ball, min(ball.age, 4))
            continue
        error /= variance
        ball.x, ball.y = ball.x + gain[0] * error, ball.y + gain[1] * error
        ball.vx, ball.vy = ball.vx + gain[2] * error, ball.vy + gain[3] * error
        for row in range(4):
            for column in range(4):
                covariance[row, column] -= gain[row] * gain[column] / variance
    share = BALL_TOP_SPEED * BALL_DECAY / max(hypot(ball.vx, ball.vy), BALL_TOP_SPEED * BALL_DECAY)
    ball.vx, ball.vy, ball.age, ball.unseen, ball.missing = ball.vx * share, ball.vy * share, 0, 0, False


def _rounding(distance: float, speed: float) -> tuple[float, float, float, float]:
    """The variances of the four figures. A velocity is scaled by the rounded distance."""
    squared = distance * distance
    scaling = 0.0009 + 0.0009 / squared
    scaled = scaling * speed * speed + 2e-5
    return scaling * squared, 3e-5 * squared + 1e-5, 4e-5 * squared + scaled, 3e-7 * squared + scaled / 2


def _allow_for_kick(ball: Ball, cycles_ago: int) -> None:
    for axis in range(2):
        ball.covariance[axis, axis] += KICKED * (1.05 * cycles_ago * cycles_ago + 0.01)
        ball.covariance[axis, axis + 2] += KICKED * cycles_ago * BALL_DECAY
        ball.covariance[axis + 2, axis] += KICKED * cycles_ago * BALL_DECAY
        ball.covariance[axis + 2, axis + 2] += KICKED * BALL_DECAY * BALL_DECAY


def error_after(ball: Ball, rolled: float) -> float:
    """About how far out it may be, once it has rolled that many times its velocity."""
    covariance = ball.covariance
    of_place, of_velocity = covariance[0, 0] + covariance[1, 1], covariance[2, 2] + covariance[3, 3]
    return math.sqrt(max(of_place + rolled * rolled * of_velocity, 0.0))
