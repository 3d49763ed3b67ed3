"""One learner in one match at a time, through Gymnasium's interface."""

from typing import Any

import gymnasium
from gymnasium.error import ResetNeeded

from fracas import Bot
from fracas_envs.episodes import Episodes, first_seed, outputs_for
from fracas_envs.lineup import RENDER_MODES, Lineup, Settings
from fracas_jit import Records


class Env(gymnasium.Env[Records, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 30}

    def __init__(
        self, game: str, number: int | None = None, mates: str | Bot | None = None, **settings: Any
    ) -> None:
        lineup = Lineup(game, Settings(**settings), number=number, mates=mates)
        self.metadata = self.metadata | lineup.metadata
        self.render_mode = lineup.settings.render_mode
        self.observation_space, self.action_space = lineup.observation_space, lineup.controls.action_space()
        self._decode, self._episodes = lineup.controls.decode, Episodes(lineup, 1)
        self._outputs = outputs_for(1, lineup.task.size)
        self._observation = self._outputs.observations[0]
        self._seeded = self._playing = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Records, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.save_replays([0])
        self._episodes.begin(0, None if self._seeded and seed is None else first_seed(seed, self.np_random))
        self._episodes.step(None, self._outputs)
        self._seeded = self._playing = True
        return self._observation.copy(), {}

    def step(self, action: Any) -> tuple[Records, float, bool, bool, dict[str, Any]]:
        if not self._playing:
            raise ResetNeeded("Call reset first: no episode is under way.")
        outputs = self._outputs
        if not self._episodes.step(self._decode(action)[None], outputs):
            return self._observation.copy(), outputs.rewards.item(), False, False, {}
        self._playing = False
        if self._episodes.is_over(0):
            self._episodes.save_replays([0])
        ending = outputs.terminated.item(), outputs.truncated.item(), self._episodes.summary(0)
        return self._observation.copy(), outputs.rewards.item(), *ending

    def render(self) -> Any:
        return self._episodes.picture(0)

    def close(self) -> None:
        self._playing = False
        self._episodes.save_replays([0])
