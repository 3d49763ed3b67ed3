"""Episodes in a batch. Each is a match of one round, and a step of them all is one compiled call."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fracas.memory import random_state_of
from fracas.packed import PackedPlayer
from fracas_bots.training.loop import Loop, Parts, answer, give_orders, move_on
from fracas_envs.lineup import Lineup
from fracas_games.batch import Batch, bytes_of
from fracas_games.chance import derive, seat_seed
from fracas_games.lockstep import ROUND_OVER
from fracas_jit import Records, address_of, compile_function

UNFINISHED = -1
_NO_ACTIONS = np.zeros((0, 1))
_compiled: dict[object, Callable[..., int]] = {}


class Outputs(NamedTuple):
    """A row for each agent."""

    observations: Records
    rewards: Records
    terminated: Records
    truncated: Records


def outputs_for(rows: int, size: int) -> Outputs:
    return Outputs(
        np.empty((rows, size), np.float32), np.empty(rows), np.empty(rows, bool), np.empty(rows, bool)
    )


class Agents(NamedTuple):
    act: int
    progresses: Records
    numbers: Records  # Their records, as rows of floats that begin with the observation.
    finished: Records  # Room for the rows whose episode is over.
    unanswered: Records  # One number: the views that no side has been shown yet.
    first: int  # Their first row in the actions and outputs.
    ticks_per_step: int
    step_limit: int
    bound: float
    stepwise: bool  # Return after each tick, while its orders are there to be recorded.


def step(parts: Parts, agents: Agents, actions: Records, outputs: Outputs) -> int:
    """Hands in any actions, and plays until every match waits for more. Counts the finished rows."""
    if len(actions) > 0:
        give_orders(parts, 0, agents.act, (actions[agents.first :], agents.ticks_per_step))
    while True:
        told, agents.unanswered[0] = agents.unanswered[0], 0  # Even if a bot then fails.
        if told > 0:
            answer(parts, told)
        moved, agents.unanswered[0], _ = move_on(parts)
        if not moved:
            break
        if agents.stepwise:
            return UNFINISHED
    finished, bound = 0, agents.bound
    for row in range(len(agents.progresses)):
        progress, at = agents.progresses[row], agents.first + row
        numbers, observation = agents.numbers[row], outputs.observations[at]
        for index in range(len(observation)):
            number = numbers[index]  # These comparisons become vector instructions, as `clamp` does not.
            number = bound if number > bound else number
            observation[index] = -bound if number < -bound else number
        over = progress.over and not progress.fresh
        outputs.rewards[at] = 0.0 if progress.fresh else progress.reward
        outputs.terminated[at] = over and not progress.cut_short
        outputs.truncated[at] = (over and progress.cut_short) or progress.steps >= agents.step_limit
        progress.fresh = False
        if over or outputs.truncated[at]:
            agents.finished[finished] = row
            finished += 1
    return finished


def first_seed(seed: int | None, generator: np.random.Generator) -> int:
    return int(generator.integers(2**63)) if seed is None else int(seed) % 2**63


class Episodes:
    """One in each slot. `first` is the first slot's place among all of an environment's."""

    def __init__(self, lineup: Lineup, slots: int, first: int = 0) -> None:
        self.lineup, self.first, self.seeds = lineup, first, [0] * slots
        self.batch = batch = Batch(lineup.game, lineup.rules, len(lineup.names), slots)
        owners, self._agents_each = lineup.owners, len(lineup.agent_seats)
        own = lineup.code.side(slots * self._agents_each)
        records, self.progresses = own.memories, own.bookkeeping
        rivals = [
            PackedPlayer(bot, slots * owners.count(side)).side for side, bot in enumerate(lineup.bots) if side
        ]
        self._loop = Loop(batch, [own, *rivals], owners)
        self._parts = self._loop.parts
        for labels in self._loop.labels:
            batch.open(0, labels)

        # By side, what a new episode overwrites.
        agent_bytes, fresh = bytes_of(records), np.zeros(1, self.progresses.dtype)
        fresh["fresh"] = True
        memory_type, memory_start = records.dtype.fields["memory"]
        memories = agent_bytes[:, memory_start : memory_start + memory_type.itemsize]
        self._observations = records["observation"]
        self._restarts = [
            (memories, records["memory"]["random_state"], bytes_of(self.progresses), bytes_of(fresh)[0])
        ]
        for rival in rivals:
            random_states = rival.memories["random_state"]
            self._restarts.append((bytes_of(rival.memories), random_states, bytes_of(rival.bookkeeping), 0))

        self.studio = None
        if lineup.settings.replays or lineup.settings.render_mode:
            from fracas_envs.studio import Studio  # Loads Pillow.

            self.studio = Studio(lineup, batch)
        self._agents = Agents(
            address_of(lineup.code.act),
            self.progresses,
            agent_bytes.view(np.float64),
            np.zeros(len(records), np.int64),
            np.zeros(1, np.int64),
            first * self._agents_each,
            lineup.ticks_per_step,
            lineup.step_limit,
            float(lineup.task.bound),
            self.studio is not None,
        )
        if lineup.game not in _compiled:
            example = (self._parts, self._agents, _NO_ACTIONS, outputs_for(1, 1))
            _compiled[lineup.game] = compile_function(step, example, subject="the environment")
        self._step = _compiled[lineup.game]

    def begin(self, slot: int, seed: int | None = None) -> None:
        """The next `step` gives its first observations. By default its seed follows from the last one's."""
        if seed is None:
            seed = int.from_bytes(derive(self.seeds[slot], "next episode", 8), "little") >> 1
        self.seeds[slot], labels = seed, self._loop.labels[slot]
        self.batch.restart(slot, seed)
        for seat, (side, opening) in enumerate(zip(self.lineup.owners, self.lineup.openings, strict=True)):
            memories, random_states, bookkeeping, blank = self._restarts[side]
            row, own_seed = labels[seat] - 1, seat_seed(seed, seat)
            bookkeeping[row] = blank
            if opening.template is None:
                memories[row] = opening.made_for(own_seed)
            else:
                memories[row] = opening.template
                random_states[row] += random_state_of(own_seed)
            if side == 0 and self.lineup.task.takes_turns:  # It may have to wait for its first view.
                self._observations[row] = 0.0
        if self.studio:
            self.studio.begin(slot, seed)

    def step(self, actions: Records | None, outputs: Outputs) -> list[int]:
        """Gives those of our rows whose episode is over. Without actions, only new episodes move."""
        count = self._step(self._parts, self._agents, _NO_ACTIONS if actions is None else actions, outputs)
        while self.studio and count == UNFINISHED:
            self.studio.record()
            count = self._step(self._parts, self._agents, _NO_ACTIONS, outputs)
        if not count:
            return []
        finished: list[int] = self._agents.finished[:count].tolist()
        if bonus := self.lineup.task.bonus:
            for row in finished:
                slot, agent = divmod(row, self._agents_each)
                if self.is_over(slot):
                    player = self.lineup.seating[self.lineup.agent_seats[agent]].player
                    outputs.rewards[self._agents.first + row] += bonus(self.batch.scores(slot), player)
        return finished

    def dismiss(self, rows: list[int]) -> None:
        """Show agents that have left the round their last view now, though others play on."""
        views, lists = self.batch.observe(self._parts.place_of_row[0, rows])
        views["final"] = True
        sense, *own = self._loop.sides[0]
        sense(views, tuple(lists), *own)

    def is_over(self, slot: int) -> bool:
        return bool(self.batch.matches["phase"][slot] == ROUND_OVER)

    def summary(self, slot: int) -> dict[str, Any]:
        """The game's own verdict so far, by player."""
        scores = self.batch.scores(slot)
        return {
            "seed": self.seeds[slot],
            "scores": np.array([one.score for one in scores], float),
            "wins": np.array([one.wins for one in scores]),
        }

    def picture(self, slot: int) -> Records | None:
        return self.studio.picture(slot) if self.studio and self.lineup.settings.render_mode else None

    def save_replays(self, slots: list[int]) -> None:
        """Call before these begin again. A replay is a whole match, so agents that stop early forfeit."""
        for slot in slots if self.studio else ():
            assert self.studio
            if not self.studio.is_recording(slot):
                continue
            if not self.progresses["steps"][slot * self._agents_each]:
                self.studio.discard(slot)
                continue
            forfeited = [] if self.is_over(slot) else self.lineup.agent_seats
            if forfeited:
                for seat in forfeited:
                    self.batch.forfeit(slot * len(self.lineup.seating) + seat)
                rows = self._agents.first + len(self.progresses)
                self.step(None, outputs_for(rows, self.lineup.task.size))
            self.studio.save(slot, forfeited)
