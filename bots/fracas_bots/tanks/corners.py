"""Sits in a corner and sweeps the field with its gun; tries another corner after a bad round."""

from dataclasses import dataclass
from typing import Literal

from fracas import tanks
from fracas_bots.tanks import _contacts
from fracas_bots.tanks._contacts import notice, take

FAR = 5000.0
SWEEP_STEPS = 30


@dataclass
class Memory(_contacts.Memory):
    wall: float = 0.0  # The heading of the wall that it follows, leftwards, into its corner.
    others: int = 0
    legs: int = 0  # Begun in this round: five to get into place, then the gun's steps.
    phase: Literal["go", "stopped", "fired", "looked"] = "go"
    range: float = 0.0
    paused: bool = True
    saved_distance: float = 0.0
    saved_turn: float = 0.0
    saved_gun_turn: float = 0.0


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    notice(view, memory)
    memory.others = view.others
    if memory.new_round:
        # Like the original it starts paused, so its first stop brings back moves from the last round.
        memory.legs, memory.phase, memory.paused = 0, "go", True
    if memory.phase == "stopped":
        memory.phase, order.fire = "fired", power(view.me, memory.range)
    elif memory.phase == "fired":
        memory.phase, order.rescan = "looked", True
    elif take(memory.scan):
        memory.range = memory.scan.distance
        if memory.legs > 1:
            pause(memory)
        else:
            order.fire = power(view.me, memory.range)
    elif memory.phase == "looked":
        resume(memory)
    elif leg_is_done(memory):
        start_next_leg(view.me, memory)


def power(me: tanks.Me, distance: float) -> float:
    if distance > 200 or me.energy < 15:
        return 1.0
    return 2.0 if distance > 50 else 3.0


def pause(memory: Memory) -> None:
    moves = memory.moves
    if not memory.paused:
        memory.saved_distance, memory.saved_turn = moves.distance, moves.turn
        memory.saved_gun_turn = moves.gun_turn
    memory.phase, memory.paused = "stopped", True
    tanks.stop(memory)


def resume(memory: Memory) -> None:
    memory.phase, memory.paused = "go", False
    tanks.drive(memory, memory.saved_distance)
    tanks.turn(memory, memory.saved_turn)
    tanks.turn_gun(memory, memory.saved_gun_turn)


def leg_is_done(memory: Memory) -> bool:
    if memory.legs in (2, 4):
        return memory.moves.distance == 0
    return memory.moves.turn == 0 if memory.legs in (1, 3) else memory.moves.gun_turn == 0


def start_next_leg(me: tanks.Me, memory: Memory) -> None:
    memory.legs += 1
    if memory.legs == 1:
        tanks.face(memory, me, memory.wall)
    elif memory.legs in (2, 4):
        tanks.drive(memory, FAR)
    elif memory.legs == 3:
        tanks.turn(memory, -90.0)
    elif memory.legs == 5:
        tanks.turn_gun(memory, -90.0)
    else:
        tanks.turn_gun(memory, -3.0 if (memory.legs - 6) // SWEEP_STEPS % 2 == 0 else 3.0)


def round_end(view: tanks.View, memory: Memory) -> None:
    for event in view.events:
        if event.kind == "death" and memory.others > (memory.player_count - 1) / 4:
            memory.wall = tanks.absolute(memory.wall + 90)


bot = tanks.bot(tick, Memory, round_end=round_end, compiled=True)
