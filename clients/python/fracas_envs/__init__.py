"""Every installed game as Gymnasium and PettingZoo environments. `docs/environments.md` is the guide."""

import gymnasium

from fracas_envs.deployed import policy_bot
from fracas_envs.parallel import ParallelEnv
from fracas_envs.task import Task, find_task
from fracas_protocol.declaration import registered

__all__ = ["ParallelEnv", "Task", "find_task", "policy_bot"]

for _game in registered("fracas.games"):
    gymnasium.register(
        f"Fracas/{_game.title()}-v0",
        entry_point="fracas_envs.single:Env",
        vector_entry_point="fracas_envs.vector:VectorEnv",
        kwargs={"game": _game},
    )
