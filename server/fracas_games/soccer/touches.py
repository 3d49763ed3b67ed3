"""What the referee makes of a touch of the ball, as it happens."""

from fracas_games.chance import uniform
from fracas_games.soccer.calls import BOTH_TEAMS, RESTARTS, award, clear_marks, notify, set_mode
from fracas_games.soccer.geometry import can_kick, forward, in_penalty_area, length
from fracas_games.soccer.state import NOBODY
from fracas_jit import Record, outlined
from fracas_protocol.pitch import (
    BALL_RADIUS,
    HALF_LENGTH,
    PLAYER_RADIUS,
    angle_of,
    project,
    relative,
)

OFFSIDE_REACH = 2.5
FOULED_CYCLES = 5


@outlined
def judge_touch(match: Record, seat: int, force: float, struck: bool) -> None:
    """A ball is `struck` by a kick or a tackle. Other touches are collisions and catches."""
    if match.unrefereed or match.setup.keepaway:
        return
    if match.setup.offside:
        judge_offside(match, seat)
    judge_restart(match, seat, struck)
    referee = match.referee
    if abs(match.ball.x) <= HALF_LENGTH + BALL_RADIUS:
        if match.mode == "play_on" and referee.indirect_taker != NOBODY and referee.indirect_taker != seat:
            referee.indirect = False
        referee.indirect_taker = seat if referee.indirect else NOBODY
        if referee.touch_cycle != match.cycle or force >= referee.hardest_touch:
            referee.toucher, referee.touch_cycle, referee.hardest_touch = seat, match.cycle, force
    referee.touching_teams |= 1 << match.members[seat].team
    if referee.touching_teams == BOTH_TEAMS:
        referee.passer = referee.earlier_passer = NOBODY
    elif struck:
        if referee.passer != seat:
            referee.earlier_passer, referee.passer = referee.passer, seat
        referee.pass_cycle = match.cycle


def judge_offside(match: Record, seat: int) -> None:
    toucher = match.members[seat]
    again = match.referee.marking_cycle == match.cycle
    match.referee.marking_cycle = match.cycle
    if toucher.marked and not again:
        call_offside(match, toucher)
        return
    clear_marks(match)
    if again or match.mode in ("kick_in", "corner_kick", "goal_kick"):
        return
    ahead, last, line = forward(toucher.team), 0.0, 0.0
    for index in range(match.count):
        rival = match.members[index]
        if rival.playing and rival.team != toucher.team:
            last, line = max(last, ahead * rival.x), max(line, min(last, ahead * rival.x))
    line = max(line, ahead * match.ball.x)
    for index in range(match.count):
        mate = match.members[index]
        if mate.team == toucher.team and index != seat and ahead * mate.x > line:
            mate.marked, mate.mark_x, mate.mark_y = True, ahead * line, mate.y


def call_offside(match: Record, player: Record) -> None:
    match.referee.spot_x, match.referee.spot_y = player.mark_x, player.mark_y
    match.teams[player.team].offsides += 1
    award(match, "offside", 1 - player.team, player.mark_x, player.mark_y)


def judge_miss(match: Record, player: Record) -> None:
    if player.marked and length(match.ball.x - player.x, match.ball.y - player.y) < OFFSIDE_REACH:
        call_offside(match, player)


def judge_restart(match: Record, seat: int, struck: bool) -> None:
    """Its taker may go on touching the ball, until it runs."""
    referee, ball, team = match.referee, match.ball, match.members[seat].team
    if match.mode == "goal_kick" and team != match.restart:
        award(match, "goal_kick", match.restart, ball.x, ball.y)
    elif referee.taker == seat and referee.taker_ran:
        award(match, "free_kick_fault", 1 - team, ball.x, ball.y)
    elif struck and match.mode in RESTARTS:
        referee.taker, referee.taker_ran = seat, False
        if match.mode != "goal_kick":
            set_mode(match, "play_on", NOBODY)
    elif referee.taker != seat:
        referee.taker = NOBODY


def judge_catch(match: Record, seat: int, held: bool) -> None:
    """One that is not `held` was fumbled."""
    referee, ball, team = match.referee, match.ball, match.members[seat].team
    passed = referee.passer != NOBODY and match.members[referee.passer].team == team
    if passed and (referee.passer == seat or referee.pass_cycle == match.cycle):
        # The goalie's own kick, or one in this very cycle, is excused if it followed an opponent's.
        if referee.earlier_passer == NOBODY:
            passed = referee.pass_cycle != match.cycle
        else:
            passed = match.members[referee.earlier_passer].team == team
    if not in_penalty_area(ball, team):
        award(match, "catch_fault", 1 - team, ball.x, ball.y)
    elif passed:
        award(match, "back_pass", 1 - team, ball.x, ball.y)
    elif held:
        award(match, "free_kick", team, ball.x, ball.y)
        match.holder, referee.goalie_moves = seat, 0
        match.teams[team].catches += 1
    else:
        referee.passer = referee.earlier_passer = NOBODY


def judge_tackle(match: Record, tackler: Record, deliberate: bool) -> None:
    ball, foul, card = match.ball, False, False
    way, reach = (
        angle_of(ball.x - tackler.x, ball.y - tackler.y),
        length(ball.x - tackler.x, ball.y - tackler.y),
    )
    along_x, along_y = project(0.0, 0.0, way, 1.0)
    for seat in range(match.count):
        rival = match.members[seat]
        if rival.playing and rival.team != tackler.team and can_kick(rival, ball):
            if deliberate:
                rival.fouled = FOULED_CYCLES
            x, y = rival.x - tackler.x, rival.y - tackler.y
            between = length(x, y) <= reach and x * along_x + y * along_y >= 0
            between &= abs(y * along_x - x * along_y) <= 2 * PLAYER_RADIUS
            from_behind = between and rival.since_dash <= 1 and abs(relative(rival.body - way)) <= 90
            if (deliberate or from_behind) and uniform(match.stream) < match.setup.foul_chance:
                foul, card = True, card or (deliberate and from_behind)
    if foul:
        match.teams[tackler.team].fouls += 1
        award(match, "foul_charge", 1 - tackler.team, tackler.x, tackler.y)
    if card:
        tackler.cards += 1
        notify(match, "call", "yellow_card", tackler.team, tackler.number)
        if tackler.cards == 2:
            notify(match, "call", "red_card", tackler.team, tackler.number)
            tackler.playing = False
