"""The reward-matrix learners of Kumar and Sinha, "RoboCup Soccer Simulation" (2006).

While learning they act at random, and add a reward to the entry of each success. In play, an action's chance
is in proportion to its entry.
"""

from dataclasses import dataclass, field

from fracas import Floats, Ints, floats, ints, shootout
from fracas.learning import Arrays, Learner
from fracas_bots.shootout import grid
from fracas_bots.shootout.grid import BANDS, DIVES, KICKS
from fracas_protocol.errors import FracasError

EARLY_LESSONS, MIDDLE_LESSONS = 1000, 100_000
HUNDREDS = 100


@dataclass
class Brain:
    """The rewards so far. An entry of the paper's matrices is one of these, plus its starting value."""

    kicks: Floats = floats(BANDS, KICKS)
    dives: Floats = floats(BANDS, KICKS, DIVES)  # By the kick as it was seen.
    lessons_as_shooter: int = 0
    lessons_as_keeper: int = 0


@dataclass
class Memory(Learner, shootout.Memory):
    kind = "reward matrices"

    shooter_start: float = 500.0
    keeper_start: float = 10.0
    lessons: int = 2**62  # It learns from no more kicks than this in each role.
    brain: Brain = field(default_factory=Brain)
    kicks_played: int = 0
    goals: Ints = ints(HUNDREDS)  # In each of the first hundreds of kicks played, for plots.

    def check(self) -> None:
        super().check()
        if not (0 < self.shooter_start < 1e12 and 0 < self.keeper_start < 1e12):
            raise FracasError(
                "Bad option: `shooter_start` and `keeper_start` must be above 0, and under 1e12."
            )
        if not 0 <= self.lessons <= 2**62:
            raise FracasError("Bad option: `lessons` must be from 0 to 2^62.")

    def adopt(self, arrays: Arrays) -> None:
        super().adopt(arrays)
        if min(self.brain.kicks.min(), self.brain.dives.min()) < 0:
            raise ValueError("it holds a negative reward")


def tick(view: shootout.View, memory: Memory, order: shootout.Order) -> None:
    hear(view, memory)
    band, count = grid.band_of(view.wind), grid.count_choices(view, memory)
    if view.phase == "learn":
        choice = grid.any_choice(view, memory)
    elif view.role == "shooter":
        choice = grid.weighted_choice(memory, memory.brain.kicks[band], count, memory.shooter_start)
    else:
        entries = memory.brain.dives[band, grid.kick_index(view.seen)]
        choice = grid.weighted_choice(memory, entries, count, memory.keeper_start)
    grid.carry_out(view, order, choice)


def hear(view: shootout.View, memory: Memory) -> None:
    brain = memory.brain
    for event in view.events:
        band = grid.band_of(event.wind)
        if event.phase == "play":
            if event.kind == "goal" and memory.kicks_played < 100 * HUNDREDS:
                memory.goals[memory.kicks_played // 100] += 1
            memory.kicks_played += 1
        elif memory.learning and view.role == "shooter" and brain.lessons_as_shooter < memory.lessons:
            brain.lessons_as_shooter += 1
            if event.kind == "goal":
                brain.kicks[band, grid.kick_index(event.kick)] += reward(brain.lessons_as_shooter)
        elif memory.learning and view.role == "keeper" and brain.lessons_as_keeper < memory.lessons:
            brain.lessons_as_keeper += 1
            if event.kind == "save":
                seen, dive = grid.kick_index(event.seen), grid.dive_index(event.dive)
                brain.dives[band, seen, dive] += reward(brain.lessons_as_keeper)


def reward(lesson: int) -> float:
    return 4.0 if lesson <= EARLY_LESSONS else 2.0 if lesson <= MIDDLE_LESSONS else 1.0
