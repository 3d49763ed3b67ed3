"""Drives clockwise along the walls with its gun pointing inwards."""

from dataclasses import dataclass
from typing import Literal

from fracas import tanks
from fracas_bots.tanks import _contacts
from fracas_bots.tanks._contacts import notice, take


@dataclass
class Memory(_contacts.Memory):
    leg: Literal["square_up", "to_wall", "gun_in", "first_corner", "side", "corner"] = "square_up"
    backing_off: bool = False
    look_again: bool = False


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    notice(view, memory)
    if memory.new_round:
        memory.leg, memory.backing_off, memory.look_again = "square_up", False, False
        tanks.turn(memory, -(view.me.heading % 90))
        return
    if memory.backing_off and memory.moves.distance != 0:
        return
    memory.backing_off = take(memory.bump)
    if memory.backing_off:
        tanks.drive(memory, -100.0 if abs(memory.bump.bearing) < 90 else 100.0)
    elif memory.look_again:
        order.rescan, memory.look_again = True, False
    elif take(memory.scan):
        # Looking again holds it in a corner for as long as a tank is on the wall ahead.
        order.fire, memory.look_again = 2.0, memory.leg in ("gun_in", "first_corner", "side")
    elif tanks.is_idle(memory):
        start_next_leg(memory)


def start_next_leg(memory: Memory) -> None:
    if memory.leg == "to_wall":
        memory.leg = "gun_in"
        tanks.turn_gun(memory, 90.0)
    elif memory.leg == "gun_in" or memory.leg == "side":
        memory.leg = "corner" if memory.leg == "side" else "first_corner"
        tanks.turn(memory, 90.0)
    else:
        memory.leg = "to_wall" if memory.leg == "square_up" else "side"
        tanks.drive(memory, float(max(memory.rules.width, memory.rules.height)))


bot = tanks.bot(tick, Memory, compiled=True)
