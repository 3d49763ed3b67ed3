"""Many matches at once, through Gymnasium's vector interface."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from fracas import Bot
from fracas_envs.controls import at_least
from fracas_envs.episodes import Episodes, Outputs, first_seed, outputs_for
from fracas_envs.lineup import RENDER_MODES, Lineup, Settings
from fracas_jit import Records
from fracas_protocol.errors import FracasError, unknown

SHARD = 512  # Matches in a batch: enough to share the cost of a call, and few enough to stay in the cache.


class VectorEnv(gymnasium.vector.VectorEnv[Records, Any, Records]):
    """Environment `i` plays the episodes of a single one that has the seed plus `i`, whatever the threads."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 30, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        threads: int = 1,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        summaries: bool = False,
        number: int | None = None,
        mates: str | Bot | None = None,
        **settings: Any,
    ) -> None:
        self.num_envs, threads = at_least("num_envs", num_envs, 1), at_least("threads", threads, 1)
        try:
            self._mode = AutoresetMode(autoreset_mode)
        except ValueError:
            raise unknown(
                "autoreset mode", str(autoreset_mode), [one.value for one in AutoresetMode]
            ) from None
        lineup = Lineup(game, Settings(**settings), number=number, mates=mates)
        self.metadata = self.metadata | lineup.metadata | {"autoreset_mode": self._mode}
        self.render_mode = lineup.settings.render_mode
        self.single_observation_space = lineup.observation_space
        self.single_action_space = lineup.controls.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._decode, self._size, self._summaries = lineup.controls.decode, lineup.task.size, summaries

        size = min(SHARD, -(-num_envs // threads))
        self._shards = [Episodes(lineup, min(size, num_envs - at), at) for at in range(0, num_envs, size)]
        self._helpers = min(threads, len(self._shards)) - 1
        self._pool = ThreadPoolExecutor(max(self._helpers, 1))
        self._finished: dict[Episodes, list[int]] = {shard: [] for shard in self._shards}
        self._spare = outputs_for(num_envs, self._size)
        self._seeded = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Records, dict[str, Any]]:
        """The option `reset_mask` chooses some of the environments."""
        seeds: Sequence[int | None]
        if seed is None or isinstance(seed, int | np.integer):
            super().reset(seed=None if seed is None else int(seed))
            seeds = [None if seed is None else int(seed) + index for index in range(self.num_envs)]
        else:
            seeds = seed
        mask = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs))
        if len(seeds) != self.num_envs or mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise FracasError(
                f"A list of seeds has {self.num_envs} entries, and a reset_mask as many booleans."
            )
        if not (self._seeded or mask.all()):
            raise ResetNeeded("The first reset must be of every environment.")
        outputs = outputs_for(self.num_envs, self._size)
        for shard in self._shards:
            slots = np.flatnonzero(mask[shard.first : shard.first + len(shard.seeds)]).tolist()
            shard.save_replays(slots)
            for slot in slots:
                own = seeds[shard.first + slot]
                shard.begin(slot, None if self._seeded and own is None else first_seed(own, self.np_random))
            self._finished[shard] = shard.step(None, outputs)
        self._seeded = True
        return outputs.observations, {}

    def step(self, actions: Any) -> tuple[Records, Records, Records, Records, dict[str, Any]]:
        if not self._seeded or (self._mode is AutoresetMode.DISABLED and any(self._finished.values())):
            raise ResetNeeded("Call reset first: some environment has no episode under way.")
        values, outputs = self._decode(actions, self.num_envs), outputs_for(self.num_envs, self._size)
        endings: list[tuple[int, dict[str, Any]]] = []
        self._share(lambda shard: self._step(shard, values, outputs, endings))
        infos: dict[str, Any] = {}
        for index, ending in endings:
            infos = self._add_info(infos, ending, index)
        return *outputs, infos

    def render(self) -> tuple[Any, ...] | None:
        pictures = (shard.picture(slot) for shard in self._shards for slot in range(len(shard.seeds)))
        return tuple(pictures) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        self._seeded = False
        self._pool.shutdown()
        for shard in self._shards:
            shard.save_replays(list(range(len(shard.seeds))))

    def _step(
        self, shard: Episodes, actions: Records, outputs: Outputs, endings: list[tuple[int, dict[str, Any]]]
    ) -> None:
        self._restart(shard)
        finished = self._finished[shard] = shard.step(actions, outputs)
        same_step = self._mode is AutoresetMode.SAME_STEP
        for slot in finished if self._summaries or same_step else ():
            index, info = shard.first + slot, shard.summary(slot) if self._summaries else {}
            last = {"final_obs": outputs.observations[index].copy(), "final_info": info}
            endings.append((index, last if same_step else info))
        if finished and same_step:
            self._restart(shard)
            self._finished[shard] = shard.step(None, self._spare._replace(observations=outputs.observations))

    def _restart(self, shard: Episodes) -> None:
        if finished := self._finished[shard]:
            shard.save_replays(finished)
            for slot in finished:
                shard.begin(slot)

    def _share(self, job: Callable[[Episodes], None]) -> None:
        """Compiled code releases the interpreter's lock, so threads run side by side."""
        shards = iter(self._shards)

        def work() -> None:
            for shard in shards:
                job(shard)

        helping = [self._pool.submit(work) for _ in range(self._helpers)]
        try:
            work()
            for helper in helping:
                helper.result()
        except BaseException:
            self._seeded = False  # Some matches have moved and others have not.
            wait(helping)
            raise
