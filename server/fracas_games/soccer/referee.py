"""What the referee checks after each cycle of soccer."""

from fracas_games.soccer.builds import FULL_CAPACITY, assign_types, rest
from fracas_games.soccer.calls import RESTARTS, award, notify, place, set_mode
from fracas_games.soccer.geometry import in_penalty_area, length
from fracas_games.soccer.motion import POST_RADIUS
from fracas_games.soccer.placing import (
    keep_in_own_halves,
    keep_inside_fence,
    keep_onside,
    keep_out_of_penalty_area,
    make_way,
)
from fracas_games.soccer.state import NOBODY
from fracas_jit import Record
from fracas_protocol.pitch import BALL_RADIUS, GOAL_Y, HALF_LENGTH, HALF_WIDTH, OFFENCES, STOPPAGES

# In checks.
DROP_BALL_WAIT, GOAL_WAIT, OFFENCE_WAIT, CLEARING_FROM = 100, 51, 31, 26
STUCK_RADIUS = 3.0
OUT_X, OUT_Y = HALF_LENGTH + BALL_RADIUS, HALF_WIDTH + BALL_RADIUS


def officiate(match: Record) -> None:
    referee = match.referee
    check_time(match)
    check_stuck_ball(match)
    make_way(match)
    referee.checks += 1
    if match.mode in ("before_kick_off", "kick_off"):
        keep_in_own_halves(match)
    hold_restart(match)
    make_way(match)
    if match.mode == "offside":
        keep_onside(match)
    count_down(match)
    check_ball_out(match)
    make_way(match)
    if match.mode == "kick_off" and referee.checks == 0:
        keep_in_own_halves(match)
    check_carrying(match)
    referee.ball_x, referee.ball_y, referee.touching_teams = match.ball.x, match.ball.y, 0
    if match.mode == "play_on" and referee.toucher != NOBODY:
        match.teams[match.members[referee.toucher].team].possession += 1


def kick_off(match: Record) -> None:
    if not match.kicked_off:
        match.kicked_off = True
        assign_types(match)
    for seat in range(match.count if match.referee.half < 2 else 0):
        rest(match.members[seat])
    award(match, "kick_off", match.referee.half % 2, 0.0, 0.0)


def check_time(match: Record) -> None:
    setup, half = match.setup, match.referee.half + 1
    end = min(half, 2) * setup.half_cycles + max(half - 2, 0) * setup.extra_half_cycles
    if match.time < end or not (match.mode == "play_on" or match.mode in RESTARTS):
        return
    decided = match.teams[0].goals != match.teams[1].goals or setup.extra_half_cycles == 0
    if half == 4 or (half == 2 and decided):
        notify(match, "call", "time_up", NOBODY, 0)
        set_mode(match, "time_over", NOBODY)
        return
    notify(match, "call", "half_time" if half == 1 else "time_extended", NOBODY, 0)
    match.time, match.referee.half = end, half
    award(match, "before_kick_off", half % 2, 0.0, 0.0)
    for seat in range(match.count if half == 2 else 0):
        match.members[seat].capacity = FULL_CAPACITY


def check_stuck_ball(match: Record) -> None:
    referee, ball = match.referee, match.ball
    near = length(ball.x - referee.anchor_x, ball.y - referee.anchor_y) <= STUCK_RADIUS
    referee.stuck_checks = referee.stuck_checks + 1 if near and match.mode == "play_on" else 0
    if referee.stuck_checks % DROP_BALL_WAIT == 0:
        referee.anchor_x, referee.anchor_y = ball.x, ball.y
    if referee.stuck_checks == DROP_BALL_WAIT:
        referee.stuck_checks = 0
        award(match, "drop_ball", NOBODY, ball.x, ball.y)


def hold_restart(match: Record) -> None:
    """Keep the other team away until it is taken."""
    mode, ball = match.mode, match.ball
    keep_inside_fence(match)
    if mode == "goal_kick":
        keep_out_of_penalty_area(match)
        if not (in_penalty_area(ball, 0) or in_penalty_area(ball, 1)):
            set_mode(match, "play_on", NOBODY)
    elif mode not in ("play_on", "time_over") and (
        mode not in OFFENCES or match.referee.checks >= CLEARING_FROM
    ):
        match.referee.to_clear = 1 << (1 - match.restart)
        if mode in RESTARTS and (ball.vx != 0 or ball.vy != 0):
            set_mode(match, "play_on", NOBODY)


def count_down(match: Record) -> None:
    mode, ball, checks = match.mode, match.ball, match.referee.checks
    if mode in RESTARTS and checks >= DROP_BALL_WAIT:
        award(match, "drop_ball", NOBODY, ball.x, ball.y)
    elif mode == "goal" and checks >= GOAL_WAIT:
        award(match, "kick_off", match.restart, 0.0, 0.0)
    elif mode in OFFENCES and checks >= OFFENCE_WAIT:
        indirect = mode == "back_pass" or (mode == "foul_charge" and in_penalty_area(ball, 1 - match.restart))
        set_mode(match, "indirect_free_kick" if indirect else "free_kick", match.restart)
        match.referee.checks = int(mode == "offside")  # rcssserver checks that free kick in this very cycle.


def check_ball_out(match: Record) -> None:
    referee, ball = match.referee, match.ball
    if (
        (abs(ball.x) <= OUT_X and abs(ball.y) <= OUT_Y)
        or match.mode in STOPPAGES
        or match.mode == "time_over"
    ):
        return
    touched = NOBODY if referee.toucher == NOBODY else match.members[referee.toucher].team
    defenders = int(ball.x > 0)
    smuggled = match.holder != NOBODY and match.members[match.holder].team != defenders
    if abs(ball.x) <= OUT_X:
        if touched == NOBODY:
            award(match, "drop_ball", NOBODY, ball.x, ball.y)
        else:
            award(match, "kick_in", 1 - touched, ball.x, ball.y)
    elif went_in(referee, ball) and not referee.indirect and not smuggled:
        match.teams[1 - defenders].goals += 1
        match.teams[1 - defenders].total_goals += 1
        place(ball, ball.x, ball.y)
        match.holder = NOBODY
        set_mode(match, "goal", defenders)
    elif touched == defenders:
        match.teams[1 - defenders].corners += 1
        award(match, "corner_kick", 1 - defenders, ball.x, ball.y)
    elif match.holder == NOBODY:
        award(match, "goal_kick", defenders, ball.x, ball.y)


def went_in(referee: Record, ball: Record) -> bool:
    """For a ball that is beyond a goal line, by its path since the last check."""
    x, y, mouth = referee.ball_x, referee.ball_y, GOAL_Y + POST_RADIUS
    if abs(x) > OUT_X or (abs(x) > HALF_LENGTH and abs(y) > mouth):
        return False
    line = OUT_X if ball.x > 0 else -OUT_X
    inside: bool = abs(y + (ball.y - y) * (line - x) / (ball.x - x)) <= mouth
    return inside


def check_carrying(match: Record) -> None:
    if match.holder != NOBODY and match.mode != "time_over":
        team = match.members[match.holder].team
        if not in_penalty_area(match.ball, team):
            award(match, "catch_fault", 1 - team, match.ball.x, match.ball.y)
