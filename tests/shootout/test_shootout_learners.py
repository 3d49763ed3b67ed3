"""The reward matrices and minimax-Q. The experiments run here on the batch core, without sockets."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from fracas import shootout
from fracas_bots.lab import Lab
from fracas_bots.shootout import grid, matrices
from fracas_bots.shootout.courses import goal_rate
from fracas_bots.shootout.experiments import blind, paper
from fracas_bots.shootout.simplex import MatrixGame, solve
from fracas_bots.training.contest import Contest
from fracas_bots.training.course import builtin
from fracas_protocol.errors import FracasError
from fracas_protocol.shootout import Goal, Save


def play(bots, seeds, rounds=1, **rules):
    return Contest([builtin(bot, "shootout") for bot in bots], seeds, rounds, rules).play()


@pytest.fixture
def lab(tmp_path):
    async def in_process(game, bots, seeds, rounds, rules):
        return play(bots, seeds, rounds, **rules)

    return Lab(True, 1, tmp_path, tmp_path, print, {}, in_process)


async def test_the_papers_trends(lab):
    goals = {row.measure: row.ours for row in await paper.run(lab)}
    even = [goals[f"shooter {kicks} vs keeper {kicks}"] for kicks in (1000, 100_000, 1_000_000)]
    assert 40 < even[0] < 60  # At first they are about level.
    assert even[1] < even[0] - 15  # Then the keeper learns much more,
    assert even[2] < min(even[1], 10)  # and at last it stops most kicks.
    assert goals["shooter 1000 vs keeper 100000"] < even[1]
    assert goals["shooter 100000 vs keeper 1000"] > 70
    assert (lab.out / "goals-per-100-kicks.png").exists()


async def test_minimax_q_comes_near_the_value_of_the_blind_game(lab):
    value, *reached = (row.ours for row in await blind.run(lab))
    # Six kicks cannot miss, four are by a post and three under the bar. Each scores alike at the value.
    post, bar = 1.06 / 1.2, 0.54 / 0.6
    assert value == pytest.approx(12 / (6 + 4 / post + 3 / bar), abs=0.004)
    assert reached == pytest.approx([value] * 3, abs=0.02)


@settings(max_examples=60)
@given(
    arrays(
        float,
        st.tuples(st.integers(1, 30), st.integers(1, grid.DIVES)),
        elements=st.sampled_from([0, 1]) | st.integers(0, 999).map(lambda goals: goals / 999),
        fill=st.nothing(),
    )
)
def test_the_simplex_method_agrees_with_a_linear_program(payoffs):
    game, (rows, columns) = MatrixGame(), payoffs.shape
    game.table[:rows, :columns] = payoffs
    value = solve(game, rows, columns)
    kicks, dives = game.row_strategy[:rows], game.column_strategy[:columns]
    assert (kicks.sum(), dives.sum()) == pytest.approx((1, 1))
    found = [value, (kicks @ payoffs).min(), (payoffs @ dives).max()]
    assert found == pytest.approx([blind.value_of(payoffs)] * 3, abs=1e-6)


def test_minimax_q_uses_what_it_sees():
    exact, rough, unseen = (
        goal_rate(play(["minimax-q"] * 2, [1], sight=sight, learn_kicks=8000, play_kicks=2000)[0])
        for sight in ("exact", "rough", "blind")
    )
    assert exact == 0
    assert 50 < rough < unseen - 3


def test_the_learners_allow_for_wind_gravity_and_power():
    rules = {"wind": 10, "gravity": 9.81, "power": True, "play_kicks": 2000}
    [raw], [learnt] = (
        play([bot, "goalkeeper:learning=false"], [1], learn_kicks=30_000, **rules)
        for bot in ("shooter:learning=false", "shooter:shooter_start=1")
    )
    assert goal_rate(learnt) > goal_rate(raw) + 20


@pytest.mark.parametrize(("lesson", "reward"), [(1, 4), (1000, 4), (1001, 2), (100_000, 2), (100_001, 1)])
def test_rewards_follow_the_papers_schedule(lesson, reward):
    memory, kick, dive = matrices.Memory(), shootout.Kick(1, 2, 0), shootout.Dive(-1, 0)
    memory.brain.lessons_as_shooter = memory.brain.lessons_as_keeper = lesson - 1
    for role, event in (("shooter", Goal), ("keeper", Save), ("shooter", Save), ("keeper", Goal)):
        for phase in ("learn", "play"):
            heard = [event(phase, 0, kick, kick, dive, 0, 0)]
            matrices.hear(shootout.View(role, phase, 1, 0, kick, heard), memory)
    kicks, dives, index = memory.brain.kicks, memory.brain.dives, grid.kick_index(kick)
    assert kicks.sum() == kicks[grid.CALM, index] == reward
    assert dives.sum() == dives[grid.CALM, index, grid.dive_index(dive)] == reward


def test_a_choice_is_as_likely_as_its_entry():
    memory = matrices.Memory(random_state=99)
    drawn = [grid.weighted_choice(memory, np.array([0.0, 20, 50, 999]), 3, 10.0) for _ in range(4000)]
    assert np.bincount(drawn) / 4000 == pytest.approx([0.1, 0.3, 0.6], abs=0.025)


def test_every_index_is_one_kick():
    view, order = shootout.View("shooter", "play", 0, 0, shootout.Kick(0, 0, 0), []), shootout.Order()
    for index in range(grid.KICKS):
        grid.carry_out(view, order, index)
        assert grid.kick_index(shootout.Kick(order.direction, order.height, order.power)) == index


def test_lessons_end_the_learning(lab):
    [played] = play([f"shooter:lessons=300,dump={lab.scratch}", "goalkeeper"], [1], rounds=2)
    memory = lab.dump(lab.scratch, played)
    assert memory["brain.lessons_as_shooter"] == memory["brain.lessons_as_keeper"] == 300


@pytest.mark.parametrize("option", ["keeper_start=0", "shooter_start=nan", "lessons=-1"])
def test_bad_options_are_named(option):
    with pytest.raises(FracasError, match=option.partition("=")[0]):
        builtin(f"shooter:{option}", "shootout").fresh_memory().check()
