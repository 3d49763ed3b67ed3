"""Keeps up 3 m/s along the walls, and stops to face and shoot any robot. After RealTimeBattle's thomas2."""

from dataclasses import dataclass

from fracas import rtb, sign
from fracas_bots.rtb import _habits
from fracas_bots.rtb._habits import FULL_SPEED, TURRET, age, cruise, head_for, room_ahead, shoot_mine


@dataclass
class Memory(_habits.Memory):
    last_angle: float = 0.0
    last_distance: float = 0.0  # 0 unless the last ray met a wall.
    open_side: float = 1.0


def tick(view: rtb.View, memory: Memory, order: rtb.Order) -> None:
    _habits.notice(view, memory)
    room = room_ahead(view, memory)
    _find_open_side(view, memory, room)
    shoot_mine(view, memory, order, 5.0)
    if view.radar.object == "robot":
        order.shoot = 2.0
    if age(view, memory.rival) < 2:
        head_for(view, memory, order, memory.rival, 0.0)
    elif age(view, memory.cookie) < 1:
        head_for(view, memory, order, memory.cookie, 2.0)
    else:
        rtb.rotate(memory, order, rtb.BODY, memory.open_side * FULL_SPEED if room < 4 else 0.0)
        rtb.sweep(memory, order, TURRET, FULL_SPEED, -0.8, 0.8)
        cruise(view, memory, order, 0.5 if room < 1 else 3.0)
    if age(view, memory.blow) < 1.5 and age(view, memory.rival) > 0.5:
        _habits.watch(view, memory, order, memory.blow, 0.3)
        cruise(view, memory, order, 4.0 if room > 1 else 0.5)


def _find_open_side(view: rtb.View, memory: Memory, room: float) -> None:
    """Of two hits on the wall ahead, the further is on the side to turn to. A turn once begun is kept up."""
    radar = view.radar
    ahead = radar.object == "wall" and abs(rtb.relative(radar.angle)) < 0.35 and view.time > 0
    if ahead and memory.last_distance > 0 and room >= 4:
        memory.open_side = sign((radar.distance - memory.last_distance) * (radar.angle - memory.last_angle))
    memory.last_angle, memory.last_distance = radar.angle, radar.distance if ahead else 0.0


bot = rtb.bot(tick, Memory, compiled=True)
