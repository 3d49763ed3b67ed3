"""Stands still, sweeps its gun and fires at what it sees; sidesteps when it is hit."""

from dataclasses import dataclass
from typing import Literal

from fracas import tanks
from fracas_bots.tanks import _contacts
from fracas_bots.tanks._contacts import notice, take


@dataclass
class Memory(_contacts.Memory):
    phase: Literal["sweep", "fired", "turn_aside", "sidestep"] = "sweep"
    step: float = 50.0
    rammed: bool = False


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    notice(view, memory)
    moves = memory.moves
    if memory.new_round:
        memory.phase, memory.step, memory.rammed = "sweep", 50.0, False
    if memory.rammed:
        if moves.gun_turn == 0:
            order.fire, memory.rammed = 3.0, False
    elif take(memory.bump):
        memory.rammed = True
        tanks.turn_gun(memory, tanks.gun_bearing(view.me, memory.bump.bearing))
    elif memory.phase == "turn_aside":
        if moves.turn == 0:
            tanks.drive(memory, memory.step)
            memory.phase, memory.step = "sidestep", -memory.step
    elif memory.phase == "sidestep":
        if moves.distance == 0:
            order.rescan, memory.phase = True, "sweep"
    elif take(memory.shot):
        memory.phase = "turn_aside"
        tanks.turn(memory, tanks.relative(memory.shot.bearing - 90))
    elif memory.phase == "fired":
        order.rescan, memory.phase = True, "sweep"
    elif take(memory.scan):
        memory.phase = "fired"
        order.fire = 3.0 if memory.scan.distance < 50 and view.me.energy > 50 else 1.0
    else:
        tanks.turn_gun(memory, 5.0)


bot = tanks.bot(tick, Memory, compiled=True)
