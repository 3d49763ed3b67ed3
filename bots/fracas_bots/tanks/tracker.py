"""Picks one tank, closes to 140 units and fires hard from there."""

from dataclasses import dataclass
from typing import Literal

from fracas import tanks
from fracas_bots.tanks import _contacts
from fracas_bots.tanks._contacts import notice, take

NOBODY = -1


@dataclass
class Memory(_contacts.Memory):
    hunt: Literal["search", "aim", "face", "approach", "fired", "make_room"] = "search"
    escape: Literal["none", "aim", "fired", "reverse"] = "none"  # It interrupts the hunt.
    target: int = NOBODY
    bearing: float = 0.0  # Of the target, when last seen.
    distance: float = 0.0
    sweep: float = 10.0
    misses: int = 0  # Sweeps since the target was last seen.


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    if memory.new_round:
        memory.hunt, memory.escape, memory.target = "search", "none", NOBODY
        memory.sweep, memory.misses = 10.0, -1  # The first sweep follows no miss.
        memory.moves.steady_gun = True
    notice(view, memory, memory.target)
    escape(view.me, memory, order)
    if memory.escape == "none" and tanks.is_idle(memory):
        attack(memory, order)
    if memory.escape == "none" and memory.hunt == "search" and not order.rescan:
        search(view.me, memory)


def escape(me: tanks.Me, memory: Memory, order: tanks.Order) -> None:
    """Shoot a tank that touches this one, and back away."""
    if memory.escape == "reverse" and memory.moves.distance == 0:
        memory.escape = "none"
    if memory.escape == "none" and take(memory.bump):
        memory.escape, memory.target = "aim", memory.bump.player
        aim(me, memory, memory.bump.bearing)
    elif memory.escape == "aim" and memory.moves.gun_turn == 0:
        memory.escape, order.fire = "fired", 3.0
    elif memory.escape == "fired":
        memory.escape = "reverse"
        tanks.drive(memory, -50.0)


def attack(memory: Memory, order: tanks.Order) -> None:
    """Take the next step against the target, now that the last one is done."""
    if memory.hunt == "aim" and memory.distance > 150:
        memory.hunt = "face"
        tanks.turn(memory, memory.bearing)
    elif memory.hunt == "face":
        memory.hunt = "approach"
        tanks.drive(memory, memory.distance - 140)
    elif memory.hunt == "aim":
        memory.hunt, order.fire = "fired", 3.0
    elif memory.hunt == "fired" and memory.distance < 100:
        memory.hunt = "make_room"
        tanks.drive(memory, -40.0 if -90 < memory.bearing <= 90 else 40.0)
    else:
        memory.hunt, order.rescan = "search", memory.hunt in ("fired", "make_room")


def search(me: tanks.Me, memory: Memory) -> None:
    if take(memory.scan):
        memory.hunt, memory.target, memory.misses = "aim", memory.scan.player, 0
        memory.bearing, memory.distance = memory.scan.bearing, memory.scan.distance
        aim(me, memory, memory.bearing)
    elif memory.moves.gun_turn == 0:
        # It repeats its last turn, then tries a little to the left, then goes round to the right.
        memory.misses += 1
        if memory.misses > 2:
            memory.sweep = 10.0 if memory.misses > 5 else -10.0
        if memory.misses > 11:
            memory.target = NOBODY
        tanks.turn_gun(memory, memory.sweep)


def aim(me: tanks.Me, memory: Memory, bearing: float) -> None:
    memory.sweep = tanks.radar_bearing(me, bearing)
    tanks.turn_gun(memory, memory.sweep)


bot = tanks.bot(tick, Memory, compiled=True)
