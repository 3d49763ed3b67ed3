"""Goes for a rival with volleys of six, and explores when bored. From the paper's description."""

from fracas import clamp, rtb
from fracas_bots.rtb import _habits
from fracas_bots.rtb._habits import FULL_SPEED, TURRET, Memory, age, cruise, head_for, room_ahead, shoot_mine

VOLLEY = 6 * 2.0  # Shots that are fired together merge.
PATIENCE = 5.0


def tick(view: rtb.View, memory: Memory, order: rtb.Order) -> None:
    _habits.notice(view, memory)
    shoot_mine(view, memory, order, 2 + 2 * view.me.speed)
    if view.radar.object == "robot":
        order.shoot = VOLLEY
    idle = min(view.time, age(view, memory.rival), age(view, memory.cookie))
    if age(view, memory.rival) < 2:
        head_for(view, memory, order, memory.rival, 2.0 if memory.rival.distance > 2 else 0.0)
    elif age(view, memory.blow) < 3:
        head_for(view, memory, order, memory.blow, 0.0)
    elif age(view, memory.cookie) < 1:
        head_for(view, memory, order, memory.cookie, 2.0)
    elif idle < PATIENCE:
        rtb.rotate(memory, order, rtb.BODY | TURRET, FULL_SPEED)
        cruise(view, memory, order, 0.0)
    else:
        freedom = clamp(room_ahead(view, memory) / 6, 0.0, 0.85)
        rtb.rotate(memory, order, rtb.BODY, (1 - freedom) * memory.rules.body_turn_limit)
        rtb.sweep(memory, order, TURRET, FULL_SPEED, -1.0, 1.0)
        cruise(view, memory, order, 0.2 + 3 * freedom)


bot = rtb.bot(tick, Memory, compiled=True)
