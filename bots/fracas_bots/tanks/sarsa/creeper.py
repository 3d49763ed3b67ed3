"""An unarmed target for learning to aim: it creeps along a line, and rests less in each round."""

from dataclasses import dataclass

from fracas import tanks

SHORTEST_REST = 10


@dataclass
class Memory(tanks.Memory):
    step: float = 5.0
    rest: int = 110  # Ticks between steps in the first round. Each round takes one off.
    speed: float = 8.0
    direction: float = 1.0
    rested: int = 0


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    memory.moves.top_speed = memory.speed
    for event in view.events:
        if event.kind == "hit_wall" or (event.kind == "hit_robot" and event.at_fault):
            memory.direction = -memory.direction
    if tanks.is_idle(memory):
        memory.rested += 1
        if memory.new_round or memory.rested > max(
            memory.rest - memory.round, min(memory.rest, SHORTEST_REST)
        ):
            memory.rested = 0
            tanks.drive(memory, memory.step * memory.direction)


bot = tanks.bot(tick, Memory, compiled=True)
