"""Drives in arcs, and charges a rival head on with volleys of fifteen. From the paper's description."""

import math
from dataclasses import dataclass

from fracas import rtb
from fracas_bots.rtb import _habits
from fracas_bots.rtb._habits import FULL_SPEED, TURRET, age, cruise, room_ahead

VOLLEY = 15 * 2.0  # Shots that are fired together merge.


@dataclass
class Memory(_habits.Memory):
    spin_ends: float = 0.0


def tick(view: rtb.View, memory: Memory, order: rtb.Order) -> None:
    _habits.notice(view, memory)
    if view.time == 0:
        memory.spin_ends = 0.0
    if view.radar.object == "robot":
        order.shoot, memory.spin_ends = VOLLEY, 0.0
    near_wall = room_ahead(view, memory) < 1.5
    if age(view, memory.rival) < 3:
        _habits.face(view, memory, order, memory.rival)
        width = 0.5 * age(view, memory.rival)  # While the rival is in sight, they stay straight ahead.
        rtb.sweep(memory, order, TURRET, FULL_SPEED, -width, width)
        cruise(view, memory, order, 0.0 if near_wall or memory.rival.distance < 2 else 2.5)
    elif view.time >= memory.spin_ends:
        rtb.rotate_to(memory, order, TURRET, FULL_SPEED, 0.0)
        if near_wall:
            memory.spin_ends = view.time + math.pi / max(memory.rules.body_turn_limit, 0.01)
            rtb.rotate_by(memory, order, rtb.BODY, FULL_SPEED, math.pi)
            cruise(view, memory, order, 0.0)
        else:
            rtb.rotate(memory, order, rtb.BODY, 0.6)
            order.accelerate, order.brake = 0.8, 0.0


bot = rtb.bot(tick, Memory, compiled=True)
