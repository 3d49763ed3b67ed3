"""Cruises with its turret sweeping ahead, and charges any robot. After RealTimeBattle's sample."""

from fracas import rtb
from fracas_bots.rtb import _habits
from fracas_bots.rtb._habits import FULL_SPEED, TURRET, Memory, age, cruise, head_for, room_ahead, shoot_mine


def tick(view: rtb.View, memory: Memory, order: rtb.Order) -> None:
    _habits.notice(view, memory)
    shoot_mine(view, memory, order, 20.0)
    if view.radar.object == "robot":
        distance = view.radar.distance
        order.shoot = 20 / (distance * distance + 0.2) + 0.5 + 2 / view.robots_left
    room = room_ahead(view, memory)
    if age(view, memory.rival) < 1.5:
        _habits.face(view, memory, order, memory.rival)
        rtb.rotate_to(memory, order, TURRET, FULL_SPEED, 0.0)
        cruise(view, memory, order, 3.0)
    elif age(view, memory.cookie) < 1:
        head_for(view, memory, order, memory.cookie, 2.0)
    else:
        rtb.rotate(memory, order, rtb.BODY, FULL_SPEED if room < 3 else 0.1)
        rtb.sweep(memory, order, TURRET, FULL_SPEED, -0.8, 0.8)
        cruise(view, memory, order, 0.5 if room < 1.5 else 2.0)


bot = rtb.bot(tick, Memory, compiled=True)
