"""The scripted team, in which each role learns to choose its behaviour and the captain the play."""

from fracas import Bot, hypot, soccer
from fracas_bots.soccer import scripted
from fracas_bots.soccer.behaviours import ATTACKING, CHALLENGING, DEFENDING, ON_BALL, PRESS, USUAL
from fracas_bots.soccer.off_ball import is_chaser, usual_behaviour
from fracas_bots.soccer.thunderbots.chooser import abandon_episode, choose, earn, end_episode
from fracas_bots.soccer.thunderbots.memory import ACTIONS, Memory
from fracas_bots.soccer.thunderbots.variables import describe
from fracas_protocol.pitch import HALF_LENGTH
from fracas_protocol.soccer import DECLARATION

# How long a choice stands, in cycles. Any shorter, and its effect would be lost in the noise.
KICK_CYCLES, POSITION_CYCLES, PLAY_CYCLES = 15, 30, 300


def reward(view: soccer.View, memory: Memory, order: soccer.Order) -> None:
    """The paper's: goals, and a little for the ball's distance from our own."""
    progress, ball = memory.progress, memory.mind.world.ball
    lead = view.goals_for - view.goals_against
    if view.mode == "before_kick_off":
        if view.mode_age == 0:
            abandon_episode(progress.behaviours)
            abandon_episode(progress.plays)
        progress.lead, progress.phase, progress.play_left = lead, -1, 0
    earned = lead - progress.lead + memory.territory * (hypot(ball.x + HALF_LENGTH, ball.y) / HALF_LENGTH - 1)
    earn(progress.behaviours, earned)
    earn(progress.plays, earned)
    if lead != progress.lead:
        end_episode(progress.behaviours, memory.brain.behaviours)
        progress.lead, progress.phase = lead, -1


def choose_play(view: soccer.View, memory: Memory, order: soccer.Order) -> None:
    mind, progress = memory.mind, memory.progress
    if mind.number != mind.captain or mind.fixed_play != USUAL or not memory.learned_plays:
        return
    progress.play_left -= 1
    if progress.play_left <= 0 and view.mode != "before_kick_off":
        state = progress.plays.advantage.state
        state[0], state[1], state[2] = progress.lead, view.time / mind.match_cycles, view.me.stamina
        progress.play, progress.play_left = choose(progress.plays, memory.brain.plays, 0, memory), PLAY_CYCLES
    if progress.play:
        mind.play = progress.play - 1


def choose_behaviour(view: soccer.View, memory: Memory, order: soccer.Order) -> None:
    """When the phase changes or the last choice runs out, unless the player is running on to the ball."""
    mind, progress = memory.mind, memory.progress
    progress.behaviour_left -= 1
    if not mind.number or not memory.learned_behaviours or view.mode != "play_on":
        return
    phase = mind.phase
    if phase != ON_BALL and mind.number != 1:
        if phase == ATTACKING and is_chaser(mind):
            return
        if phase == DEFENDING and (is_chaser(mind) or usual_behaviour(view, mind) == PRESS):
            phase = CHALLENGING
    if phase == progress.phase and progress.behaviour_left > 0:
        return
    sarsa = progress.behaviours.advantage
    describe(view.me, mind, sarsa.state)
    for action in range(len(ACTIONS)):
        belongs, _, for_goalie = ACTIONS[action]
        sarsa.allowed[action] = belongs == phase and (mind.number != 1 or for_goalie == 1)
    action = choose(progress.behaviours, memory.brain.behaviours, phase, memory)
    mind.preferred, progress.phase = ACTIONS[action][1], phase
    progress.behaviour_left = KICK_CYCLES if phase == ON_BALL else POSITION_CYCLES


STAGES = (scripted.sense, reward, scripted.choose_play, choose_play, choose_behaviour, scripted.act)
bot = Bot(DECLARATION, STAGES, Memory, compiled="always")
