"""A tank trained by Stable-Baselines3's PPO. Only training needs `pip install stable-baselines3`.

    python examples/ppo_tank.py train
    fracas match tanks examples/ppo_tank.py spinbot

The network is kept beside this file, or in the one that PPO_TANK names.
"""

import os
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np

import fracas_envs

NETWORK = Path(os.environ.get("PPO_TANK") or Path(__file__).with_suffix(".npz"))
RIVALS, MATCHES_EACH = ("crazy", "spinbot"), 128
TICKS_PER_STEP = 4
STEPS, MOST_SECONDS = 2_000_000, 540


def train() -> None:
    import torch
    from stable_baselines3 import PPO
    from stable_baselines3.common.vec_env import VecEnv, VecMonitor

    class Batches(VecEnv):
        """One native batch for each rival, behind Stable-Baselines3's own vector interface."""

        def __init__(self):
            settings = {
                "num_envs": MATCHES_EACH,
                "ticks_per_step": TICKS_PER_STEP,
                "autoreset_mode": "SameStep",
            }
            self.batches = [
                gymnasium.make_vec("Fracas/Tanks-v0", rivals=rival, **settings) for rival in RIVALS
            ]
            spaces = self.batches[0].single_observation_space, self.batches[0].single_action_space
            super().__init__(len(RIVALS) * MATCHES_EACH, *spaces)

        def reset(self):
            seeds = self._seeds[::MATCHES_EACH]
            return np.concatenate(
                [one.reset(seed=seed)[0] for one, seed in zip(self.batches, seeds, strict=True)]
            )

        def step_async(self, actions):
            self.actions = np.split(actions, len(RIVALS))

        def step_wait(self):
            steps, infos = [], [{} for _ in range(self.num_envs)]
            for index, batch in enumerate(self.batches):
                observations, rewards, terminated, truncated, info = batch.step(self.actions[index])
                steps.append((observations, rewards, terminated | truncated))
                for env in np.flatnonzero(terminated | truncated):
                    infos[index * MATCHES_EACH + env] = {
                        "terminal_observation": info["final_obs"][env],
                        "TimeLimit.truncated": truncated[env] and not terminated[env],
                    }
            return *map(np.concatenate, zip(*steps, strict=True)), infos

        def close(self):
            for batch in self.batches:
                batch.close()

        def get_attr(self, attr_name, indices=None):
            return [getattr(self.batches[0], attr_name)] * self.num_envs

        def env_is_wrapped(self, wrapper_class, indices=None):
            return [False] * self.num_envs

        set_attr = env_method = None  # PPO calls neither.

    torch.set_num_threads(1)  # A network this small gains nothing from more.
    model = PPO(
        "MlpPolicy",
        VecMonitor(Batches()),
        learning_rate=lambda left: 1.5e-3 * left,
        n_steps=64,
        batch_size=1024,
        n_epochs=4,
        gamma=0.98,
        policy_kwargs={"log_std_init": -0.5},
        seed=1,
        device="cpu",
        verbose=1,
    )
    deadline = time.monotonic() + MOST_SECONDS
    model.learn(STEPS, callback=lambda *_: time.monotonic() < deadline, log_interval=20)
    layers = [*model.policy.mlp_extractor.policy_net[::2], model.policy.action_net]
    with NETWORK.open("wb") as file:
        np.savez(file, *[array.detach().numpy() for layer in layers for array in (layer.weight, layer.bias)])
    print(f"Saved {NETWORK}.")


def play() -> None:
    """`model.predict` would do as the policy, but a bot that needs only NumPy starts and answers sooner."""
    if not NETWORK.exists():
        sys.exit(f"There is no {NETWORK}. Run this first: python {sys.argv[0]} train")
    first, first_bias, second, second_bias, last, last_bias = np.load(NETWORK).values()

    def policy(observation):
        return last @ np.tanh(second @ np.tanh(first @ observation + first_bias) + second_bias) + last_bias

    fracas_envs.policy_bot("tanks", policy, ticks_per_step=TICKS_PER_STEP).run()


if __name__ == "__main__":
    train() if sys.argv[1:] == ["train"] else play()
