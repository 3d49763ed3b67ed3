"""Another package's game gets an environment without writing one."""

import numpy as np

import toy_game
from fracas_envs import ParallelEnv, find_task, policy_bot
from fracas_protocol.messages import Start, Tick


def test_a_task_is_derived_from_the_declaration(tmp_path, monkeypatch):
    toy_game.install(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    env = ParallelEnv("echo")
    assert env.agents == []
    assert env.possible_agents == ["player_0_1", "player_1_1", "player_0_2", "player_1_2"]

    env.reset(seed=1)
    raising, passing = [1, -1, 0.5, 1], [-1, 1, 0, -1]
    actions = {agent: raising if agent.startswith("player_0") else passing for agent in env.agents}
    seen = env.step(actions)[0]["player_1_1"]
    # The turn; the last move as `pass` and `raise`, and `loud`; how many totals, and four of them.
    assert seen.tolist() == [1, 0, 1, 1, 2, 0.5, 0, 0, 0]
    while env.agents:
        rewards = env.step(actions)[1]
    assert list(rewards.values()) == [3, -3, 3, -3]

    def policy(observation):
        assert np.array_equal(observation, seen)
        return raising

    order = toy_game.Order("raise", "left", 0.5, loud=True)
    player = policy_bot("echo", policy, task=find_task("echo")).player(1, packed=False)
    player.start(Start(1, "m", "echo", 1, ["a", "b"], 1, 0, 0, {}))
    assert player.answer([Tick(1, 1, 0, toy_game.View(1, order, [0.5, 0.0]))])[0].order == order
