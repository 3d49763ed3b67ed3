"""Where a footballer believes the ball and the players are. Call `observe` first and `expect` last."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fracas import hypot, several, soccer
from fracas_protocol.pitch import BALL_DECAY, BALL_TOP_SPEED

TEAM_SIZE = 11
LOST = 99  # The age of a track that says nothing: never seen, or not where it should be.
FELT = 3.0  # Within this distance, things are sensed outside the cone too.


@dataclass
class Track:
    x: float = 0.0
    y: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    age: int = LOST  # Cycles since it was seen.


@dataclass
class World:
    ball: Track = field(default_factory=Track)
    mates: list[Track] = several(Track, TEAM_SIZE)  # By number, from 1. The player's own is exact.
    rivals: list[Track] = several(Track, TEAM_SIZE)
    push_x: float = 0.0  # What the last order does to the ball, if the kick succeeds.
    push_y: float = 0.0
    looks: int = 0  # Sights so far.


def observe(view: soccer.View, world: World, number: int) -> None:
    """Let a cycle go by, and take in what it showed to the player with that number."""
    me = view.me
    _roll(me, world)
    for index in range(TEAM_SIZE):
        _drift(world.mates[index])
        _drift(world.rivals[index])
    place(world.mates[number - 1], me.x, me.y, me.vx, me.vy)
    if not view.looked:
        return
    world.looks += 1
    if view.ball.seen:
        _see_ball(me, view.ball, world.ball)
    _see_players(view, world)
    face_x, face_y = soccer.project(0.0, 0.0, me.body + me.neck, 1.0)
    # A track at the cone's very edge may just have stepped out of it.
    edge, _ = soccer.project(0.0, 0.0, soccer.cone_angle(me.width) / 2 - 10, 1.0)
    _lose_if_missing(me, world.ball, face_x, face_y, edge)
    for index in range(TEAM_SIZE):
        _lose_if_missing(me, world.mates[index], face_x, face_y, edge)
        _lose_if_missing(me, world.rivals[index], face_x, face_y, edge)


def expect(me: soccer.Me, world: World, order: soccer.Order) -> None:
    """Note a kick, so that the ball is known in the cycles before the next sight."""
    if order.action == "kick":
        push = order.power * soccer.kick_rate(me, world.ball.x, world.ball.y)
        world.push_x, world.push_y = soccer.project(0.0, 0.0, me.body + order.direction, push)


def forget(world: World) -> None:
    """For when everything has been put somewhere else."""
    world.ball.age = LOST
    for index in range(TEAM_SIZE):
        world.mates[index].age = world.rivals[index].age = LOST


def place(track: Track, x: float, y: float, vx: float, vy: float) -> None:
    track.x, track.y, track.vx, track.vy, track.age = x, y, vx, vy, 0


def nearest(tracks: Sequence[Track], x: float, y: float, oldest: int) -> tuple[int, float]:
    """The index and distance of the nearest that is no older than that; or -1, and farther than any."""
    found, least = -1, 1e6
    for index in range(TEAM_SIZE):
        track = tracks[index]
        squared = (track.x - x) * (track.x - x) + (track.y - y) * (track.y - y)
        if track.age <= oldest and squared < least:
            found, least = index, squared
    return found, hypot(tracks[found].x - x, tracks[found].y - y) if found >= 0 else 1000.0


def _roll(me: soccer.Me, world: World) -> None:
    ball = world.ball
    if me.did == "kick":
        ball.vx, ball.vy = ball.vx + world.push_x, ball.vy + world.push_y
    ball.x, ball.y, ball.age = ball.x + ball.vx, ball.y + ball.vy, min(ball.age + 1, LOST)
    kept = -0.1 * BALL_DECAY if me.collided & 1 else BALL_DECAY
    ball.vx, ball.vy = ball.vx * kept, ball.vy * kept


def _drift(track: Track) -> None:
    """A player slows faster than this, but one that was running tends to dash again."""
    track.x, track.y, track.age = track.x + track.vx, track.y + track.vy, min(track.age + 1, LOST)
    track.vx, track.vy = 0.75 * track.vx, 0.75 * track.vy


def _see_ball(me: soccer.Me, seen: soccer.Ball, ball: Track) -> None:
    distance = soccer.distance_to(me, seen.x, seen.y)
    off_x, off_y = seen.x - ball.x, seen.y - ball.y
    as_foreseen = ball.age < LOST and hypot(off_x, off_y) < 0.15 + 0.08 * distance
    vx, vy = ball.vx, ball.vy
    if seen.detailed:
        agrees = as_foreseen and hypot(seen.vx - vx, seen.vy - vy) < 0.02 * distance
        vx, vy = ((vx + seen.vx) / 2, (vy + seen.vy) / 2) if agrees else (seen.vx, seen.vy)
    elif not as_foreseen:
        vx, vy = vx + off_x / ball.age, vy + off_y / ball.age
        if distance > FELT + 0.5 or ball.age > 3 or hypot(vx, vy) > BALL_TOP_SPEED:
            vx = vy = 0.0
    # Distances are rounded by up to 5%, which the mean of sight and forecast smooths.
    doubt = 0.5 if as_foreseen and distance > FELT else 0.0
    place(ball, seen.x - doubt * off_x, seen.y - doubt * off_y, vx, vy)


def _see_players(view: soccer.View, world: World) -> None:
    """Those with numbers go first, so that the others are matched with the tracks that are left."""
    for numbered in (True, False):
        for other in view.others:
            if (other.number > 0) != numbered:
                continue
            ours = other.team == "ours"
            if other.team == "none":  # Felt, not seen. It is safer to take it for a rival.
                ours = _likeliest(world.mates, other)[1] < min(_likeliest(world.rivals, other)[1], 9.0)
            tracks = world.mates if ours else world.rivals
            index = other.number - 1 if numbered else _likeliest(tracks, other)[0]
            if index >= 0:
                place(tracks[index], other.x, other.y, other.vx, other.vy)


def _likeliest(tracks: list[Track], other: soccer.Sighting) -> tuple[int, float]:
    """Which track a player without a number belongs to, and how badly it fits."""
    found, least = -1, 1e6
    for index in range(TEAM_SIZE):
        track = tracks[index]
        misfit = (track.x - other.x) * (track.x - other.x) + (track.y - other.y) * (track.y - other.y)
        if track.age == LOST:
            misfit = 30 + misfit / 100
        if track.age > 0 and misfit < least:
            found, least = index, misfit
    return found, least


def _lose_if_missing(me: soccer.Me, track: Track, face_x: float, face_y: float, edge: float) -> None:
    if 0 < track.age < LOST:
        x, y = track.x - me.x, track.y - me.y
        ahead, squared = x * face_x + y * face_y, x * x + y * y
        if squared < 4 or (ahead > 0 and ahead * ahead > edge * edge * squared):
            track.age = LOST
