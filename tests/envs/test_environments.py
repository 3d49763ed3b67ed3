"""The environments as a researcher uses them, in every game."""

import dataclasses
import itertools
import warnings
from dataclasses import dataclass

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test

import fracas
from fracas import soccer, tanks
from fracas_bots.training.contest import Contest
from fracas_bots.training.course import builtin
from fracas_envs import ParallelEnv, find_task, policy_bot
from fracas_envs.controls import STYLES
from fracas_envs.tanks import DIRECT
from fracas_games.chance import seat_seed
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Start
from fracas_server.replays.replay import open_replay
from fracas_server.replays.rerun import Rerun, verify
from support import fracas_json


@dataclass
class Chasing(soccer.Memory):
    power: float = 0.0

    def begin(self, start):
        super().begin(start)
        self.power = 60.0 + start.seed % 40  # So no two episodes may share a memory.


def chase(view, memory, order):
    soccer.run_to(view.me, order, view.ball.x, view.ball.y, memory.power)


CHASER = soccer.keepaway_bot(chase, Chasing, compiled=True)
SHORT = {
    "tanks": {"rules": {"inactivity_ticks": 0}},
    "rtb": {"rules": {"timeout": 10}},
    "shootout": {"rules": {"learn_kicks": 10, "play_kicks": 10, "wind": 5}, "player": 1},
    "soccer": {"rules": {"team_size": 2, "half_cycles": 30}, "rivals": "idle", "mates": "idle"},
    "keepaway": {"rules": {"episode_cycles": 60}, "rivals": CHASER, "mates": CHASER},
}
every_game = pytest.mark.parametrize("game", SHORT)


def make(game, **settings):
    return gymnasium.make(f"fracas_envs:Fracas/{game.title()}-v0", **SHORT[game] | settings).unwrapped


def make_vec(game, count, **settings):
    return gymnasium.make_vec(f"fracas_envs:Fracas/{game.title()}-v0", count, **SHORT[game] | settings)


def policy_for(env):
    """Any change in an observation changes its continuous actions."""
    space = env.action_space
    weights = np.random.default_rng(0).normal(size=(*space.shape, *env.observation_space.shape))
    if isinstance(space, gymnasium.spaces.Box):
        return lambda observation: 1.2 * np.sin(weights @ observation)
    counts = space.nvec if space.shape else space.n
    return lambda observation: (abs(weights @ observation) * 99).astype(int) % counts


def play(env, seed=None):
    """The rewards of an episode, and what its last step gave."""
    policy, rewards, (observation, _) = policy_for(env), [], env.reset(seed=seed)
    while True:
        observation, reward, terminated, truncated, info = env.step(policy(observation))
        assert observation in env.observation_space
        rewards.append(reward)
        if terminated or truncated:
            return rewards, terminated, truncated, info


def orders_in(path):
    replay = open_replay(path)
    return replay.seat_columns(replay.rows(0, len(replay)))[1]


@every_game
@pytest.mark.parametrize("actions", STYLES)
def test_gymnasium_finds_no_fault(game, actions):
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        check_env(make(game, actions=actions), skip_render_check=actions != "continuous")


@every_game
def test_pettingzoo_finds_no_fault_and_a_seed_repeats(game):
    env = ParallelEnv(game, 3 if game in ("tanks", "rtb") else 2, rules=SHORT[game]["rules"])
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        parallel_api_test(env, 5000)
    policy = policy_for(make(game))

    def episode(seed):
        seen = [env.reset(seed=seed)[0]]
        while env.agents:
            seen.append(env.step({agent: policy(seen[-1][agent]) for agent in env.agents})[0])
        return np.concatenate([list(step.values()) for step in seen]).tolist()

    assert episode(1) == episode(1) != episode(2)


def test_a_tank_that_dies_leaves_at_once_and_the_rest_play_on():
    env = ParallelEnv("tanks", 3, rules={"inactivity_ticks": 0})
    env.reset(seed=3)
    ends, steps = {}, 0
    while env.agents:
        wasteful = {
            agent: [1.0, 0.0, 0.0, 0.0] if agent == "player_1" else np.zeros(4) for agent in env.agents
        }
        _, rewards, terminated, _, _ = env.step(wasteful)
        steps += 1
        ends |= {agent: (steps, rewards[agent]) for agent, ended in terminated.items() if ended}
    assert ends["player_1"][0] < ends["player_0"][0] == steps
    assert ends["player_1"][1] <= -1


def test_in_turns_only_the_mover_acts_and_both_are_paid():
    env = ParallelEnv("shootout", rules={"learn_kicks": 0, "play_kicks": 2})
    infos, movers, paid = env.reset(seed=1)[1], [], dict.fromkeys(env.possible_agents, 0.0)
    with pytest.raises(FracasError, match="no action for player_0"):
        env.step({})
    while env.agents:
        movers += [agent for agent in env.agents if infos[agent]["must_act"]]
        _, rewards, _, _, infos = env.step({movers[-1]: [1 / 3, -1, 0]})
        paid = {agent: paid[agent] + rewards[agent] for agent in paid}
    assert movers == ["player_0", "player_1"] * 2
    assert paid == {"player_0": -2, "player_1": 2}
    assert infos["player_0"]["scores"].tolist() == [0, 2]


@pytest.mark.parametrize("game", ["tanks", "keepaway", "shootout"])
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_the_native_batch_equals_gymnasiums_own_and_leaves_its_arrays_alone(game, mode):
    limit = {"max_episode_steps": 200 if game == "tanks" else 19, "ticks_per_step": 3}
    ours = make_vec(game, 5, threads=2, autoreset_mode=mode, summaries=True, **limit)
    theirs = make_vec(game, 5, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **limit)
    assert type(ours).__module__ == "fracas_envs.vector"
    ours.action_space.seed(1)
    kept = [(ours.reset(seed=9), theirs.reset(seed=9))]
    ended = 0
    for _ in range(450):
        actions = ours.action_space.sample()
        kept.append((ours.step(actions), theirs.step(actions)))
        mask = kept[-1][0][2] | kept[-1][0][3]
        ended += mask.sum()
        if mode == "Disabled" and mask.any():
            with pytest.raises(ResetNeeded):
                ours.step(actions)
            kept.append(tuple(env.reset(options={"reset_mask": mask}) for env in (ours, theirs)))
    assert ended >= 10
    for own, expected in kept:
        np.testing.assert_equal(own[:-1], expected[:-1])
        assert own[-1].keys() == expected[-1].keys()
        for key, value in own[-1].items():
            np.testing.assert_equal(
                *(
                    [list(value), list(expected[-1][key])]
                    if key == "final_obs"
                    else [value, expected[-1][key]]
                )
            )


def test_an_episode_ends_by_the_rules_or_is_truncated_by_a_limit():
    assert play(make("tanks"), 1)[1:3] == (True, False)
    rewards, *flags, _ = play(make("keepaway", rules={"episode_cycles": 5}), 1)
    assert (rewards, flags) == ([0.1] * 5, [False, True])
    env = make("rtb", ticks_per_step=4)
    assert len(play(env, 1)[0]) == pytest.approx(10 / 0.05 / 4, abs=1)
    with pytest.raises(ResetNeeded):
        env.step(env.action_space.sample())


@every_game
@pytest.mark.parametrize(("actions", "ticks"), [("continuous", 1), ("discrete", 3)])
def test_replays_verify_and_the_bot_gives_their_orders_round_after_round(game, actions, ticks, tmp_path):
    settings = {"actions": actions, "ticks_per_step": ticks}
    env = make(game, replays=tmp_path, **settings)
    info = play(env, 4)[3]
    replay = open_replay(tmp_path / f"{game}-4.fracas")
    assert verify(replay) > 0
    assert [player.score for player in replay.ending.players] == info["scores"].tolist()

    header, bot = replay.header, policy_bot(game, policy_for(env), mates=SHORT[game].get("mates"), **settings)
    for seat, (you, role, number) in enumerate(header.seating):
        if you == SHORT[game].get("player", 0):
            player, moments = bot.player(1, packed=False), Rerun(replay).moments(seat, len(replay))
            seed = seat_seed(4, seat)
            player.start(Start(1, "m", game, you, header.players, 2, seed, 0, header.rules, role, number))
            asked = [(one.message, after.order) for one, after in itertools.pairwise(moments) if one.message]
            for _ in range(2):
                assert [player.answer([tick])[0].order for tick, _ in asked] == [order for _, order in asked]
                player.answer([moments[-1].message])


def test_a_policy_gives_the_same_orders_over_tcp(tmp_path):
    (tmp_path / "trained.py").write_text(
        "import fracas_envs, numpy as np\n"
        "weights = np.random.default_rng(0).normal(size=(4, 20))\n"
        "fracas_envs.policy_bot('tanks', lambda seen: 1.2 * np.sin(weights @ seen), ticks_per_step=2).run()\n"
    )
    play(make("tanks", rules={}, ticks_per_step=2, replays=tmp_path), 7)
    match = ("match", "tanks", "./trained.py", "walls", "--rounds=1", "--seed=7", "--deadline-ms=0")
    fracas_json(*match, "--replay", "tcp.fracas", cwd=tmp_path)
    trained = orders_in(tmp_path / "tanks-7.fracas")
    assert len(np.unique(trained[:, 0], axis=0)) > 100
    assert np.array_equal(trained, orders_in(tmp_path / "tcp.fracas"))
    assert fracas_json("replay", "verify", tmp_path / "tanks-7.fracas")["ok"]


def test_a_rival_plays_as_in_any_match_and_a_melee_is_played_out():
    env = make("tanks", rivals=["walls", "walls"], player=1)
    bots = [builtin(name, "tanks") for name in ("walls", "sitting-duck", "walls")]
    for seed in (5, None):
        env.reset(seed=seed)
        while not (last := env.step([0, 0, 0, 0]))[2]:
            pass
        [played] = Contest(bots, [last[4]["seed"]], 1, SHORT["tanks"]["rules"]).play()
        assert last[4]["scores"].tolist() == [player.score for player in played.players]


def test_episodes_that_are_stopped_still_leave_whole_replays_and_replace_none(tmp_path):
    for _ in range(2):
        env = make_vec("tanks", 3, replays=tmp_path, max_episode_steps=5, autoreset_mode="SameStep")
        env.reset(seed=1)
        for _ in range(10):
            env.step(np.ones((3, 4)))
        env.close()
    replays = [open_replay(path) for path in tmp_path.iterdir()]
    assert [verify(replay) for replay in replays] == [6] * 12
    assert {replay.ending.players[0].outcome for replay in replays} == {"disconnected"}


def test_pictures_show_the_play_and_do_not_change_it():
    filmed, plain = make_vec("tanks", 2, render_mode="rgb_array"), make_vec("tanks", 2)
    np.testing.assert_equal(filmed.reset(seed=1), plain.reset(seed=1))
    first = filmed.render()
    for _ in range(700):
        np.testing.assert_equal(filmed.step(np.ones((2, 4))), plain.step(np.ones((2, 4))))
    assert len({picture.tobytes() for picture in (*first, *filmed.render())}) == 4


def test_a_tank_knows_nothing_of_an_enemy_until_its_radar_finds_it():
    observations = make_vec("tanks", 50).reset(seed=1)[0]
    assert observations[:, :9].any(axis=1).all()
    assert not observations[:, 9:].any()


def test_a_tank_observes_its_walls_and_its_enemy_as_documented():
    task, out = find_task("tanks"), np.zeros(20)
    memory = task.memory(player_count=2, width=800, height=600)
    facing_east = tanks.Me(700, 200, 90, 4, 100, 130, 1, 50)
    view = tanks.View(9, 1, facing_east, [tanks.Scan(1, 30, 400, 210, 8, 100)], [], [])
    task.track(view, memory)
    task.observe(view, memory, out)
    own = [0.5, 0.25, 0.5, 100 / 300, 700 / 300, -100 / 500, -300 / 500, 1, 0]
    enemy = [0.5, 0.5, 0.866, 1, 0, 0, 0.5, 20 / 45, -10 / 180, 0, 0]
    assert out == pytest.approx(own + enemy, abs=0.002)


def test_the_direct_task_sends_the_action_as_the_order(tmp_path):
    env = make("tanks", task=DIRECT, replays=tmp_path)
    env.reset(seed=1)
    env.step([0.5, -1, 0.25, 7, 1])
    env.close()
    assert orders_in(tmp_path / "tanks-1.fracas")[1, 0, :5].view(float).tolist() == [4, -10, 5, 45, 3]


def see_kicks(view, memory, out):
    out[0] = view.taken


def pay_for_saves(view, memory):
    return 2.0 * len(view.events)


def test_observation_and_reward_can_be_replaced():
    changes = {"size": 1, "observe": see_kicks, "bound": 15, "reward": pay_for_saves}
    task = dataclasses.replace(find_task("shootout"), bonus=lambda scores, player: 100 + player, **changes)
    env = make("shootout", task=task)
    env.reset(seed=1)
    steps = [env.step([0, 0, 0]) for _ in range(20)]
    assert [step[0].item() for step in steps] == [min(taken, 15) for taken in range(1, 21)]
    assert [step[1] for step in steps] == [2] * 19 + [103]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rivals": "wals"}, "Did you mean 'walls'"),
        ({"rivals": []}, "takes 2 to 32"),
        ({"rivals": fracas.Bot("tanks", chase)}, "compiled Bot"),
        ({"rivals": "sarsa:save=a.npz"}, "writes no files"),
        ({"task": "direct"}, "must be a fracas_envs.Task"),
        ({"player": 2}, "at most 1"),
        ({"number": 4}, "no member"),
        ({"rules": {"width": 3}}, "width"),
        ({"actions": "discreet"}, "Did you mean 'discrete'"),
        ({"ticks_per_step": 0}, "1 or more"),
        ({"task": dataclasses.replace(find_task("tanks"), observe=see_kicks)}, "does not compile"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(settings, cause):
    with pytest.raises(FracasError, match=cause):
        make("tanks", **settings)


@pytest.mark.parametrize(
    ("style", "action"),
    [
        ("continuous", [0, 0, np.nan, 0]),
        ("continuous", [0, 0]),
        ("continuous", "fire"),
        ("discrete", -1),
        ("discrete", 135),
        ("discrete", 1.5),
        ("multi_discrete", [0, 3, 0, 0]),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(style, action):
    env, twin = make_vec("tanks", 1, actions=style), make("tanks", actions=style)
    env.reset(seed=1), twin.reset(seed=1)
    with pytest.raises(FracasError, match="Expected 1 actions"):
        env.step([action])
    with pytest.raises(FracasError, match="Expected an action"):
        twin.step(action)
    good = twin.action_space.sample()
    assert np.array_equal(env.step([good])[0][0], twin.step(good)[0])
