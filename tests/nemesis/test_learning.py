"""The networks and gunners, as plain Python, on tasks whose answers are known."""

import copy
import math

import numpy as np
import pytest

from fracas import Memory
from fracas_bots.tanks.nemesis import (
    Enemy,
    Shot,
    bipolar,
    forecast,
    gunner,
    habits,
    neural_gun,
    softmax,
    waves,
)


def check_gradient(network, names, loss, step):
    """A step at rate 1 must be minus the gradient, for every weight."""
    stepped = copy.deepcopy(network)
    step(stepped)
    for name in names:
        weights = getattr(network, name)
        numeric = np.zeros_like(weights)
        for index in np.ndindex(weights.shape):
            if name == "into_hidden" and weights.size > 1000 and index[0] % 10:
                continue
            kept = weights[index]
            weights[index] = kept + 1e-6
            above = loss()
            weights[index] = kept - 1e-6
            numeric[index] = (above - loss()) / 2e-6
            weights[index] = kept
        assert np.abs(numeric).max() > 1e-3
        np.testing.assert_allclose(weights - getattr(stepped, name), numeric, atol=1e-7)


@pytest.mark.parametrize("size", [5, 11])
def test_the_bipolar_gradient_matches_finite_differences(size):
    network, inputs = bipolar.Network(size), np.random.default_rng(1).integers(-1, 2, 12).astype(float)
    bipolar.randomise(network, 1)

    def loss():
        bipolar.forward(network, inputs)
        return np.sum((network.output - (1, -1)) ** 2) / 2

    check_gradient(
        network, ["into_hidden", "into_output"], loss, lambda it: bipolar.train(it, inputs, 1, -1, 1)
    )


def test_the_softmax_gradient_matches_finite_differences():
    network, signals = softmax.Network(), softmax.Signals()
    softmax.randomise(network, 1)
    signals.inputs[:] = 10 * np.arange(len(signals.inputs))  # The rows that `check_gradient` tries.

    def loss():
        softmax.forward(network, signals)
        return -math.log(signals.odds[7] * signals.odds[habits.STEERINGS + 2])

    names = ["into_hidden", "into_output", "bias"]
    check_gradient(network, names, loss, lambda it: softmax.train(it, signals, 7, 2, 1))


@pytest.mark.parametrize("heading", [0, 90, 217])
@pytest.mark.parametrize("right", [-1, 0, 1])
@pytest.mark.parametrize("ahead", [-1, 0, 1])
def test_a_move_is_the_same_whichever_way_the_tank_faces(heading, right, ahead):
    sine, cosine = math.sin(math.radians(heading)), math.cos(math.radians(heading))
    east, north = 8 * ahead * sine + 0.5 * right * cosine, 8 * ahead * cosine - 0.5 * right * sine
    assert neural_gun.move_of(east, north, heading) == (right, ahead)


@pytest.mark.parametrize(("rate", "learns"), [(0.2, True), (0.0, False)])
def test_the_neural_gun_learns_three_steps_forward_and_three_back(rate, learns):
    knowledge, enemy, wrong = neural_gun.Knowledge(), Enemy(gap=1), []
    bipolar.randomise(knowledge.network, 1)
    for tick in range(300):
        way = 1 if tick % 6 < 3 else -1
        enemy.speed = 8.0
        heading = neural_gun.aim(knowledge, enemy, Shot(enemy.x - 100, enemy.y, 1.0, 1, 9000, 9000))
        wrong.append((90 - heading) * way < 10)
        enemy.x, enemy.last_x, enemy.last_y, enemy.y = 4000, 4000, 4000, 4000 + 8 * way
        neural_gun.observe(knowledge, enemy, rate)
    assert (not any(wrong[-60:])) == learns
    assert (enemy.error < 0.1) == learns


def test_the_softmax_network_learns_the_odds_of_a_bent_coin():
    network, signals, chance = softmax.Network(), softmax.Signals(), np.random.default_rng(1)
    softmax.randomise(network, 1)
    for draw in chance.random(1200):
        side = int(chance.integers(2))
        signals.inputs[:] = np.arange(9) + 9 * side
        softmax.train(network, signals, 8 if draw < 0.75 else 0, side, 0.005)
    for side in (0, 1):
        signals.inputs[:] = np.arange(9) + 9 * side
        softmax.forward(network, signals)
        assert signals.odds[[0, 8]] == pytest.approx((0.25, 0.75), abs=0.1)
        assert signals.odds[habits.STEERINGS + side] > 0.95


def test_the_forecast_aims_at_the_larger_bunch_and_not_between_bunches():
    headings = np.array([20.0, 179.0, 21.0, -179.0, 180.0])
    assert forecast.likeliest(headings, np.full(5, 4.0), 5) % 360 == pytest.approx(180, abs=0.1)


def test_q_learning_finds_the_values_of_a_two_state_chain():
    """Action 1 changes state. Staying pays 1 in state 0 and 3 in state 1."""
    table = np.zeros((2, 2))
    for _ in range(200):
        for state, action in np.ndindex(2, 2):
            gunner.q_learn(table, state, action, 0 if action else 1 + 2 * state, state ^ action, 0.5, 0.5)
    np.testing.assert_allclose(table, [[2.5, 3], [6, 1.5]])


@pytest.mark.parametrize(("hits", "state", "value"), [(0, 0, -0.3), (2, 1, 2.1), (3, 2, 3.1), (5, 2, 5.1)])
def test_a_burst_updates_the_table_as_the_paper_says(hits, state, value):
    table, burst = gunner.Brain().table, gunner.Burst()
    assert gunner.choose(table, burst, Memory(), 1.0, 1.0, True) == 0
    burst.shots, burst.hits = 5, hits
    gunner.choose(table, burst, Memory(), 1.0, 1.0, True)
    assert (burst.state, table[0, 0]) == (state, pytest.approx(value))


@pytest.mark.parametrize(("discount", "settles"), [(0.5, True), (1.0, False)])
def test_the_gunner_finds_the_only_action_that_hits(discount, settles):
    """Without a discount its values grow for ever, and those that it updates most stay ahead."""
    table, burst, memory = gunner.Brain().table, gunner.Burst(), Memory()
    for _ in range(300):
        action = gunner.choose(table, burst, memory, 0.8, discount, True)
        burst.shots, burst.hits = 5, 4 * (action == 5)
    assert (gunner.best_action(table, 0, 0, 1), burst.taken.argmax()) == (5, 5)
    assert (burst.taken[5] > 200, table.max() < 13) == (settles, settles)


def test_a_wave_rewards_only_the_bullets_that_would_have_hit():
    wave = waves.Wave(True, power=1.0, first_action=4, headings=np.array([90.0, 93.0, 100.0, 45.0]))
    table, counts = np.zeros((2, waves.RANGES, waves.ACTIONS))
    waves.settle(wave, Enemy(x=200, seen=10, gap=1), table, counts)
    assert wave.flying
    waves.settle(wave, Enemy(x=200, seen=11, gap=1), table, counts)
    assert not wave.flying
    assert np.sign(table[0]).tolist() == [0] * 4 + [1, 1, -1, -1] + [0] * 8
