"""What a seat is told, in its team's frame."""

import math
from typing import Any

import numpy as np

from fracas_games.game import append
from fracas_games.soccer.geometry import forward, length
from fracas_games.soccer.state import NOBODY, TYPES, State
from fracas_jit import Record, Records
from fracas_protocol.pitch import (
    CLEAR_RANGE,
    FEELING_RANGE,
    angle_of,
    blurred,
    cone_angle,
    project,
    relative,
    rounded,
)

HEARING_RANGE = 50.0
LUCK_MODULUS = 2**31 - 1
UNSEEN, FELT, VAGUE, CLEAR = range(4)


def observe(state: State, seat: int, view: Record, lists: Any) -> None:
    match = state.match
    member = match.members[seat]
    view.time, view.mode_age = match.time, match.mode_age
    view.mode = match.mode if match.holder == NOBODY or match.mode == "time_over" else "goalie_catch_ball"
    view.restart = team_for(member, match.restart)
    view.goals_for, view.goals_against = match.teams[member.team].goals, match.teams[1 - member.team].goals
    view.me.width, view.me.did = member.width, member.did
    if seat < match.count:
        describe(member, view.me)
    if member.since_look == 0:
        view.looked = True
        look(match, seat, view, lists[0])
    for index in range(0 if match.kicked_off else TYPES):
        lists[1][append(view.types)] = match.builds[index]
    for index in range(match.notice_count):
        notice, event = match.notices[index], lists[2][append(view.events)]
        begin_event(event, notice.kind, team_for(member, notice.team), notice.number)
        event.call = notice.call
        if notice.kind == "substitution":
            ours = notice.team == member.team
            event.type = (
                match.members[notice.team * match.setup.left + notice.number - 1].type if ours else -1
            )
    if match.speakers > 0:
        listen(match, seat, view, lists[2])


def team_for(member: Record, team: int) -> str:
    return "none" if team == NOBODY else "ours" if team == member.team else "theirs"


def describe(player: Record, me: Record) -> None:
    ahead, build = forward(player.team), player.build
    me.x, me.y, me.vx, me.vy = ahead * player.x, ahead * player.y, ahead * player.vx, ahead * player.vy
    me.body, me.neck = relative(player.body + 180 * player.team), player.neck
    me.stamina, me.effort, me.capacity = player.stamina, player.effort, player.capacity
    me.focus_distance, me.focus_direction = player.focus_distance, player.focus_direction
    me.tackling, me.fouled, me.collided, me.type = (
        player.tackling,
        player.fouled,
        player.collided,
        player.type,
    )
    me.decay, me.inertia = build.decay, build.inertia
    me.dash_rate, me.kickable_margin = build.dash_rate, build.kickable_margin


def look(match: Record, seat: int, view: Record, rows: Records) -> None:
    member = match.members[seat]
    exact = match.setup.vision == "full" or seat >= match.count
    face, ahead, luck = member.body + member.neck, forward(member.team), member.luck
    face_x, face_y = project(0.0, 0.0, face, 1.0)
    half_cone = cone_angle(member.width) / 2 if match.setup.vision == "cone" else 181.0
    # Most of the pitch can be ruled out by a cosine, which is cheaper than an angle.
    edge = -2.0 if half_cone > 90 else -0.01 if half_cone > 60 else 0.49 if half_cone > 30 else 0.86
    for index in range(-1, match.count):
        body = match.ball if index < 0 else match.members[index]
        if index == seat or not (index < 0 or body.playing):
            continue
        x, y, vx, vy, sight = body.x, body.y, body.vx, body.vy, CLEAR
        if not exact:
            x, y = x - member.x, y - member.y
            distance = length(x, y)
            if distance > FEELING_RANGE and x * face_x + y * face_y < edge * distance:
                continue
            luck = luck * 48271 % LUCK_MODULUS
            sight, x, y, vx, vy = glimpse(member, body, distance, half_cone, luck / LUCK_MODULUS)
        if sight == UNSEEN:
            continue
        if index < 0:
            ball = view.ball
            ball.seen, ball.detailed = True, sight == CLEAR
            ball.x, ball.y, ball.vx, ball.vy = ahead * x, ahead * y, ahead * vx, ahead * vy
            continue
        row = rows[append(view.others)]
        row.team = team_for(member, NOBODY if sight == FELT else body.team)
        row.x, row.y, row.vx, row.vy = ahead * x, ahead * y, ahead * vx, ahead * vy
        row.number, row.body, row.face, row.doing = 0, 0.0, 0.0, "none"
        if sight == CLEAR:
            stance, gaze = body.body - face, body.body + body.neck - face
            if not exact:
                stance, gaze = np.rint(stance), np.rint(gaze)
            row.body, row.face = (
                relative(face + stance + 180 * member.team),
                relative(face + gaze + 180 * member.team),
            )
            row.number = body.number
            row.doing = "tackle" if body.tackling > 0 else "kick" if body.tried == "kick" else "none"


def glimpse(
    player: Record, body: Record, distance: float, half_cone: float, draw: float
) -> tuple[int, float, float, float, float]:
    """How well a body is seen, and the place and velocity that rcssserver's rounded figures stand for."""
    x, y, face = body.x - player.x, body.y - player.y, player.body + player.neck
    bearing = relative(angle_of(x, y) - face)
    if abs(bearing) >= half_cone and distance > FEELING_RANGE:
        return UNSEEN, 0.0, 0.0, 0.0, 0.0
    error = blur(distance)
    if player.focus_distance > 0:
        focus_x, focus_y = project(0.0, 0.0, face + player.focus_direction, player.focus_distance)
        error = (error + blur(length(x - focus_x, y - focus_y))) / 2
    seen = rounded(max(distance + error, 0.0), 0.1)
    along_x, along_y = project(0.0, 0.0, face + np.rint(bearing), 1.0)
    sight = FELT if abs(bearing) >= half_cone else VAGUE if draw < seen / CLEAR_RANGE - 1 else CLEAR
    vx = vy = 0.0
    if sight == CLEAR:
        vx, vy = player.vx, player.vy
    if sight == CLEAR and distance > 0:
        wx, wy, squared = body.vx - player.vx, body.vy - player.vy, distance * distance
        away = seen * rounded((wx * x + wy * y) / squared, 0.02)
        across = seen * math.radians(rounded(math.degrees((wy * x - wx * y) / squared), 0.1))
        vx, vy = vx + away * along_x - across * along_y, vy + away * along_y + across * along_x
    return sight, player.x + seen * along_x, player.y + seen * along_y, vx, vy


def blur(distance: float) -> float:
    """The error in a distance."""
    return blurred(distance, 0.1) - distance


def begin_event(event: Record, kind: str, team: str, number: int) -> None:
    event.kind, event.call, event.team, event.number = kind, "play_on", team, number
    event.direction, event.text, event.signal, event.type = 0.0, b"", 0, 0


def listen(match: Record, seat: int, view: Record, rows: Records) -> None:
    """A player hears itself, its coach, one teammate and one opponent. A coach hears every player."""
    member, mate, rival = match.members[seat], NOBODY, NOBODY
    for turn in range(match.seats):  # That order is random.
        index = match.turns[turn]
        speaker = match.members[index]
        if not speaker.spoke or index == seat or index >= match.count:
            continue
        if length(speaker.last_x - member.last_x, speaker.last_y - member.last_y) > HEARING_RANGE:
            continue
        if speaker.team == member.team and (mate == NOBODY or speaker.number == member.listen_to):
            mate = index
        elif speaker.team != member.team and (rival == NOBODY or -speaker.number == member.listen_to):
            rival = index
    for index in range(match.seats):
        speaker = match.members[index]
        ours, coaching = speaker.team == member.team, seat >= match.count
        if not speaker.spoke or not (
            ours if index >= match.count else coaching or index in (seat, mate, rival)
        ):
            continue
        event, number = rows[append(view.events)], speaker.number if ours or coaching else 0
        begin_event(
            event, "heard" if index < match.count else "advice", team_for(member, speaker.team), number
        )
        event.text, event.signal = speaker.say, speaker.signal
        if index != seat and index < match.count and not coaching:
            event.direction = np.trunc(
                relative(angle_of(speaker.x - member.x, speaker.y - member.y) - member.body)
            )
