"""A round of soccer or an episode of keepaway, from its start to its end."""

import numpy as np

from fracas_games.chance import below
from fracas_games.game import Inputs
from fracas_games.soccer.actions import act, speak, turn_head
from fracas_games.soccer.builds import draw_types, recover, rest, substitute
from fracas_games.soccer.calls import award, place
from fracas_games.soccer.collisions import collide
from fracas_games.soccer.geometry import forward
from fracas_games.soccer.keepaway import start_episode, watch_episode
from fracas_games.soccer.motion import glide, run
from fracas_games.soccer.placing import make_way
from fracas_games.soccer.referee import kick_off, officiate
from fracas_games.soccer.senses import LUCK_MODULUS, observe
from fracas_games.soccer.state import NOBODY, State
from fracas_jit import Record
from fracas_protocol.pitch import STOPPAGES, TOUCHING, cone_angle, project
from fracas_protocol.soccer import DECLARATION

__all__ = ["carry_on", "must_act", "observe", "start_round", "step"]

BENCH_Y = -37.0
ORDER = DECLARATION.layout.order.fields[-1]
ORDER_SIZE, SAY_OFFSET = ORDER.size, next(field.offset for field in ORDER.fields if field.name == "say")


def start_round(state: State, inputs: Inputs) -> None:
    match = state.match
    match.setup, match.seats = inputs.rules, len(inputs.seats)
    match.count = match.setup.left + match.setup.right
    match.stream = inputs.streams[match.seats]
    match.ball.stream.state = below(match.stream, 1 << 53)
    match.time = match.mode_age = match.notice_count = match.speakers = 0
    match.cycle += 1
    match.holder = NOBODY
    # In keepaway the players stay as they were, but for their places and stamina.
    anew = inputs.round == 0 or not match.setup.keepaway
    if anew:
        draw_types(match)
    for seat in range(match.seats):
        member = match.members[seat]
        member.stream, member.since_look = inputs.streams[seat], 0
        member.luck = 1 + below(member.stream, LUCK_MODULUS - 1)
        if anew:
            enrol(match, seat)
    if match.setup.keepaway:
        start_episode(match)
        return
    for index in range(2):
        team = match.teams[index]
        team.goals = team.substitutions = team.used_types = 0
    match.kicked_off, match.referee.half = False, 0
    award(match, "before_kick_off", 0, 0.0, 0.0)


def enrol(match: Record, seat: int) -> None:
    member, left = match.members[seat], match.setup.left
    member.playing, match.turns[seat] = seat < match.count, seat
    member.team = int(seat >= left) if member.playing else seat - match.count
    member.number = seat - member.team * left + 1 if member.playing else 0
    member.goalie = member.number == 1 and not match.setup.keepaway
    place(member, -forward(member.team) * 3 * member.number, BENCH_Y)
    member.body = member.next_body = -180.0 * member.team
    member.neck = member.focus_distance = member.focus_direction = 0.0
    member.type = member.cards = member.tackling = member.fouled = member.catch_ban = member.collided = 0
    member.width, member.did, member.tried, member.since_dash = "normal", "none", "none", 2
    member.build, member.assigned = match.builds[0], False
    rest(member)


def step(state: State, inputs: Inputs) -> bool:
    match = state.match
    order_bytes = inputs.orders.view(np.uint8)  # `len` of 22 texts would take as long as all the rules.
    begin_cycle(match)
    for turn in range(match.seats):
        seat = match.turns[turn]
        member, order = match.members[seat], inputs.orders[seat]
        if member.playing or (seat >= match.count and match.mode != "play_on"):
            speak(match, member, order, order_bytes[seat * ORDER_SIZE + SAY_OFFSET] != 0)
        if member.playing:
            turn_head(member, order)
            act(match, seat, order)
            if match.referee.to_clear != 0:
                make_way(match)
        elif seat >= match.count:
            substitute(match, member, order.substitute, order.player_type)
    mode = match.mode
    move_bodies(match)
    if mode != "before_kick_off" and mode != "time_over":
        collide(match)
        carry_ball(match)
        match.time += mode not in STOPPAGES
    match.cycle += 1
    over = False
    if match.setup.keepaway:
        over = watch_episode(match)
    elif not match.unrefereed:
        officiate(match)
        match.time += mode in STOPPAGES and match.mode != mode
        over = match.mode == "time_over"
        if over and mode != "time_over":
            settle_result(match)
        if match.mode == "before_kick_off" and match.mode_age >= match.setup.kick_off_wait:
            kick_off(match)
            make_way(match)
    end_cycle(match)
    return over


def begin_cycle(match: Record) -> None:
    match.notice_count = match.speakers = 0
    match.mode_age += 1
    for seat in range(match.seats):
        member = match.members[seat]
        member.did, member.tried, member.collided, member.spoke = "none", "none", 0, False
        member.last_x, member.last_y = member.x, member.y
    if not match.listed:
        # Only catches, moves and calls depend on it, but the first seat should win none of those.
        for turn in range(match.seats - 1, 0, -1):
            other = below(match.stream, turn + 1)
            match.turns[turn], match.turns[other] = match.turns[other], match.turns[turn]


def move_bodies(match: Record) -> None:
    moving = match.mode != "before_kick_off" and match.mode != "time_over"
    for seat in range(match.count):
        player = match.members[seat]
        if player.tried == "dash":
            run(player, match.setup.noise)
            match.referee.taker_ran |= seat == match.referee.taker
        player.body = player.next_body
        if moving:
            glide(player, False, match.setup.noise)
        else:
            place(player, player.x, player.y)
    if moving:
        glide(match.ball, True, match.setup.noise)


def carry_ball(match: Record) -> None:
    if match.holder != NOBODY:
        goalie = match.members[match.holder]
        match.ball.x, match.ball.y = project(goalie.x, goalie.y, goalie.body, TOUCHING)


def end_cycle(match: Record) -> None:
    for seat in range(match.count):
        player = match.members[seat]
        recover(player)
        player.tackling, player.fouled = max(player.tackling - 1, 0), max(player.fouled - 1, 0)
        player.catch_ban = max(player.catch_ban - 1, 0)
        player.since_dash += 1
        player.since_look += 1
        if match.setup.vision != "cone" or 60 * player.since_look >= cone_angle(player.width):
            player.since_look, player.luck = 0, 1 + below(match.stream, LUCK_MODULUS - 1)


def settle_result(match: Record) -> None:
    for team in range(2):
        match.teams[team].wins += match.teams[team].goals > match.teams[1 - team].goals


def must_act(state: State, seat: int) -> bool:
    sent_off: bool = seat < state.match.count and not state.match.members[seat].playing
    return not sent_off


def carry_on(order: Record) -> None:
    """A late seat does nothing."""
    order.action, order.say, order.signal, order.substitute = "none", b"", 0, 0
    order.turn_neck = order.move_focus = order.turn_focus = 0.0
