"""How bodies run, coast and bounce off the posts."""

import math

from fracas_games.chance import uniform
from fracas_games.soccer.geometry import length, side_of
from fracas_games.soccer.state import HIT_POST
from fracas_jit import Record, outlined
from fracas_protocol.pitch import (
    BALL_DECAY,
    BALL_RADIUS,
    BALL_TOP_ACCELERATION,
    BALL_TOP_SPEED,
    GOAL_Y,
    HALF_LENGTH,
    PLAYER_RADIUS,
    PLAYER_TOP_ACCELERATION,
    PLAYER_TOP_SPEED,
    dash_efficiency,
    project,
    relative,
)

POST_RADIUS = 0.06
BALL_NOISE, PLAYER_NOISE = 0.05, 0.1
STILL = 1e-15  # Left to dwindle, a velocity would reach numbers that processors are slow with.


def jitter(stream: Record, most: float) -> tuple[float, float]:
    return project(0.0, 0.0, 360 * uniform(stream), most * uniform(stream))


def turn_by(player: Record, degrees: float, noise: float) -> None:
    """It takes effect when the player next moves."""
    slip = noise * PLAYER_NOISE * (2 * uniform(player.stream) - 1)
    player.next_body = relative(player.body + (1 + slip) * degrees)


def run(player: Record, noise: float) -> None:
    """Turn a dash into acceleration, and pay for it."""
    left, right = player.left_power, player.right_power
    cost = (left + right) / 2
    if cost < 1e-5:
        return
    paid = min(cost, player.stamina + player.build.extra_stamina)
    player.stamina = max(player.stamina - paid, 0.0)
    if paid < cost or left != right:
        # rcssserver shares out the right leg's power after cutting the left's, so a spent player veers.
        left *= paid / cost
        right = min(2 * paid * right / (left + right), 100.0)
    rate = player.effort * player.build.dash_rate
    left *= rate * dash_efficiency(player.left_direction)
    right *= rate * dash_efficiency(player.right_direction)
    if left == right and player.left_direction == player.right_direction:
        player.ax, player.ay = project(0.0, 0.0, player.body + player.left_direction, left)
        return
    x, y = project(0.0, 0.0, player.body + player.left_direction, left / 2)
    player.ax, player.ay = project(x, y, player.body + player.right_direction, right / 2)
    left *= math.cos(math.radians(player.left_direction))
    right *= math.cos(math.radians(player.right_direction))
    turn_by(player, math.degrees((left - right) / (2 * PLAYER_RADIUS)), noise)


@outlined
def glide(body: Record, is_ball: bool, noise: float) -> None:
    if body.ax != 0 or body.ay != 0:
        most = BALL_TOP_ACCELERATION if is_ball else PLAYER_TOP_ACCELERATION
        share = most / max(length(body.ax, body.ay), most)
        vx, vy = body.vx + body.ax * share, body.vy + body.ay * share
        most = BALL_TOP_SPEED if is_ball else PLAYER_TOP_SPEED
        share = most / max(length(vx, vy), most)
        body.vx, body.vy, body.ax, body.ay = vx * share, vy * share, 0.0, 0.0
    speed = length(body.vx, body.vy)
    if speed < STILL:
        body.vx = body.vy = 0.0
    else:
        dx, dy = jitter(body.stream, noise * (BALL_NOISE if is_ball else PLAYER_NOISE) * speed)
        body.vx, body.vy = body.vx + dx, body.vy + dy
    rest = 1.0
    if abs(body.x) + abs(body.vx) > HALF_LENGTH - 1:
        rest = meet_post(body, POST_RADIUS + (BALL_RADIUS if is_ball else PLAYER_RADIUS))
    body.x, body.y = body.x + rest * body.vx, body.y + rest * body.vy
    decay = BALL_DECAY if is_ball else body.build.decay
    body.vx, body.vy = body.vx * decay, body.vy * decay


def meet_post(body: Record, reach: float) -> float:
    """Take the body as far as a post in its way, and reflect it. Gives the share of its step that is left."""
    post_x, post_y = side_of(body.x, HALF_LENGTH - POST_RADIUS), side_of(body.y, GOAL_Y + POST_RADIUS)
    x, y = body.x - post_x, body.y - post_y
    distance, gone = length(x, y), 0.0
    if distance < reach:
        x, y = (x * reach / distance, y * reach / distance) if distance > 0 else (reach, 0.0)
    else:
        inwards, speed = -(x * body.vx + y * body.vy), length(body.vx, body.vy)
        room = inwards * inwards - speed * speed * (distance * distance - reach * reach)
        if inwards <= 0 or room <= 0:
            return 1.0
        gone = (inwards - math.sqrt(room)) / (speed * speed)
        if gone > 1:
            return 1.0
        x, y = x + gone * body.vx, y + gone * body.vy
    twice_radial = 2 * min(x * body.vx + y * body.vy, 0.0) / (reach * reach)
    body.vx, body.vy = body.vx - twice_radial * x, body.vy - twice_radial * y
    body.x, body.y = post_x + x, post_y + y
    body.collided |= HIT_POST
    return 1 - gone
