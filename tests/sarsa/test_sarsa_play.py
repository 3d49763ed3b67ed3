"""The bot in real matches."""

import dataclasses

import numpy as np
import pytest

from fracas.learning import Course, read_model
from fracas_bots.lab import Lab
from fracas_bots.tanks.experiments import sarsa as experiment
from fracas_bots.tanks.experiments.sarsa_trials import NET, PACE, STRUCK, Runs
from fracas_bots.tanks.sarsa import tactics
from fracas_bots.tanks.sarsa.bot import Fight
from fracas_bots.tanks.sarsa.journal import EXAM, Tally
from fracas_bots.tanks.sarsa.learning import TAPE
from fracas_bots.training.contest import Contest
from fracas_bots.training.course import builtin, train
from support import fracas, fracas_json
from twins import Twins


def contest(names, seeds, rounds):
    return Contest([builtin(name, "tanks") for name in names], seeds, rounds)


def wins(*names):
    return sum(played.players[0].wins for played in contest(names, range(900, 910), 5).play()) / 50


def memories(name, rival, rounds):
    kept = []
    bot = dataclasses.replace(builtin(name, "tanks"), match_end=lambda end, memory: kept.append(memory))
    Contest([bot, builtin(rival, "tanks")], range(4), rounds).play()
    return kept


def mean(measure, page, *match):
    tallies = np.array([memory.journal.tallies for memory in memories(*match)])
    return Runs(tallies, None).measure(measure, page).mean()


def test_as_shipped_it_beats_crazy_and_its_untrained_self():
    assert wins("sarsa", "crazy") > 0.9
    assert wins("sarsa", "sarsa:model=none") > 0.9
    assert wins("sarsa:model=none", "crazy") < 0.3


def test_it_wins_most_melees():
    assert wins("sarsa", "crazy", "crazy", "track-fire") > 0.5


def test_a_short_training_teaches_it_to_fight(tmp_path):
    model = tmp_path / "mine.npz"
    list(train("sarsa", "tanks", Course(("crazy",), 8, 10), 1, model))
    assert wins(f"sarsa:model={model}", "crazy") > 0.8


@pytest.mark.parametrize(
    ("task", "rival", "lessons", "measure", "gain"),
    [
        ("still", "sitting-duck", 30, NET, 50),
        ("moving", "creeper", 120, PACE, 5),
        ("evade", "track-fire", 450, STRUCK, -15),
    ],
)
def test_each_task_is_learnt(task, rival, lessons, measure, gain):
    before = mean(measure, EXAM, f"sarsa:task={task},learning=false", rival, 5)
    after = mean(measure, EXAM - 1, f"sarsa:task={task}", rival, lessons)
    assert (after - before) / gain > 1


def test_frozen_weights_stay_as_they_are():
    shipped = read_model(Fight.shipped, Fight.kind)["weights"]
    assert np.array_equal(memories("sarsa", "crazy", 2)[0].brain.weights, shipped)
    taught = memories("sarsa:learning=true,lessons=10", "crazy", 13)[0].journal
    assert taught.tallies[:, Tally.ROUNDS].tolist() == [1] * 10 + [3]
    assert np.array_equal(taught.weights[EXAM], taught.weights[EXAM - 1])
    assert not np.array_equal(taught.weights[EXAM], shipped)


@pytest.mark.parametrize("name", ["sarsa:learning=true", "sarsa:task=evade,waits=true"])
def test_plain_and_compiled_it_gives_the_same_orders(name):
    match = contest([name, "track-fire"], [1], 3)
    twins = Twins(match)
    match.play()
    assert twins.checked > 300


@pytest.mark.parametrize("shift", [True, False])
def test_a_shifted_reward_goes_to_the_step_that_fired(shift, monkeypatch):
    match = contest([f"sarsa:task=moving,rate=0,shift={str(shift).lower()}", "sitting-duck"], [1], 1)
    Twins(match)
    fired = []

    def note(memory, agent, step, reward):
        if reward and memory.tape.oldest <= step:
            fired.append(memory.effects[memory.tape.actions[step % TAPE, agent], 4] == 1)

    monkeypatch.setattr(tactics, "credit", note)
    match.play()
    assert len(fired) > 90
    assert all(fired) if shift else np.mean(fired) < 0.4


def test_it_plays_from_the_command_line():
    players = fracas_json(
        "match", "tanks", "sarsa", "creeper", "--rounds", 1, "--seed", 1, "--deadline-ms", 0
    )["players"]
    assert [player["outcome"] for player in players] == ["ok", "ok"]
    assert players[0]["wins"] == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [("task=evad", "'evade'"), ("n=501", "`n`"), (f"task=still,model={Fight.shipped}", "sarsa fight")],
)
def test_a_bad_option_is_named(options, cause):
    done = fracas("match", "tanks", f"sarsa:{options}", "crazy", code=None)
    assert cause in " ".join((done.stdout + done.stderr).split())


async def test_the_experiment_gives_rows_and_plots(tmp_path):
    async def play(game, bots, seeds, rounds, rules):
        return contest(bots, seeds, rounds).play()

    out = tmp_path / "plots"
    rows = await experiment.run(Lab(True, 1, out, tmp_path, lambda text: None, {}, play))
    by_name = {row.measure: row for row in rows}
    assert len(by_name) == len(rows)
    assert all(row.low <= row.ours + 1e-9 and row.ours <= row.high + 1e-9 for row in rows)
    assert by_name["fight, shipped: rounds won"].low > by_name["fight, untrained: rounds won"].high
    assert len(list(out.glob("sarsa-*.png"))) == 9
