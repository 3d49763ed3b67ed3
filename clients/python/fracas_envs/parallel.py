"""Several learners in one match, through PettingZoo's parallel interface."""

from typing import Any

import numpy as np
import pettingzoo
from gymnasium import Space
from gymnasium.error import ResetNeeded

from fracas_envs.controls import at_least
from fracas_envs.episodes import Episodes, first_seed, outputs_for
from fracas_envs.lineup import Lineup, Settings
from fracas_games.game import find_game
from fracas_jit import Records
from fracas_protocol.errors import FracasError

Infos = dict[str, dict[str, Any]]


class ParallelEnv(pettingzoo.ParallelEnv[str, Records, Any]):  # type: ignore[misc]
    """Every seat of `learners` players is an agent. By default that is all who are not `rivals`."""

    def __init__(self, game: str, learners: int | None = None, **settings: Any) -> None:
        chosen = Settings(**settings)
        if learners is None:
            learners = 1 if chosen.rivals else find_game(game).min_players
        self._lineup = lineup = Lineup(game, chosen, at_least("learners", learners, 1), whole_teams=True)
        self.metadata = {"name": f"fracas_{lineup.game.name}_v0", **lineup.metadata}
        self.render_mode = chosen.render_mode
        seats = [lineup.seating[seat] for seat in lineup.agent_seats]
        self.possible_agents = [
            f"player_{seat.player}" + ("" if seat.number is None else f"_{seat.number}") for seat in seats
        ]
        self.agents: list[str] = []
        self._rows = {agent: row for row, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {agent: lineup.controls.observation_space() for agent in self._rows}
        self.action_spaces = {agent: lineup.controls.action_space() for agent in self._rows}
        self._episodes, self._seeded = Episodes(lineup, 1), False
        self._waiting, self._over = self._episodes.progresses["waiting"], self._episodes.progresses["over"]

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Records], Infos]:
        episodes, outputs = self._episodes, outputs_for(len(self._rows), self._lineup.task.size)
        episodes.save_replays([0])
        episodes.begin(
            0, None if self._seeded and seed is None else first_seed(seed, np.random.default_rng())
        )
        episodes.step(None, outputs)
        self.agents, self._seeded = list(self.possible_agents), True
        return self._by_agent(outputs.observations), self._infos()

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Records], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            raise ResetNeeded("Call reset first: no episode is under way.")
        episodes, task = self._episodes, self._lineup.task
        values = np.zeros((len(self._rows), len(task.levels)))
        for row in np.flatnonzero(self._waiting).tolist():
            if (agent := self.possible_agents[row]) not in actions:
                raise FracasError(f"There is no action for {agent}, which must act.")
            values[row] = self._lineup.controls.decode(actions[agent])
        outputs = outputs_for(len(self._rows), task.size)
        episodes.step(values, outputs)
        if not task.takes_turns and (gone := np.flatnonzero(~(self._waiting | self._over)).tolist()):
            episodes.dismiss(gone)
            episodes.step(None, outputs)

        observations, infos = self._by_agent(outputs.observations), self._infos()
        rewards, terminated, truncated = (self._by_agent(array.tolist()) for array in outputs[1:])
        for agent in self.agents:
            if terminated[agent] or truncated[agent]:
                infos[agent] |= episodes.summary(0)
        self.agents = [agent for agent in self.agents if not (terminated[agent] or truncated[agent])]
        if episodes.is_over(0):
            episodes.save_replays([0])
        return observations, rewards, terminated, truncated, infos

    def render(self) -> Any:
        return self._episodes.picture(0)

    def close(self) -> None:
        self.agents = []
        self._episodes.save_replays([0])

    def _by_agent(self, rows: Any) -> dict[str, Any]:
        return {agent: rows[self._rows[agent]] for agent in self.agents}

    def _infos(self) -> Infos:
        return {agent: {"must_act": asked} for agent, asked in self._by_agent(self._waiting.tolist()).items()}
