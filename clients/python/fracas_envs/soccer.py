"""Soccer, for a policy that plays one footballer. It sees from its body, and its neck follows the ball."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from fracas import Floats, hypot, soccer
from fracas_envs.derived import choose, middles
from fracas_envs.task import Task
from fracas_protocol.messages import Start
from fracas_protocol.pitch import BALL_DECAY, FULL_STAMINA, HALF_LENGTH, HALF_WIDTH

NEAREST = 4  # Of each team.
OWN_VALUES = 21
LONG_AGO = 20  # Cycles.
DASH, TURN, KICK, TACKLE = range(4)


@dataclass
class Memory(soccer.Memory):
    half_length: float = HALF_LENGTH
    half_width: float = HALF_WIDTH
    cycles: int = 1  # In a round.
    keeps_goal: bool = False
    lining_up: bool = False
    neck_turn: float = 0.0  # Onto the ball.
    goals: int = 0  # The lead.
    gain: float = 0.0  # In the last cycle: goals, and a tenth of one for half a pitch of the ball's progress.
    # The ball as it was last seen, and has coasted since.
    unseen: int = LONG_AGO
    x: float = 0.0
    y: float = 0.0
    vx: float = 0.0
    vy: float = 0.0

    def begin(self, start: Start) -> None:
        super().begin(start)
        self.keeps_goal, self.cycles = start.role == "goalie", 2 * start.rules.get("half_cycles", 1)


def track(view: soccer.View, memory: Memory) -> None:
    ball, was_at, lead = view.ball, memory.x, view.goals_for - view.goals_against
    memory.x, memory.y = memory.x + memory.vx, memory.y + memory.vy
    memory.vx, memory.vy = memory.vx * BALL_DECAY, memory.vy * BALL_DECAY
    memory.unseen = min(memory.unseen + 1, LONG_AGO)
    if ball.seen:
        memory.unseen, memory.x, memory.y = 0, ball.x, ball.y
    if ball.detailed:
        memory.vx, memory.vy = ball.vx, ball.vy
    memory.gain, memory.goals = lead - memory.goals + (memory.x - was_at) / HALF_LENGTH / 10, lead
    memory.lining_up = view.mode == "before_kick_off" or view.mode == "goal"
    memory.neck_turn = soccer.bearing_to(view.me, memory.x, memory.y) - view.me.neck


def observe(view: soccer.View, memory: Memory, out: Floats) -> None:
    me, reach = view.me, 2 * memory.half_length
    cos, sin = math.cos(math.radians(me.body)), math.sin(math.radians(me.body))
    out[0], out[1], out[2], out[3] = me.x / memory.half_length, me.y / memory.half_width, cos, sin
    out[4], out[5] = me.vx * cos + me.vy * sin, me.vy * cos - me.vx * sin
    out[6], out[7], out[8] = me.stamina / FULL_STAMINA, memory.number / 11, memory.you
    out[9], out[10], out[11] = view.mode == "play_on", view.restart == "ours", view.restart == "theirs"
    out[12], out[13] = view.time / memory.cycles, memory.goals / 5
    dx, dy = memory.x - me.x, memory.y - me.y
    distance = max(hypot(dx, dy), 1e-6)
    out[14], out[15] = (dx * cos + dy * sin) / distance, (dy * cos - dx * sin) / distance
    out[16], out[17] = math.sqrt(distance / reach), memory.unseen / LONG_AGO
    out[18], out[19] = (memory.vx * cos + memory.vy * sin) / 3, (memory.vy * cos - memory.vx * sin) / 3
    out[20] = soccer.can_kick(me, memory.x, memory.y)
    for other in view.others:
        if other.team != "none":
            dx, dy = (other.x - me.x) / reach, (other.y - me.y) / reach
            _rank(out, 0 if other.team == "ours" else 1, dx * cos + dy * sin, dy * cos - dx * sin)


def _rank(out: Floats, team: int, ahead: float, right: float) -> None:
    """Keeps a team's nearest in order, each as (1, ahead, right)."""
    for at in range(OWN_VALUES + 3 * NEAREST * team, OWN_VALUES + 3 * NEAREST * (team + 1), 3):
        if out[at] == 0:
            out[at], out[at + 1], out[at + 2] = 1.0, ahead, right
            return
        if ahead * ahead + right * right < out[at + 1] * out[at + 1] + out[at + 2] * out[at + 2]:
            out[at + 1], out[at + 2], ahead, right = ahead, right, out[at + 1], out[at + 2]


def act(action: Sequence[float], memory: Memory, order: soccer.Order) -> None:
    kind = choose(action[0], 4)
    order.power, order.direction = 50 * (action[1] + 1), 180 * action[2]
    order.width = "narrow"  # It brings a sight in every cycle.
    order.turn_neck = memory.neck_turn
    if memory.lining_up:
        rank, file = divmod(memory.number - 2, 4)
        x, y = (-50.0, 0.0) if memory.keeps_goal else (13.0 * rank - 36, 14.0 * file - 21)
        soccer.move(order, x, y)
    elif kind == DASH:
        order.action = "dash"
    elif kind == TURN:
        order.action = "turn"
    elif kind == KICK:
        order.action = "kick"
    else:
        order.action = "catch" if memory.keeps_goal else "tackle"


def reward(view: soccer.View, memory: Memory) -> float:
    return memory.gain


_LEVELS = (middles(4), (-0.6, 0.2, 1.0), (-0.75, -0.5, -0.25, -0.1, 0.0, 0.1, 0.25, 0.5, 0.75, 1.0))
TASK = Task(OWN_VALUES + 6 * NEAREST, observe, _LEVELS, act, Memory, track, reward, rival="scripted")
