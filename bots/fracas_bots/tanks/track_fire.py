"""Stands still, keeps its gun on the tank it sees, and fires harder the better its aim."""

from dataclasses import dataclass

from fracas import tanks
from fracas_bots.tanks import _contacts
from fracas_bots.tanks._contacts import notice, take


@dataclass
class Memory(_contacts.Memory):
    aiming: bool = False
    error: float = 0.0  # How far off the gun was when it began to aim.
    look_again: bool = False


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    notice(view, memory)
    if memory.new_round:
        memory.aiming = memory.look_again = False
    if memory.aiming:
        if memory.moves.gun_turn != 0:
            return
        memory.aiming = False
        if abs(memory.error) <= 3 and view.me.gun_heat == 0:
            order.fire = max(min(3 - abs(memory.error), view.me.energy - 0.1), 0.1)
            return
    if memory.look_again:
        order.rescan, memory.look_again = True, False
    elif take(memory.scan):
        memory.aiming, memory.error = True, tanks.gun_bearing(view.me, memory.scan.bearing)
        memory.look_again = memory.error == 0  # A radar that does not move sees nothing.
        tanks.turn_gun(memory, memory.error)
    else:
        tanks.turn_gun(memory, 10.0)


bot = tanks.bot(tick, Memory, compiled=True)
