"""The learner alone, on tasks whose answers are known."""

import copy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas_bots.tanks.sarsa.learning import (
    AGENTS,
    TAPE,
    Sarsa,
    choose,
    credit,
    descend,
    learn,
    take_step,
    value,
    wire,
)


def learner(agents, **options):
    memory = Sarsa(random_state=12345, **options)
    wire(memory.wiring, agents)
    return memory


def step(memory, senses, epsilon=0.0):
    chosen = np.zeros(AGENTS, int)
    take_step(memory, senses, epsilon, chosen)
    return chosen


def test_an_update_follows_the_gradient_of_the_squared_error():
    memory, generator = learner([[[0, 1]], [[0, 2, 3], [0, 4]]], rate=0.01), np.random.default_rng(1)
    for array in vars(memory.brain).values():
        array[...] = generator.normal(size=array.shape)
    senses, agent, action, target = generator.normal(size=5), 1, 1, 0.7
    after = copy.deepcopy(memory)
    descend(after, senses, agent, action, target)
    moved = 0
    for name, array in vars(memory.brain).items():
        for index in np.ndindex(array.shape):
            losses, weight = [], array[index]
            for nudge in (1e-6, -1e-6):
                array[index] = weight + nudge
                losses.append((target - value(memory, senses, agent, action)) ** 2 / 2)
            array[index] = weight
            change = getattr(after.brain, name)[index] - weight
            assert change == pytest.approx(-memory.rate * (losses[0] - losses[1]) / 2e-6, abs=1e-9)
            moved += change != 0
    assert moved == 4


@pytest.mark.parametrize("n", [1, 3, 50])
def test_it_finds_the_values_of_a_corridor(n):
    """Action 1 walks on, and leaving the third cell pays 1. Action 0 gives up, for 0.5."""
    memory, cells = learner([[[0, 1, 2], [0, 1, 2]]], n=n, gamma=0.8, rate=0.01), np.eye(3)
    for _ in range(4000):
        for cell in range(3):
            walks = step(memory, cells[cell], epsilon=0.4)[0]
            credit(memory, 0, memory.tape.now - 1, float(cell == 2) if walks else 0.5)
            learn(memory, memory.tape.now - 1, False)
            if not walks:
                break
        learn(memory, memory.tape.now, True)
    # SARSA values the policy that it follows, which gives up one time in five. Q-learning would not.
    second = 0.8 * (0.8 * 1 + 0.2 * 0.5)
    first = 0.8 * (0.8 * second + 0.2 * 0.5)
    found = [[value(memory, cell, 0, action) for cell in cells] for action in (0, 1)]
    assert np.array(found) == pytest.approx(np.array([[0.5] * 3, [first, second, 1]]), abs=0.03)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(-3, 3), min_size=1, max_size=25), st.integers(1, 8), st.integers(0, 12))
def test_a_late_reward_gives_the_textbook_update(rewards, n, delay):
    memory, length = learner([[[0, 1]]], n=n, gamma=0.9, rate=0.05), len(rewards)
    memory.tape.now = memory.tape.oldest = first = TAPE - 5  # The ring wraps.
    senses = np.random.default_rng(2).normal(size=(length, 2))
    for now in range(length + delay):
        if now < length:
            step(memory, senses[now])
            learn(memory, first + now - delay, False)
        if now >= delay:
            credit(memory, 0, first + now - delay, rewards[now - delay])
    learn(memory, memory.tape.now, True)

    features, weights = np.c_[senses, np.ones(length)], np.zeros(3)
    for now in range(length):
        target = sum(0.9**ahead * reward for ahead, reward in enumerate(rewards[now : now + n]))
        target += 0.9**n * weights @ features[now + n] if now + n < length else 0
        weights += 0.05 * (target - weights @ features[now]) * features[now]
    assert [*memory.brain.weights[0, :2], memory.brain.baselines[0]] == pytest.approx(weights)


def test_a_reward_that_never_comes_does_not_overrun_the_tape():
    memory = learner([[[0]]], n=500)
    for _ in range(2 * TAPE):
        step(memory, np.ones(1))
        learn(memory, 0, False)
        assert memory.tape.now - memory.tape.oldest < TAPE


def test_each_agent_learns_from_its_own_reward():
    memory = learner([[[0], [0]], [[0], [0]]], n=1, gamma=0, rate=0.05)
    for now in range(300):
        chosen = step(memory, np.ones(1), epsilon=0.5)
        credit(memory, 0, now, float(chosen[0] == 1))
        credit(memory, 1, now, float(chosen[1] == 2))
        learn(memory, now, False)
    assert step(memory, np.ones(1))[:2].tolist() == [1, 2]


def test_ties_and_exploration_are_even():
    memory = learner([[[0]] * 3])
    memory.brain.weights[1:3, 0] = 1
    counts = np.bincount([choose(memory, np.ones(1), 0, 0.3) for _ in range(4000)])
    assert counts / 4000 == pytest.approx([0.1, 0.45, 0.45], abs=0.025)
