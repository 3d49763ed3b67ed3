"""The tactics of the player that has the ball."""

from fracas import soccer
from fracas_bots.soccer import skills
from fracas_bots.soccer.behaviours import CLEAR, DRIBBLE, ON_BALL, PASS, SHOOT, THROUGH, USUAL
from fracas_bots.soccer.calls import PASS_CYCLES, call_pass
from fracas_bots.soccer.kicks import NO_KICK, survey
from fracas_bots.soccer.player import Mind

BARRED = 50  # Cycles for which the taker of a restart waits to see another touch the ball.
GOOD_SHOT = 0.45  # The chance at which the script shoots.


def usual_kick(view: soccer.View, mind: Mind) -> int:
    kicks = mind.kicks
    if kicks[SHOOT].chance >= GOOD_SHOT:
        return SHOOT
    best = PASS
    for behaviour in (THROUGH, DRIBBLE):
        if kicks[behaviour].worth > kicks[best].worth:
            best = behaviour
    if kicks[SHOOT].chance > max(0.4 * kicks[best].worth, 0.08):
        return SHOOT
    needed = 0.8 if mind.number == 1 else 0.65 if view.me.x < -25 else 0.2
    return CLEAR if kicks[best].chance < needed else best


def choose_kick(view: soccer.View, mind: Mind) -> int:
    """The behaviour that is preferred, if it has any hope, and else the script's."""
    survey(view, mind.world, mind.kicks, mind.number, mind.offside)
    if mind.preferred != USUAL and mind.phase == ON_BALL:
        kick = mind.kicks[mind.preferred]
        if kick.worth > NO_KICK and kick.chance >= (0.02 if mind.preferred == SHOOT else 0.4):
            return mind.preferred
    return usual_kick(view, mind)


def play_ball(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    me, ball = view.me, mind.world.ball
    mind.turning = max(mind.turning - 1, 0) if mind.race.rival >= 3 else 0
    behaviour = DRIBBLE if mind.turning else choose_kick(view, mind)
    kick, mind.race.we_touched = mind.kicks[behaviour], True
    contested = mind.race.rival < 2
    if view.mode != "play_on":
        if kick.chance < 0.75 and behaviour != SHOOT and mind.ready < 25 and view.mode_age < 85:
            return  # Someone may yet come free.
        mind.barred = BARRED
    elif behaviour == CLEAR and me.x > -25 and not contested and mind.ready < 4:
        mind.ready += 1
        skills.hold(me, mind.world, order)
        return
    if behaviour == DRIBBLE:
        skills.dribble(me, ball, order, kick.x, kick.y)
        mind.teed_up, mind.called = False, 3
        if not mind.turning and abs(soccer.bearing_to(me, kick.x, kick.y)) > 20:
            mind.turning = 3
        return
    if mind.teed_up or mind.barred or contested:
        mind.teed_up = False
        skills.kick_to(me, ball, order, kick.x, kick.y, kick.speed)
    else:
        mind.teed_up = not skills.send(me, ball, order, kick.x, kick.y, kick.speed)
    if kick.receiver and not mind.teed_up:
        call_pass(kick, order)
        mind.called, mind.leaving = 0, PASS_CYCLES // 2
