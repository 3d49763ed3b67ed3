"""Roams the field, locks its radar on the first tank that it finds, and fires straight at it."""

import fracas
from fracas import tanks


def tick(view, memory, order):
    if tanks.is_idle(memory):
        tanks.drive(memory, 150)
        tanks.turn(memory, 180 * fracas.random(memory) - 90)
    memory.moves.steady_gun = memory.moves.steady_radar = True
    order.radar_turn = 45
    if view.scans:
        rival = view.scans[0]
        order.radar_turn = 2 * tanks.radar_bearing(view.me, rival.bearing)
        order.gun_turn = tanks.gun_bearing(view.me, rival.bearing)
        if abs(order.gun_turn) < 5:
            order.fire = 3 if rival.distance < 200 else 1


tanks.bot(tick, seats=64).run()
