"""Zigzags at full speed, reverses off whatever it hits, and fires weakly at what it passes."""

from dataclasses import dataclass

from fracas import tanks

FAR = 40000.0
TURNS = (90.0, -180.0, 180.0)


@dataclass
class Memory(tanks.Memory):
    leg: int = 0
    direction: float = 1.0


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    if memory.new_round:
        memory.leg = 0
    for event in view.events:
        if event.kind == "hit_wall" or (event.kind == "hit_robot" and event.at_fault):
            memory.direction = -memory.direction
            tanks.drive(memory, FAR * memory.direction)
    if len(view.scans) > 0:
        order.fire = 1.0  # The next leg waits until nothing is in sight.
    elif memory.moves.turn == 0:
        if memory.leg == 0:
            memory.direction = 1.0
            tanks.drive(memory, FAR)
        tanks.turn(memory, TURNS[memory.leg])
        memory.leg = (memory.leg + 1) % len(TURNS)


bot = tanks.bot(tick, Memory, compiled=True)
