import dataclasses
import statistics

import numpy as np
import pytest

from fracas import Memory, random
from fracas.learning import read_dump, read_model
from fracas_bots.soccer.thunderbots import chooser
from fracas_bots.soccer.thunderbots.memory import SHIPPED_WITHOUT_TRACES, goal_difference
from fracas_bots.soccer.thunderbots.memory import Memory as Thunderbots
from fracas_bots.soccer.thunderbots.variables import PAPER, VARIABLES, chosen_variables
from fracas_bots.tiles import Scale
from fracas_bots.training.contest import Contest
from fracas_bots.training.course import builtin, train
from fracas_protocol.errors import FracasError

SHORT = {"half_cycles": 400}
SCALES = [Scale(0, 1, 0.25)]


def play(bot, seeds, rules=SHORT):
    return Contest([builtin(bot, "soccer"), builtin("scripted", "soccer")], seeds, rules=rules).play()


def trained(bot, path, matches=2):
    list(train(bot, "soccer", dataclasses.replace(Thunderbots.course, matches=matches, rules=SHORT), 1, path))
    return read_model(path, "thunderbots")


def moved(weights):
    return np.abs(weights).max() > 1e-8


def toy(traces):
    learner, weights = chooser.new_chooser(SCALES, 1, 2), chooser.new_weights(SCALES, 1, 2)
    chooser.tune(learner, True, 0.5, 1.0, traces)
    chooser.set_steps(learner, weights, 0.05)
    return learner, weights, Memory(random_state=7)


@pytest.mark.parametrize(("toll", "choices"), [(0.0, [0, 0, 1, 1]), (0.2, [0, 0, 0, 0])])
def test_it_finds_an_advantage_of_a_fiftieth_of_the_range_unless_the_toll_is_more(toll, choices):
    learner, weights, memory = toy(0.0)
    learner.tolls[1] = toll
    for episode in range(6000):
        if episode % 100 == 0:
            chooser.set_steps(learner, weights, 0.05)
        state = learner.advantage.state[0] = random(memory)
        action = chooser.choose(learner, weights, 0, memory)
        chooser.earn(learner, 5 * state + 0.1 * (action == (state > 0.5)))
        chooser.end_episode(learner, weights)
    chooser.tune(learner, False, 0, 1, 0)
    for state, choice in zip((0.15, 0.3, 0.7, 0.85), choices, strict=True):
        learner.advantage.state[0] = state
        assert chooser.choose(learner, weights, 0, memory) == choice


@pytest.mark.parametrize(("traces", "credited"), [(0.0, False), (0.7, True)])
def test_only_traces_credit_a_goal_to_the_choice_before_last(traces, credited):
    learner, weights, memory = toy(traces)
    for state in (0.0, 1.0):
        learner.advantage.state[0] = state
        chooser.choose(learner, weights, 0, memory)
    chooser.earn(learner, 1.0)
    chooser.end_episode(learner, weights)
    assert weights.advantage[:, 0].any() == credited
    assert weights.advantage[:, -1].any()


def test_untrained_it_is_the_scripted_team():
    assert [one.players for one in play("thunderbots:model=none", [1, 2])] == [
        one.players for one in play("scripted", [1, 2])
    ]


def test_the_shipped_model_beats_the_scripted_team():
    assert statistics.fmean(goal_difference(one, 0) for one in play("thunderbots", range(16), {})) > 0


def test_the_model_without_traces_fits_and_plays_otherwise():
    [traced], [plain] = play("thunderbots", [1]), play(f"thunderbots:model={SHIPPED_WITHOUT_TRACES}", [1])
    assert traced.players != plain.players


def test_every_position_learns_and_only_the_captain_learns_plays(tmp_path):
    model = trained("thunderbots", tmp_path / "model.npz")
    learned = {name for name, array in model.items() if name.endswith(".base") and array.any()}
    assert len({name for name in learned if "/behaviours" in name}) == 11
    assert {name for name in learned if "/plays" in name} == {"holding_midfielder/plays.base"}
    assert model["holding_midfielder/plays.visits"] >= 2 * 800 // 300


def test_the_team_follows_its_captains_call(tmp_path):
    model = trained("thunderbots", tmp_path / "model.npz", 1)
    model["holding_midfielder/plays.advantage"][4] = 1.0
    np.savez(tmp_path / "defend.npz", _format=1, _kind="thunderbots", **model)
    play(f"thunderbots:model={tmp_path / 'defend.npz'},dump={tmp_path / 'dumps'}", [1])
    [dump] = map(read_dump, (tmp_path / "dumps").iterdir())
    assert [int(play) for name, play in dump.items() if name.endswith("/mind.play")] == [3] * 11


def test_a_role_learns_from_its_own_variables_alone(tmp_path):
    path = tmp_path / "model.npz"
    model = trained("thunderbots:wing=Stamina+me-to-rival,caution=0", path)
    for position, names in (("right_wing", {"stamina", "me_to_rival"}), ("striker", set(PAPER))):
        assert set(np.array(list(VARIABLES))[model[f"{position}/variables"] == 1]) == names
    extra = chooser.new_weights(list(PAPER.values()), 1, 1).advantage.size
    wing, striker = model["right_wing/behaviours.advantage"], model["striker/behaviours.advantage"]
    assert (moved(wing[:, :extra]), moved(wing[:, extra:])) == (False, True)
    assert (moved(striker[:, :extra]), moved(striker[:, extra:])) == (True, False)
    builtin(f"thunderbots:model={path}", "soccer").fresh_memory().check()
    with pytest.raises(FracasError, match="left_wing was trained on other variables"):
        builtin(f"thunderbots:model={path},wing=paper", "soccer").fresh_memory().check()


def test_the_paper_has_nine_variables():
    assert chosen_variables("paper").sum() == 9


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("striker=stamna", "stamina"),
        ("traces=1.5", "from 0 to 1"),
        ("alpha=nan", "alpha"),
        ("caution=-1", "from 0 to 100"),
        ("play=zonal", "play"),
    ],
)
def test_a_bad_option_is_named(option, message):
    with pytest.raises(FracasError, match=message):
        builtin(f"thunderbots:model=none,{option}", "soccer").fresh_memory().check()
