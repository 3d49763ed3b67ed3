"""Where the referee sends players."""

import math

from fracas_games.chance import uniform
from fracas_games.soccer.calls import place, set_mode
from fracas_games.soccer.collisions import PASSES, SLACK, collide
from fracas_games.soccer.geometry import forward, in_penalty_area, length, side_of, within
from fracas_games.soccer.state import NOBODY
from fracas_games.soccer.touches import OFFSIDE_REACH
from fracas_jit import Record, outlined
from fracas_protocol.pitch import (
    HALF_LENGTH,
    HALF_WIDTH,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
    PLAYER_RADIUS,
)

CIRCLE, NEAR_CIRCLE = 9.15, 5.5
FENCE_X, FENCE_Y = HALF_LENGTH + 5, HALF_WIDTH + 5
BEYOND = 1e-5  # A cleared player ends up this far outside the circle.


@outlined
def make_way(match: Record) -> None:
    """Clear the teams that are due to be cleared from the ball. A dropped ball is then in play."""
    ball, mode, teams = match.ball, match.mode, match.referee.to_clear
    if teams == 0:
        return
    match.referee.to_clear = 0
    near = mode == "back_pass" or (mode == "foul_charge" and in_penalty_area(ball, 1 - match.restart))
    radius = PLAYER_RADIUS + (NEAR_CIRCLE if near else CIRCLE)
    to_goal_line = mode in ("back_pass", "foul_charge", "indirect_free_kick")
    for _ in range(PASSES):
        moved = False
        for seat in range(match.count):
            player = match.members[seat]
            spared = not player.playing or (to_goal_line and abs(player.x) >= HALF_LENGTH)
            if (
                teams >> player.team & 1
                and not spared
                and length(player.x - ball.x, player.y - ball.y) <= radius + SLACK
            ):
                push_back(player, ball, radius, to_goal_line)
                moved = True
        if not moved:
            break
        collide(match)
    if mode == "drop_ball":
        set_mode(match, "play_on", NOBODY)


def outwards(player: Record, x: float, y: float, radius: float) -> tuple[float, float]:
    """The step from (x, y) to the point of that circle which is nearest the player."""
    distance = length(player.x - x, player.y - y)
    if distance == 0:
        return radius / math.sqrt(2), radius / math.sqrt(2)
    return (player.x - x) * (radius / distance), (player.y - y) * (radius / distance)


def push_back(player: Record, ball: Record, radius: float, to_goal_line: bool) -> None:
    """Straight away from the ball. Where the fence is in the way, round the circle or across it."""
    x, y = outwards(player, ball.x, ball.y, radius + BEYOND)
    room_x, room_y = FENCE_X - abs(ball.x), FENCE_Y - abs(ball.y)
    cornered = max(room_x, room_y) < radius - PLAYER_RADIUS
    if cornered and abs(ball.x + x) > HALF_LENGTH and abs(ball.y + y) > HALF_WIDTH:
        x, y = -x, -y
    if to_goal_line and abs(ball.x + x) > HALF_LENGTH:
        place(player, side_of(x, HALF_LENGTH), ball.y + y * (side_of(x, HALF_LENGTH) - ball.x) / x)
        x, y = player.x - ball.x, player.y - ball.y
        if abs(player.y) <= FENCE_Y:
            return
    if abs(ball.x + x) > FENCE_X:
        x, y = (
            side_of(x, room_x),
            side_of(-y, -BEYOND - math.sqrt(max(radius * radius - room_x * room_x, 0.0))),
        )
    if abs(ball.y + y) > FENCE_Y:
        x, y = (
            side_of(-x, -BEYOND - math.sqrt(max(radius * radius - room_y * room_y, 0.0))),
            side_of(y, room_y),
        )
    if abs(ball.x + x) > FENCE_X + BEYOND:
        x, y = -x, -y
    place(player, ball.x + x, ball.y + y)


def keep_in_own_halves(match: Record) -> None:
    for seat in range(match.count):
        player = match.members[seat]
        ahead = forward(player.team)
        if ahead * player.x > 0 and match.mode == "kick_off":
            player.x = -ahead * PLAYER_RADIUS
        elif ahead * player.x > 0:
            player.x = -ahead * HALF_LENGTH * uniform(player.stream)
            player.y = HALF_WIDTH * (2 * uniform(player.stream) - 1)
        if player.team != match.restart and length(player.x, player.y) <= CIRCLE + PLAYER_RADIUS:
            player.x, player.y = outwards(player, 0.0, 0.0, CIRCLE + PLAYER_RADIUS)


def keep_inside_fence(match: Record) -> None:
    for seat in range(match.count):
        player = match.members[seat]
        player.x, player.y = within(player.x, FENCE_X), within(player.y, FENCE_Y)


def keep_out_of_penalty_area(match: Record) -> None:
    """For a goal kick: to the nearest edge, but to the front rather than over the goal line."""
    own_end = -forward(match.restart)
    front, back, side = (
        PENALTY_AREA_X - PLAYER_RADIUS,
        HALF_LENGTH + PLAYER_RADIUS,
        PENALTY_AREA_Y + PLAYER_RADIUS,
    )
    for seat in range(match.count):
        player = match.members[seat]
        depth = own_end * player.x
        if player.team != match.restart and front <= depth <= back and abs(player.y) <= side:
            sideways = side - abs(player.y) <= min(depth - front, back - depth)
            if sideways:
                player.y = side_of(player.y, side)
            if not sideways or depth >= HALF_LENGTH:
                player.x = own_end * front


def keep_onside(match: Record) -> None:
    x, y, ahead = match.referee.spot_x, match.referee.spot_y, forward(1 - match.restart)
    for seat in range(match.count):
        player = match.members[seat]
        if player.team == match.restart:
            continue
        if length(player.x - x, player.y - y) <= OFFSIDE_REACH:
            step_x, step_y = outwards(player, x, y, OFFSIDE_REACH)
            player.x, player.y = x + step_x, y + step_y
        if ahead * player.x > ahead * x:
            player.x, player.y = x - ahead * CIRCLE, within(player.y, HALF_WIDTH)
