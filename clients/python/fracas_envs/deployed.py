"""A trained policy as an ordinary bot, with the task's own code for observations and actions."""

import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np

from fracas import Bot, Memory
from fracas_envs.controls import Controls, at_least
from fracas_envs.lineup import bot_named, member_of
from fracas_envs.task import Task, find_task
from fracas_games.game import find_game
from fracas_jit import Records
from fracas_protocol.messages import Start


class _Seat(Memory):
    def begin(self, start: Start) -> None:
        super().begin(start)
        self.mate: Bot | None = None  # Who plays this seat, if not the policy.
        self.inner = Memory()  # The task's, or else the mate's.
        self.action: list[float] = []
        self.held, self.between_rounds = 0, True


@dataclasses.dataclass
class _Pilot:
    game: str
    policy: Callable[[Records], Any]
    task: Task
    controls: Controls
    ticks_per_step: int
    mates: Bot | None
    number: int | None

    def tick(self, view: Any, seat: _Seat, order: Any) -> None:
        if seat.between_rounds:
            self._begin_round(seat)
        if seat.mate:
            seat.inner.round = seat.round
            for stage in seat.mate.stages:
                stage(view, seat.inner, order)
            return
        task = self.task
        task.track(view, seat.inner)
        task.reward(view, seat.inner)  # It may keep something in the memory.
        if seat.held == 0:
            observation = np.zeros(task.size)
            task.observe(view, seat.inner, observation)
            chosen = self.policy(observation.clip(-task.bound, task.bound).astype(np.float32))
            seat.action, seat.held = self.controls.decode(chosen).clip(-1, 1).tolist(), self.ticks_per_step
        seat.held -= 1
        task.act(seat.action, seat.inner, order)

    def round_end(self, view: Any, seat: _Seat) -> None:
        seat.between_rounds = seat.mate is None
        if seat.mate and seat.mate.round_end:
            seat.mate.round_end(view, seat.inner)

    def _begin_round(self, seat: _Seat) -> None:
        """To the policy each round is an episode, so it starts with a new memory."""
        seat.mate = None if self._is_ours(seat.start) else self.mates
        seat.inner = (seat.mate or Bot(self.game, (), self.task.memory)).memory_for(seat.start)
        seat.held, seat.between_rounds = 0, False

    def _is_ours(self, start: Start) -> bool:
        if self.mates is None:
            return True
        game = find_game(self.game)
        seating = game.seating(game.make_rules(start.rules), len(start.players))
        return (
            start.number == member_of([one for one in seating if one.player == start.you], self.number).number
        )


def policy_bot(
    game: str,
    policy: Callable[[Records], Any],
    *,
    task: Task | None = None,
    actions: str = "continuous",
    ticks_per_step: int = 1,
    mates: str | Bot | None = None,
    number: int | None = None,
    seats: int | None = None,
) -> Bot:
    """`policy` takes one observation and gives one action. Give the settings that it was trained with.

    In a team it plays every member, unless `mates` or `number` is given. `seats` is that of `fracas.Bot`.
    """
    found, task = find_game(game), task or find_task(game)
    controls = Controls(task, actions)
    others = None if mates is None and number is None else bot_named(mates, found.name, task)[1]
    ticks = at_least("ticks_per_step", ticks_per_step, 1)
    pilot = _Pilot(found.name, policy, task, controls, ticks, others, number)
    return Bot(found.declaration, pilot.tick, _Seat, pilot.round_end, seats=seats or found.usual_team_size)
