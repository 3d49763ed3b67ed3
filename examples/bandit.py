"""The smallest learner: it finds out which power of shot ends a round soonest. See docs/learning.md."""

from dataclasses import dataclass, field

from fracas import Floats, floats, random, tanks
from fracas.learning import Learner


@dataclass
class Brain:
    rounds: Floats = floats(3)  # For each power.
    turns: Floats = floats(3)


@dataclass
class Memory(Learner, tanks.Memory):
    kind = "bandit"
    brain: Brain = field(default_factory=Brain)
    curiosity: float = 0.1
    choice: int = 0


def tick(view, memory, order):
    if memory.new_round:
        memory.choice = int((memory.brain.turns / (memory.brain.rounds + 0.01)).argmin())
        if memory.learning and random(memory) < memory.curiosity:
            memory.choice = int(3 * random(memory))
    order.gun_turn = 10
    for rival in view.scans:
        order.gun_turn, order.fire = tanks.gun_bearing(view.me, rival.bearing), 1 + memory.choice
        order.rescan = True


def round_end(view, memory):
    if memory.learning:
        memory.brain.rounds[memory.choice] += 1
        memory.brain.turns[memory.choice] += view.turn


tanks.bot(tick, Memory, round_end=round_end).run()
