"""A member's cycle: update its belief, act, then look and speak."""

from fracas import Bot, hypot, soccer
from fracas_bots.soccer.champion import figures, moves
from fracas_bots.soccer.champion.attack import support
from fracas_bots.soccer.champion.ball import put, roll, see
from fracas_bots.soccer.champion.defence import defend
from fracas_bots.soccer.champion.gaze import look
from fracas_bots.soccer.champion.goalie import keep_goal, try_catch
from fracas_bots.soccer.champion.mind import NOBODY, SECTORS, Mind, Player
from fracas_bots.soccer.champion.on_ball import play_ball, try_tackle
from fracas_bots.soccer.champion.reach import run_race
from fracas_bots.soccer.champion.restarts import is_taker, line_up, take_restart
from fracas_bots.soccer.champion.shape import find_homes
from fracas_bots.soccer.champion.squad import pick_team
from fracas_bots.soccer.champion.talk import hear, speak
from fracas_bots.soccer.on_ball import BARRED
from fracas_bots.soccer.world import LOST
from fracas_protocol.pitch import TOUCHING
from fracas_protocol.soccer import DECLARATION


def sense(view: soccer.View, player: Player, order: soccer.Order) -> None:
    mind, me = player.mind, view.me
    ball = mind.ball
    if len(view.types) > 0:
        pick_team(view, mind, order)
    if mind.me == NOBODY:
        return
    _count_down(view, mind)
    told = False
    for event in view.events:
        if event.kind == "heard" and event.team == "ours" and event.number != mind.me + 1 and event.signal:
            told = hear(mind, event.number - 1, event.signal)
        elif event.kind == "call" and event.call == "yellow_card" and event.team == "ours":
            mind.booked = mind.booked or event.number == mind.me + 1
    live = view.mode == "play_on" or view.mode == "goal_kick"
    roll(me, ball, live and (mind.rival < 1 or (mind.mate < 1 and not told)))
    figures.drift(me, mind)
    if view.looked:
        if view.ball.seen:
            see(me, view.ball, ball)
        figures.see_players(me, view.others, mind)
        figures.note_absences(me, mind)
    if not live:
        ball.vx = ball.vy = 0.0
    if view.mode == "before_kick_off" or view.mode == "goal":
        put(ball, (0.0, 0.0, 0.0, 0.0), 0.01, 0.0)
    elif view.mode == "goalie_catch_ball" and view.restart == "ours" and mind.me == 0:
        x, y = soccer.project(me.x, me.y, me.body, TOUCHING)
        put(ball, (x, y, 0.0, 0.0), 0.01, 0.0)


def _count_down(view: soccer.View, mind: Mind) -> None:
    mind.called, mind.running_on = max(mind.called - 1, 0), max(mind.running_on - 1, 0)
    mind.barred, mind.catch_ban = max(mind.barred - 1, 0), max(mind.catch_ban - 1, 0)
    if mind.barred == BARRED - 1 and view.me.did != "kick":
        mind.barred = 0
    for sector in range(SECTORS):
        mind.unwatched[sector] += 1
    if view.mode_age == 0 and view.mode != "play_on":
        mind.called = mind.running_on = mind.barred = mind.ready = 0
        mind.ball.age = LOST  # The referee has put it somewhere.


def appraise(view: soccer.View, player: Player, order: soccer.Order) -> None:
    mind = player.mind
    if mind.me == NOBODY:
        return
    ball = mind.ball
    run_race(mind)
    if mind.rival < 1 and view.mode == "play_on":
        mind.we_touched, mind.barred = False, mind.barred if mind.barred > BARRED - 4 else 0
    if mind.called and mind.rival < min(mind.mine, mind.mate) - 2:
        mind.called = 0
    mind.ours = view.restart == "ours" if view.mode != "play_on" else mind.ours or mind.called > 0
    if view.mode == "before_kick_off" or view.mode == "goal":
        mind.ours = False
    elif view.mode == "goalie_catch_ball" or view.mode == "goal_kick":
        mind.focus_x, mind.focus_y = (-25.0 if mind.ours else 30.0), 0.3 * ball.y
    mind.offside = figures.offside_line(mind)
    find_homes(mind)
    gap = hypot(ball.x - view.me.x, ball.y - view.me.y)
    mind.on_ball = view.mode == "play_on" and gap <= mind.mates[mind.me].grasp - 0.02
    mind.on_ball = mind.on_ball and not (mind.barred or ball.missing) and not _leaves_it(mind, gap)
    mind.chasing, mind.marked, mind.turned = False, NOBODY, 0.0


def _leaves_it(mind: Mind, gap: float) -> bool:
    """Two kicks at once add up, so the teammate that is nearer to the ball has it."""
    if mind.mate >= 1 or mind.first_mate == NOBODY:
        return False
    mate = mind.mates[mind.first_mate]
    return mate.age == 0 and hypot(mate.x - mind.ball.x, mate.y - mind.ball.y) < gap


def act(view: soccer.View, player: Player, order: soccer.Order) -> None:
    mind, me = player.mind, view.me
    if mind.me == NOBODY or me.tackling or me.fouled:
        return
    ball, playing = mind.ball, view.mode == "play_on"
    if view.mode == "before_kick_off" or view.mode == "goal":
        line_up(view, mind, order)
    elif ball.age > (3 if ball.missing else 8):
        moves.turn(me, mind, order, 100.0 if ball.missing else soccer.bearing_to(me, ball.x, ball.y))
    elif not playing and is_taker(view, mind):
        take_restart(view, mind, order)
    elif playing and mind.me == 0 and try_catch(me, mind, order):
        pass
    elif mind.on_ball:
        play_ball(me, mind, order)
    elif playing and not mind.barred and try_tackle(me, mind, order):
        pass
    elif mind.me == 0:
        keep_goal(view, mind, order)
    elif playing and _is_chaser(mind):
        moves.intercept(me, mind, order, moves.full_power(me))
    elif mind.ours:
        support(view, mind, order)
    else:
        defend(view, mind, order)


def _is_chaser(mind: Mind) -> bool:
    if mind.barred or mind.mate < 1:
        return False
    if mind.called:
        if mind.receiver == mind.me:
            return mind.mine < mind.mate + 4
        return mind.mine < mind.mate - 3
    return mind.mine <= mind.mate + (0.0 if mind.ours else 0.5) and (
        mind.ours or mind.mine < mind.rival + 1.5
    )


def conclude(view: soccer.View, player: Player, order: soccer.Order) -> None:
    if player.mind.me != NOBODY:
        look(view, player.mind, order)
        speak(view, player.mind, order)


bot = Bot(DECLARATION, (sense, appraise, act, conclude), Player, compiled="always")
