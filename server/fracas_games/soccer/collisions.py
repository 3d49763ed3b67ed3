"""Parts the bodies that overlap at the end of a move."""

from fracas_games.chance import uniform
from fracas_games.soccer.geometry import length
from fracas_games.soccer.state import HIT_BALL, HIT_PLAYER
from fracas_games.soccer.touches import judge_touch
from fracas_jit import Record, outlined
from fracas_protocol.pitch import PLAYER_RADIUS, TOUCHING, project

PASSES = 10
SLACK = 2e-10  # Or rounding would leave parted bodies overlapping.


@outlined
def collide(match: Record) -> None:
    ball, players, bumped = match.ball, match.members, False
    for _ in range(PASSES):
        overlaps = False
        for seat in range(match.count):
            player = players[seat]
            if player.playing and seat != match.holder and overlap(player, ball, TOUCHING):
                overlaps = True
                player.collided |= HIT_BALL
                judge_touch(match, seat, 0.0, False)
                propose(player, ball, TOUCHING, 0.5 if match.mode == "play_on" else 1.0)
        for seat in range(match.count):
            player = players[seat]
            for earlier in range(seat):
                other = players[earlier]
                if overlap(player, other, 2 * PLAYER_RADIUS) and player.playing and other.playing:
                    overlaps = True
                    player.collided |= HIT_PLAYER
                    other.collided |= HIT_PLAYER
                    propose(player, other, 2 * PLAYER_RADIUS, 0.5)
        if not overlaps:
            break
        bumped = True
        shift(ball)
        for seat in range(match.count):
            shift(players[seat])
    if bumped:
        rebound(ball)
        for seat in range(match.count):
            rebound(players[seat])


def overlap(one: Record, other: Record, reach: float) -> bool:
    x, y = one.x - other.x, one.y - other.y
    overlapping: bool = x * x + y * y < reach * reach
    return overlapping


@outlined
def propose(one: Record, other: Record, reach: float, share: float) -> None:
    """Places at which the two just touch. `one` takes that share of the way."""
    x, y = one.x - other.x, one.y - other.y
    distance = length(x, y)
    x, y = (
        (x / distance, y / distance)
        if distance > SLACK
        else project(0.0, 0.0, 360 * uniform(one.stream), 1.0)
    )
    depth = reach + SLACK - distance
    one.shift_x += one.x + x * depth * share
    one.shift_y += one.y + y * depth * share
    other.shift_x += other.x - x * depth * (1 - share)
    other.shift_y += other.y - y * depth * (1 - share)
    one.shifts += 1
    other.shifts += 1


def shift(body: Record) -> None:
    if body.shifts > 0:
        body.x, body.y = body.shift_x / body.shifts, body.shift_y / body.shifts
        body.shift_x, body.shift_y, body.shifts, body.bumped = 0.0, 0.0, 0, True


def rebound(body: Record) -> None:
    if body.bumped:
        body.vx, body.vy, body.bumped = -0.1 * body.vx, -0.1 * body.vy, False
