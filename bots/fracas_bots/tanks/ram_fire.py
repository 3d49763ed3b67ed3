"""Charges at the tank it sees, and fires point-blank, but saves the kill for a ram."""

from dataclasses import dataclass
from typing import Literal

from fracas import sign, tanks
from fracas_bots.tanks import _contacts
from fracas_bots.tanks._contacts import notice, take

# The strongest shot that leaves a tank alive, by the energy that it must be above.
SHOTS = ((16.0, 3.0), (10.0, 2.0), (4.0, 1.0), (2.0, 0.5), (0.4, 0.1))


@dataclass
class Memory(_contacts.Memory):
    chase: Literal["search", "face", "charge"] = "search"
    brawl: Literal["none", "face", "fired", "shove"] = "none"  # It interrupts the chase.
    side: float = 1.0  # Where the other tank was last.
    reach: float = 0.0
    power: float = 0.0


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    notice(view, memory)
    if memory.new_round:
        memory.chase, memory.brawl, memory.side = "search", "none", 1.0
    brawl(memory, order)
    if memory.brawl == "none":
        chase(memory, order)


def brawl(memory: Memory, order: tanks.Order) -> None:
    if memory.brawl == "shove" and memory.moves.distance == 0:
        memory.brawl = "none"
    if memory.brawl == "none":
        if take(memory.bump):
            memory.brawl, memory.power = "face", safe_power(memory.bump.energy)
            turn_towards(memory, memory.bump.bearing)
    elif memory.brawl != "shove" and memory.moves.turn == 0:
        if memory.brawl == "face" and memory.power > 0:
            memory.brawl, order.fire = "fired", memory.power
        else:
            memory.brawl = "shove"
            tanks.drive(memory, 40.0)


def chase(memory: Memory, order: tanks.Order) -> None:
    if memory.chase == "face":
        if memory.moves.turn == 0:
            memory.chase = "charge"
            tanks.drive(memory, memory.reach)
    elif memory.chase == "charge":
        if memory.moves.distance == 0:
            memory.chase, order.rescan = "search", True
    elif take(memory.scan):
        memory.chase, memory.reach = "face", memory.scan.distance + 5
        turn_towards(memory, memory.scan.bearing)
    elif memory.moves.turn == 0:
        tanks.turn(memory, 5 * memory.side)


def turn_towards(memory: Memory, bearing: float) -> None:
    memory.side = sign(bearing)
    tanks.turn(memory, bearing)


def safe_power(energy: float) -> float:
    for least, power in SHOTS:
        if energy > least:
            return power
    return 0.0


bot = tanks.bot(tick, Memory, compiled=True)
