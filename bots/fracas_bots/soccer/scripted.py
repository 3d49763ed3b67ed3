"""A team of skills, tactics and plays. Each member decides alone, from what it has seen and heard."""

from fracas import Bot, soccer
from fracas_bots.soccer import skills
from fracas_bots.soccer.behaviours import ATTACKING, DEFENDING, ON_BALL, USUAL
from fracas_bots.soccer.calls import call_play, hear
from fracas_bots.soccer.goalie import keep_goal, try_catch
from fracas_bots.soccer.off_ball import play_off_ball
from fracas_bots.soccer.on_ball import BARRED, play_ball
from fracas_bots.soccer.player import Mind, Player
from fracas_bots.soccer.plays import usual_play
from fracas_bots.soccer.race import offside_line, run_race
from fracas_bots.soccer.restarts import is_taker, line_up, prepare
from fracas_bots.soccer.world import LOST, expect, forget, observe, place
from fracas_protocol.pitch import HALF_LENGTH, TOUCHING
from fracas_protocol.soccer import DECLARATION


def sense(view: soccer.View, player: Player, order: soccer.Order) -> None:
    mind = player.mind
    world, race = mind.world, mind.race
    if not mind.number:  # The team has no work for a coach.
        return
    mind.called, mind.leaving = max(mind.called - 1, 0), max(mind.leaving - 1, 0)
    mind.barred, mind.catch_ban = max(mind.barred - 1, 0), max(mind.catch_ban - 1, 0)
    if view.mode_age == 0 and view.mode != "play_on":
        mind.called = mind.leaving = mind.barred = mind.ready = 0
        world.ball.vx = world.ball.vy = 0.0
        if view.mode == "before_kick_off" or view.mode == "goal":
            forget(world)
    observe(view, world, mind.number)
    for event in view.events:
        if event.kind == "heard" and event.team == "ours" and event.number != mind.number:
            hear(event.signal, mind)
    if view.mode == "goalie_catch_ball" and view.restart == "ours" and mind.number == 1:
        x, y = soccer.project(view.me.x, view.me.y, view.me.body, TOUCHING)
        place(world.ball, x, y, 0.0, 0.0)
    run_race(world, race, mind.number)
    if min(race.mate, race.rival) < 1 or (mind.barred == BARRED - 1 and view.me.did != "kick"):
        mind.barred = 0
    mind.offside = offside_line(world) if mind.offside_called else HALF_LENGTH
    if view.mode != "play_on":
        race.ours = view.restart == "ours"
    mind.phase = ATTACKING if race.ours or mind.called else DEFENDING
    if view.mode == "play_on":
        if skills.has_ball(view.me, world.ball) and not mind.barred:
            mind.phase = ON_BALL
        else:
            mind.teed_up, mind.ready, mind.turning = False, 0, 0


def choose_play(view: soccer.View, player: Player, order: soccer.Order) -> None:
    mind = player.mind
    if mind.number == mind.captain and mind.fixed_play == USUAL:
        mind.play = usual_play(view.goals_for - view.goals_against, view.time / mind.match_cycles)


def act(view: soccer.View, player: Player, order: soccer.Order) -> None:
    mind, me = player.mind, view.me
    if not mind.number:
        return
    kicking = False
    if view.mode == "before_kick_off" or view.mode == "goal":
        line_up(view, mind, order)
    elif me.tackling or me.fouled:
        pass
    elif _has_lost_ball(me, mind):
        _search(me, mind, order)
    elif view.mode != "play_on" and is_taker(view, mind):
        kicking = prepare(view, mind, order)
    elif mind.number == 1 and view.mode == "play_on" and try_catch(me, mind, order):
        pass
    elif mind.phase == ON_BALL:
        kicking = True
    elif mind.number == 1:
        keep_goal(view, mind, order)
    else:
        play_off_ball(view, mind, order)
    if kicking:
        play_ball(view, mind, order)
    _look(view, mind, order)
    call_play(view, mind, order)
    expect(me, mind.world, order)


def _has_lost_ball(me: soccer.Me, mind: Mind) -> bool:
    return mind.world.ball.age > (5 if mind.race.mine < 12 else 10)


def _search(me: soccer.Me, mind: Mind, order: soccer.Order) -> None:
    ball = mind.world.ball
    if ball.age == LOST:
        soccer.turn(me, order, 55.0)
    else:
        skills.face(me, order, ball.x, ball.y)


def _look(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    """Keep the ball in sight, and use the rest of the cone to find the other players."""
    me, world = view.me, mind.world
    distance = soccer.distance_to(me, world.ball.x, world.ball.y)
    duel = not mind.race.ours and distance < (25 if mind.number == 1 else 4) and view.mode == "play_on"
    if duel and world.ball.age < LOST:
        order.width = "narrow"
        skills.watch(me, world, order, 0.0)
        return
    order.width = "wide" if mind.ready and view.mode != "play_on" else "normal"
    if world.ball.age == LOST:
        order.turn_neck = -me.neck
    elif distance < 2 and mind.race.ours:
        skills.look_round(me, world, order)
    elif mind.phase == ATTACKING and distance > 8 and world.looks % 3 == 0 and world.ball.age <= 2:
        soccer.look_at(me, order, HALF_LENGTH, me.y / 2)
    else:
        skills.watch(me, world, order, 35.0)


bot = Bot(DECLARATION, (sense, choose_play, act), Player, compiled="always")
