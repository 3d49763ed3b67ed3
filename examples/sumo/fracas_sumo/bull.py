"""Charges at the nearest rival, and turns back when it is about to slide out."""

import fracas
from fracas_sumo.declaration import DECLARATION, Order, View


def tick(view: View, memory: fracas.Memory, order: Order) -> None:
    me, nearest = view.me, 1e9
    for rival in view.rivals:
        distance = fracas.hypot(rival.x - me.x, rival.y - me.y)
        if distance < nearest:
            nearest, order.x, order.y = distance, rival.x - me.x, rival.y - me.y
    x, y = me.x + 10 * me.vx, me.y + 10 * me.vy
    if fracas.hypot(x, y) > view.ring - 1:
        order.x, order.y = -x, -y


bot = fracas.Bot(DECLARATION, tick, compiled=True)
