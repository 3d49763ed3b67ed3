"""{{name}} locks its radar on the nearest tank, circles in towards it, and fires straight at it."""

from dataclasses import dataclass

from fracas import tanks


@dataclass
class Memory(tanks.Memory):
    """New for each match, and kept across its rounds."""

    direction: int = 1


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    memory.moves.steady_gun = memory.moves.steady_radar = True
    if any(event.kind == "hit_wall" for event in view.events):
        memory.direction = -memory.direction
    order.speed = 8 * memory.direction
    order.radar_turn = 45
    if view.scans:
        rival = view.scans[0]
        order.radar_turn = 2 * tanks.radar_bearing(view.me, rival.bearing)
        inwards = 30 if rival.distance > 200 else 0
        order.turn = tanks.relative(rival.bearing + 90 - inwards * memory.direction)
        order.gun_turn = tanks.gun_bearing(view.me, rival.bearing)
        if abs(order.gun_turn) < 5:
            order.fire = 3 if rival.distance < 250 else 1


# It may play 64 matches at once, because all that it remembers is in `memory`.
tanks.bot(tick, Memory, seats=64).run()
