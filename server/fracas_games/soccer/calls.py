"""What the referee announces, and what follows from it at once."""

from fracas_games.soccer.geometry import forward, side_of, within
from fracas_games.soccer.state import MOST_NOTICES, NOBODY
from fracas_jit import Record, outlined
from fracas_protocol.pitch import (
    GOAL_AREA_X,
    GOAL_AREA_Y,
    HALF_LENGTH,
    HALF_WIDTH,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
    STOPPAGES,
)

RESTARTS = ("kick_off", "kick_in", "corner_kick", "goal_kick", "free_kick", "indirect_free_kick")
BOTH_TEAMS = 3  # A set of teams has a bit for each.


def notify(match: Record, kind: str, call: str, team: int, number: int) -> None:
    if match.notice_count < MOST_NOTICES:
        notice = match.notices[match.notice_count]
        notice.kind, notice.call, notice.team, notice.number = kind, call, team, number
        match.notice_count += 1


@outlined
def set_mode(match: Record, mode: str, restart: int) -> None:
    """`restart` is the team that takes the restart, now or after the stoppage."""
    referee = match.referee
    match.mode, match.restart, match.mode_age, referee.checks = mode, restart, 0, 0
    named = 1 - restart if mode in STOPPAGES else restart if mode in RESTARTS else NOBODY
    notify(match, "call", mode, named, 0)
    if mode == "play_on":
        return
    referee.taker = referee.toucher = referee.passer = referee.earlier_passer = NOBODY
    clear_marks(match)
    if mode == "drop_ball":
        referee.to_clear = BOTH_TEAMS
    else:
        referee.indirect, referee.indirect_taker = mode == "indirect_free_kick", NOBODY
        referee.to_clear = 1 << (1 - restart) if mode in RESTARTS else 0


def clear_marks(match: Record) -> None:
    for seat in range(match.count):
        match.members[seat].marked = False


def place(body: Record, x: float, y: float) -> None:
    body.x, body.y = x, y
    body.vx = body.vy = body.ax = body.ay = 0.0


@outlined
def award(match: Record, mode: str, restart: int, x: float, y: float) -> None:
    """Put the ball where that mode has it after something happened at (x, y), and call the mode."""
    x, y = within(x, HALF_LENGTH), within(y, HALF_WIDTH)
    attacking = forward(restart) * x > 0
    if mode == "goal_kick":
        x, y = -forward(restart) * GOAL_AREA_X, side_of(y, GOAL_AREA_Y)
    elif mode == "corner_kick":
        x, y = forward(restart) * (HALF_LENGTH - 1), side_of(y, HALF_WIDTH - 1)
    elif (
        abs(x) >= PENALTY_AREA_X
        and abs(y) <= PENALTY_AREA_Y
        and (
            mode == "drop_ball"
            or (mode in ("free_kick_fault", "catch_fault") and attacking)
            or (mode == "foul_charge" and not attacking)
        )
    ):
        x, y = side_of(x, PENALTY_AREA_X), side_of(y, PENALTY_AREA_Y)
    elif abs(x) >= GOAL_AREA_X and abs(y) <= GOAL_AREA_Y and mode in ("offside", "back_pass", "foul_charge"):
        x, y = side_of(x, GOAL_AREA_X), side_of(y, GOAL_AREA_Y) if mode == "offside" else y
    elif mode == "offside":
        x, y = within(x, HALF_LENGTH - 1), within(y, HALF_WIDTH - 1)
    place(match.ball, x, y)
    match.holder = NOBODY
    set_mode(match, mode, restart)
