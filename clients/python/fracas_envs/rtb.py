"""RealTimeBattle, for a policy. Cannon and radar turn together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from fracas import Floats, rtb
from fracas_envs.task import Task

TURRET = rtb.CANNON + rtb.RADAR
FAR, LONG_AGO = 20.0, 5.0  # Metres, and seconds.


@dataclass
class Memory(rtb.Memory):
    energy: float = 0.0
    gain: float = 0.0  # Of energy, in the last tick.
    touched: float = -LONG_AGO  # When it last ran into something, or was shot.
    touch_angle: float = 0.0
    # The last robot that the radar met.
    seen: float = -LONG_AGO
    angle: float = 0.0  # From +x.
    distance: float = 0.0
    rival_energy: float = 0.0


def track(view: rtb.View, memory: Memory) -> None:
    memory.gain = view.me.energy - memory.energy if view.time > 0 else 0.0
    memory.energy = view.me.energy
    for event in view.events:
        if event.kind == "collision":
            memory.touched, memory.touch_angle = view.time, event.angle
    if view.radar.object == "robot":
        memory.seen, memory.angle = view.time, view.me.heading + view.radar.angle
        memory.distance, memory.rival_energy = view.radar.distance, view.radar.energy


def observe(view: rtb.View, memory: Memory, out: Floats) -> None:
    me, radar, rules = view.me, view.radar, memory.rules
    out[0], out[1] = me.x / FAR, me.y / FAR
    out[2], out[3] = math.cos(me.heading), math.sin(me.heading)
    out[4], out[5] = math.cos(me.cannon_angle), math.sin(me.cannon_angle)
    out[6], out[7] = me.speed / 10, me.energy / rules.max_energy
    out[8], out[9] = me.charge / max(rules.shot_max_energy, 1e-6), view.time / max(rules.timeout, 1e-6)
    out[10], out[11] = view.robots_left / memory.player_count, radar.distance / FAR
    out[12], out[13], out[14] = radar.object == "robot", radar.object == "shot", radar.object == "wall"
    out[15], out[16] = radar.object == "cookie", radar.object == "mine"
    out[17] = (view.time - memory.seen) / LONG_AGO
    if memory.seen >= 0:
        out[18] = rtb.relative(memory.angle - me.heading - me.cannon_angle) / math.pi
        out[19], out[20] = memory.distance / FAR, memory.rival_energy / rules.max_energy
    out[21] = (view.time - memory.touched) / LONG_AGO
    out[22] = rtb.relative(memory.touch_angle) / math.pi


def act(action: Sequence[float], memory: Memory, order: rtb.Order) -> None:
    rules = memory.rules
    order.accelerate = action[0] * (rules.max_acceleration if action[0] > 0 else -rules.min_acceleration)
    order.brake = max(action[1], 0.0)
    order.body.kind, order.body.speed = "rotate", action[2] * rules.body_turn_limit
    rtb.rotate(memory, order, TURRET, action[3] * rtb.turn_limit(rules, TURRET))
    order.shoot = max(action[4], 0.0) * rules.shot_max_energy


def reward(view: rtb.View, memory: Memory) -> float:
    verdict = -1.0 if not view.me.alive else 1.0 if view.robots_left == 1 else 0.0
    return memory.gain / memory.rules.start_energy + verdict


_THREE = (-1.0, 0.0, 1.0)
TASK = Task(23, observe, (_THREE, (0.0, 1.0), _THREE, _THREE, (0.0, 0.2, 1.0)), act, Memory, track, reward)
