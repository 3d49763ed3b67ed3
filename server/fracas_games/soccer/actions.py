"""What a player's order does, against the state that the last cycle left."""

import numpy as np

from fracas_games.chance import uniform
from fracas_games.soccer.calls import notify
from fracas_games.soccer.collisions import collide
from fracas_games.soccer.geometry import can_kick, forward, length, within
from fracas_games.soccer.motion import jitter, turn_by
from fracas_games.soccer.state import NOBODY
from fracas_games.soccer.touches import judge_catch, judge_miss, judge_tackle, judge_touch
from fracas_jit import Record
from fracas_protocol.pitch import (
    BALL_DECAY,
    BALL_TOP_SPEED,
    CATCH_LENGTH,
    CATCH_WIDTH,
    KICK_RATE,
    STOPPAGES,
    TACKLE_LENGTH,
    TACKLE_WIDTH,
    TOUCHING,
    angle_of,
    cone_angle,
    project,
    relative,
)

TACKLE_CYCLES, CATCH_BAN, GOALIE_MOVES = 10, 5, 2
FARTHEST_FOCUS, FARTHEST_MOVE = 40.0, 1000.0
LARGEST_SIGNAL = 2**31 - 1
DEAD_BALL = ("before_kick_off", "time_over", *STOPPAGES)


def speak(match: Record, member: Record, order: Record, has_text: bool) -> None:
    member.listen_to = order.listen_to
    if order.signal > 0 or has_text:
        member.spoke, member.say, member.signal = True, order.say, min(max(order.signal, 0), LARGEST_SIGNAL)
        match.speakers += 1


def turn_head(player: Record, order: Record) -> None:
    player.neck = within(player.neck + within(order.turn_neck, 180.0), 90.0)
    if order.width in ("narrow", "normal", "wide"):
        player.width = order.width
    player.focus_distance = min(max(player.focus_distance + order.move_focus, 0.0), FARTHEST_FOCUS)
    turned = relative(player.focus_direction + within(order.turn_focus, 180.0))
    player.focus_direction = within(turned, cone_angle(player.width) / 2)


def act(match: Record, seat: int, order: Record) -> None:
    player, action, direction = match.members[seat], order.action, within(order.direction, 180.0)
    if action == "none" or player.tackling > 0 or player.fouled > 0:
        return
    player.tried, done, force = action, True, 0.0
    if action == "dash":
        dash(player, order)
    elif action == "turn":
        slowed = 1 + player.build.inertia * length(player.vx, player.vy)
        turn_by(player, direction / slowed, match.setup.noise)
    elif action == "move":
        done = move(match, seat, order.x, order.y)
        if done and match.holder != seat:
            collide(match)
    elif action == "catch":
        reached, done = catch(match, player, within(direction, 90.0))
        if done:
            collide(match)
        if reached and not match.unrefereed:
            judge_touch(match, seat, 0.0, False)
            judge_catch(match, seat, done)
    else:
        deliberate = action == "tackle" and order.foul and is_contested(match, player)
        if action == "kick":
            done, force = kick(match, player, within(order.power, 100.0), direction)
        else:
            done, force = tackle(match, player, direction, deliberate)
        if done:
            judge_touch(match, seat, force, True)
        if done and action == "tackle" and not (match.unrefereed or match.setup.keepaway):
            judge_tackle(match, player, deliberate)
    if done:
        player.did = action


def dash(player: Record, order: Record) -> None:
    """It becomes acceleration once every order has been handled."""
    power, direction = min(max(order.power, 0.0), 100.0), np.rint(within(order.direction, 180.0))
    player.left_power, player.left_direction, player.since_dash = power, direction, 0
    if order.right_power == order.right_power:  # Left out, it is not a number.
        power, direction = (
            min(max(order.right_power, 0.0), 100.0),
            np.rint(within(order.right_direction, 180.0)),
        )
    player.right_power, player.right_direction = power, direction


def move(match: Record, seat: int, x: float, y: float) -> bool:
    player = match.members[seat]
    if match.holder == seat and match.referee.goalie_moves < GOALIE_MOVES:
        match.referee.goalie_moves += 1
    elif match.mode not in ("before_kick_off", "goal"):
        return False
    player.x, player.y = (
        forward(player.team) * within(x, FARTHEST_MOVE),
        forward(player.team) * within(y, FARTHEST_MOVE),
    )
    return True


def ball_from(player: Record, ball: Record, direction: float) -> tuple[float, float]:
    """How far the ball is ahead and to the right, facing that way from the body."""
    x, y = ball.x - player.x, ball.y - player.y
    along_x, along_y = project(0.0, 0.0, player.body + direction, 1.0)
    return x * along_x + y * along_y, y * along_x - x * along_y


def strike(
    match: Record, player: Record, push: float, direction: float, noise: float, clumsy: float
) -> float:
    """Gives the force, with its noise."""
    ball = match.ball
    clumsy += 1 + 0.5 * length(ball.vx, ball.vy) / (BALL_TOP_SPEED * BALL_DECAY)
    x, y = jitter(match.stream, noise * match.setup.noise * player.build.kick_noise * clumsy)
    x, y = project(x, y, player.body + direction, push)
    ball.ax, ball.ay, match.holder = ball.ax + x, ball.ay + y, NOBODY
    return length(x, y)


def kick(match: Record, player: Record, power: float, direction: float) -> tuple[bool, float]:
    if match.mode in DEAD_BALL:
        return False, 0.0
    if not can_kick(player, match.ball):
        judge_miss(match, player)
        return False, 0.0
    x, y = ball_from(player, match.ball, 0.0)
    awkward = abs(angle_of(x, y)) / 180 + (length(x, y) - TOUCHING) / player.build.kickable_margin
    match.teams[player.team].kicks += 1
    push = power * KICK_RATE * (1 - awkward / 4)
    return True, strike(match, player, push, direction, abs(power) / 100, awkward / 4)


def is_contested(match: Record, player: Record) -> bool:
    for seat in range(match.count):
        rival = match.members[seat]
        if rival.playing and rival.team != player.team and can_kick(rival, match.ball):
            return True
    return False


def tackle(match: Record, player: Record, direction: float, deliberate: bool) -> tuple[bool, float]:
    player.tackling = TACKLE_CYCLES
    x, y = ball_from(player, match.ball, 0.0)
    if x <= 0 or match.mode in DEAD_BALL:
        return False, 0.0
    exponent = 10.0 if deliberate else 6.0
    chance = 1 - (x / TACKLE_LENGTH) ** exponent - (abs(y) / TACKLE_WIDTH) ** exponent
    if uniform(match.stream) >= chance:
        judge_miss(match, player)
        return False, 0.0
    if deliberate:
        player.tackling = 0
    match.teams[player.team].tackles += 1
    push = 100 * KICK_RATE * (1 - abs(direction) / 180) * (1 - abs(angle_of(x, y)) / 360)
    return True, strike(match, player, push, direction, 2.0, chance / 2)


def catch(match: Record, goalie: Record, direction: float) -> tuple[bool, bool]:
    """Whether it reached the ball, and whether it held on."""
    if not goalie.goalie or goalie.catch_ban > 0 or match.mode != "play_on":
        return False, False
    goalie.catch_ban = CATCH_BAN
    ball, stretch = match.ball, CATCH_LENGTH * (goalie.build.catch_stretch - 1)
    ahead, aside = ball_from(goalie, ball, direction)
    if not 0 <= ahead <= CATCH_LENGTH + stretch or abs(aside) > CATCH_WIDTH / 2:
        return False, False
    if ahead > CATCH_LENGTH + stretch * (2 * uniform(match.stream) - 1):
        x, y = project(0.0, 0.0, goalie.body + direction, 1.0)
        back = 2 * (ball.vx * x + ball.vy * y)
        ball.ax, ball.ay = ball.ax - back * x, ball.ay - back * y
        return True, False
    goalie.next_body = angle_of(ball.x - goalie.x, ball.y - goalie.y)
    goalie.x, goalie.y = project(ball.x, ball.y, goalie.next_body, -TOUCHING - 1e-10)
    goalie.vx = goalie.vy = 0.0
    notify(match, "call", "goalie_catch_ball", goalie.team, 0)
    return True, True
