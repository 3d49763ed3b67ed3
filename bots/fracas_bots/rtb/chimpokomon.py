"""Spins on the spot, then backs away from a rival as it tracks and shoots. From the paper's description."""

import math

from fracas import clamp, rtb
from fracas_bots.rtb import _habits
from fracas_bots.rtb._habits import FULL_SPEED, TURRET, Memory, age, bearing, cruise, head_for, shoot_mine

DODGE_ANGLE = math.pi / 3  # From the direction of a blow.


def tick(view: rtb.View, memory: Memory, order: rtb.Order) -> None:
    _habits.notice(view, memory)
    shoot_mine(view, memory, order, 20.0)
    if view.radar.object == "robot":
        order.shoot = clamp(60 / (view.radar.distance + 1), 2.0, 30.0)
    if age(view, memory.rival) < 2:
        _habits.face(view, memory, order, memory.rival)
        _habits.watch(view, memory, order, memory.rival, 0.08 + 0.6 * age(view, memory.rival))
        order.accelerate, order.brake = memory.rules.min_acceleration, 0.0 if view.me.speed < 1 else 1.0
    elif age(view, memory.cookie) < 1:
        head_for(view, memory, order, memory.cookie, 2.0)
    else:
        rtb.rotate(memory, order, rtb.BODY | TURRET, FULL_SPEED)
        cruise(view, memory, order, 0.0)
    if age(view, memory.blow) < 1.5:
        blow = bearing(view, memory.blow)
        rtb.rotate_by(memory, order, rtb.BODY, FULL_SPEED, blow - math.copysign(DODGE_ANGLE, blow))


bot = rtb.bot(tick, Memory, compiled=True)
