"""Drives in circles, and fires hard at whatever passes in front."""

from dataclasses import dataclass
from typing import Literal

from fracas import tanks
from fracas_bots.tanks import _contacts
from fracas_bots.tanks._contacts import notice, take

FAR = 10000.0


@dataclass
class Memory(_contacts.Memory):
    phase: Literal["circle", "stuck", "veer"] = "circle"


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    notice(view, memory)
    if memory.new_round:
        memory.phase, memory.moves.top_speed = "circle", 5.0
    if memory.phase == "veer" and memory.moves.turn == 0:
        memory.phase = "circle"
    if memory.phase == "circle" and take(memory.bump):
        if memory.bump.at_fault:
            memory.phase = "stuck"
        if abs(memory.bump.bearing) < 10:
            order.fire = 3.0
            return
    if memory.phase == "stuck":
        memory.phase = "veer"
        tanks.turn(memory, 10.0)
    elif memory.phase == "circle":
        if take(memory.scan):
            order.fire = 3.0
        elif memory.moves.distance == 0:
            tanks.turn(memory, FAR)
            tanks.drive(memory, FAR)


bot = tanks.bot(tick, Memory, compiled=True)
