"""Learns the chance of a goal for each kick and dive, and plays the mix that is safest against any rival.

This is Littman's minimax-Q (1994). Kicks are independent, so there is no discount and no next state.
"""

from dataclasses import dataclass, field

from fracas import Floats, Ints, floats, ints, shootout
from fracas.learning import Arrays, Learner
from fracas_bots.shootout import grid
from fracas_bots.shootout.courses import course_against
from fracas_bots.shootout.grid import BANDS, DIVES, KICKS
from fracas_bots.shootout.simplex import MatrixGame, solve

SLIP = 0.01  # How often a keeper who sees the kick is taken to dive blindly, which ranks equally safe kicks.


@dataclass
class Brain:
    """One table serves both roles: what the shooter gains, the keeper loses."""

    goals: Ints = ints(BANDS, KICKS, DIVES)
    tries: Ints = ints(BANDS, KICKS, DIVES)


@dataclass
class Policy:
    """Each row is worked out when it is first needed, and holds until `edition` changes."""

    kicks: Floats = floats(BANDS, KICKS)
    dives: Floats = floats(BANDS, KICKS, DIVES)
    kick_editions: Ints = ints(BANDS)
    dive_editions: Ints = ints(BANDS, KICKS)
    edition: int = 1


@dataclass
class Memory(Learner, shootout.Memory):
    kind = "minimax-Q"
    course = course_against("goalkeeper", place=0)

    brain: Brain = field(default_factory=Brain)
    policy: Policy = field(default_factory=Policy)
    game: MatrixGame = field(default_factory=MatrixGame)

    def adopt(self, arrays: Arrays) -> None:
        super().adopt(arrays)
        if ((self.brain.goals < 0) | (self.brain.goals > self.brain.tries)).any():
            raise ValueError("its goals are not between 0 and its tries")


def tick(view: shootout.View, memory: Memory, order: shootout.Order) -> None:
    hear(view, memory)
    band, count, policy = grid.band_of(view.wind), grid.count_choices(view, memory), memory.policy
    if view.phase == "learn":
        choice = grid.any_choice(view, memory)
    elif view.role == "shooter":
        if policy.kick_editions[band] != policy.edition:
            plan_kicks(memory, band)
        choice = grid.weighted_choice(memory, policy.kicks[band], count, 0.0)
    else:
        seen = grid.kick_index(view.seen)
        if policy.dive_editions[band, seen] != policy.edition:
            plan_dives(memory, band, seen)
        choice = grid.weighted_choice(memory, policy.dives[band, seen], count, 0.0)
    grid.carry_out(view, order, choice)


def hear(view: shootout.View, memory: Memory) -> None:
    for event in view.events:
        if memory.learning and event.phase == "learn":
            band, kick, dive = (
                grid.band_of(event.wind),
                grid.kick_index(event.kick),
                grid.dive_index(event.dive),
            )
            memory.brain.tries[band, kick, dive] += 1
            memory.brain.goals[band, kick, dive] += 1 if event.kind == "goal" else 0
            memory.policy.edition += 1


def fill_row(memory: Memory, row: int, band: int, kick: int) -> None:
    """Q is the mean reward, as a learning rate of 1 over the tries gives.

    A dive that was never tried counts as a little better for the keeper than the mean of those that were.
    """
    goals, tries = memory.brain.goals[band, kick], memory.brain.tries[band, kick]
    all_goals = all_tries = 0
    for dive in range(DIVES):
        all_goals, all_tries = all_goals + goals[dive], all_tries + tries[dive]
    untried = all_goals / (all_tries + 1)
    for dive in range(DIVES):
        memory.game.table[row, dive] = goals[dive] / tries[dive] if tries[dive] > 0 else untried


def plan_kicks(memory: Memory, band: int) -> None:
    kicks, table = grid.count_kicks(memory), memory.game.table
    for kick in range(kicks):
        fill_row(memory, kick, band, kick)
        if memory.rules.sight == "exact":
            worst = 1.0
            for dive in range(DIVES):
                worst = min(worst, table[kick, dive])
            for dive in range(DIVES):
                table[kick, dive] = (1 - SLIP) * worst + SLIP * table[kick, dive]
    solve(memory.game, kicks, DIVES)
    for kick in range(kicks):
        memory.policy.kicks[band, kick] = memory.game.row_strategy[kick]
    memory.policy.kick_editions[band] = memory.policy.edition


def plan_dives(memory: Memory, band: int, seen: int) -> None:
    """Against the worst of the kicks that can look like this one."""
    rows = 0
    for kick in range(grid.count_kicks(memory)):
        if can_look_like(memory, kick, seen):
            fill_row(memory, rows, band, kick)
            rows += 1
    solve(memory.game, rows, DIVES)
    for dive in range(DIVES):
        memory.policy.dives[band, seen, dive] = memory.game.column_strategy[dive]
    memory.policy.dive_editions[band, seen] = memory.policy.edition


def can_look_like(memory: Memory, kick: int, seen: int) -> bool:
    if memory.rules.sight == "rough":
        return grid.are_neighbours(kick, seen)
    return kick == seen or memory.rules.sight == "blind"


bot = shootout.bot(tick, Memory, round_end=hear, compiled="always")
