"""Wanders at random, and stops turning to shoot at what it sees. From the paper's description."""

from dataclasses import dataclass

from fracas import random, rtb
from fracas_bots.rtb import _habits
from fracas_bots.rtb._habits import FULL_SPEED, TURRET, age, cruise, head_for, room_ahead, shoot_mine


@dataclass
class Memory(_habits.Memory):
    next_change: float = 0.0
    turn: float = 0.0
    speed: float = 0.0


def tick(view: rtb.View, memory: Memory, order: rtb.Order) -> None:
    _habits.notice(view, memory)
    if view.time == 0 or view.time >= memory.next_change:
        memory.next_change = view.time + 3
        memory.turn = (2 * random(memory) - 1) * memory.rules.body_turn_limit
        memory.speed = 1 + 2 * random(memory)
    shoot_mine(view, memory, order, 20.0)
    if view.radar.object == "robot":
        order.shoot = 10.0
    near_wall = room_ahead(view, memory) < 2
    if age(view, memory.rival) < 1.5:
        rtb.rotate(memory, order, rtb.BODY, 0.0)
        _habits.watch(view, memory, order, memory.rival, 0.5 * age(view, memory.rival))
        cruise(view, memory, order, 0.0 if near_wall else 0.5)
    elif age(view, memory.cookie) < 1:
        head_for(view, memory, order, memory.cookie, 2.0)
    else:
        rtb.rotate(memory, order, rtb.BODY, FULL_SPEED if near_wall else memory.turn)
        rtb.sweep(memory, order, TURRET, FULL_SPEED, -1.2, 1.2)
        cruise(view, memory, order, 0.3 if near_wall else memory.speed)


bot = rtb.bot(tick, Memory, compiled=True)
