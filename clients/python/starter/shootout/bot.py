"""{{name}} repeats the kicks that have scored most often, and in goal dives where it sees the ball go."""

from collections import Counter
from dataclasses import dataclass, field

import fracas
from fracas import shootout

AIMS = [(direction, height) for direction in range(-2, 3) for height in range(3)]


@dataclass
class Memory(shootout.Memory):
    """New for each match, and kept across its rounds."""

    goals: Counter[tuple[int, int]] = field(default_factory=Counter)


def tick(view: shootout.View, memory: Memory, order: shootout.Order) -> None:
    if view.role == "keeper":
        order.angle, order.height = view.seen.direction, view.seen.height
        return
    for event in view.events:
        if event.kind == "goal":
            memory.goals[event.kick.direction, event.kick.height] += 1
    best = [aim for aim, _ in memory.goals.most_common(5)]
    aims = best if view.phase == "play" and best else AIMS
    order.direction, order.height = aims[int(fracas.random(memory) * len(aims))]


# It may play 64 matches at once, because all that it remembers is in `memory`.
shootout.bot(tick, Memory, seats=64).run()
