"""Drives in circles with its turret spinning, and holds it on any robot. After RealTimeBattle's sample."""

import math
from dataclasses import dataclass

from fracas import random, rtb
from fracas_bots.rtb import _habits
from fracas_bots.rtb._habits import FULL_SPEED, TURRET, age, bearing, room_ahead, shoot_mine

BLOWS_TO_FLEE = 6


@dataclass
class Memory(_habits.Memory):
    turn: float = 0.53
    blows: int = 0  # In quick succession.
    flight_ends: float = 0.0


def tick(view: rtb.View, memory: Memory, order: rtb.Order) -> None:
    if view.time == 0:
        memory.blows, memory.flight_ends = 0, 0.0
    elif age(view, memory.blow) > 1:
        memory.blows = 0
    _habits.notice(view, memory)
    memory.blows += age(view, memory.blow) == 0
    if memory.blows >= BLOWS_TO_FLEE and view.time >= memory.flight_ends:
        memory.blows, memory.flight_ends = 0, view.time + 3
        rtb.rotate_by(memory, order, rtb.BODY, FULL_SPEED, math.pi / 2)
    if random(memory) < 0.005:
        memory.turn = -memory.turn
    fleeing = view.time < memory.flight_ends
    if not fleeing:
        rtb.rotate(memory, order, rtb.BODY, memory.turn)
    shoot_mine(view, memory, order, 20.0)
    blocked = room_ahead(view, memory) < 1
    if view.radar.object == "robot":
        order.shoot, blocked = 2.0, blocked or view.radar.distance < 2
    if age(view, memory.rival) < 0.2:
        rtb.rotate_to(memory, order, TURRET, FULL_SPEED, bearing(view, memory.rival))
    else:
        rtb.rotate(memory, order, TURRET, FULL_SPEED)
    order.accelerate, order.brake = 0.0 if blocked else 2.0 if fleeing else 0.54, 1.0 if blocked else 0.0


bot = rtb.bot(tick, Memory, compiled=True)
