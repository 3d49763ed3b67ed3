"""Tile-coded SARSA(λ), on a corridor whose values are known.

At each of five stops one can walk on, which takes two ticks, or take what lies there and leave.
"""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pytest

import fracas
from fracas.memory_record import MemoryRecord
from fracas_bots import tiles
from fracas_jit import compile_function

SCALES = (tiles.Scale(0, 4, 1), tiles.Scale(-1, 1, 0.5))
WALK, TAKE, CHEAT = range(3)
PRIZES = (0.1, 0.7, 0.2, 0.1, 1.0)
LAST, GAMMA = 4, 0.9


@dataclass
class Memory(fracas.Memory):
    weights: fracas.Floats = field(default_factory=lambda: tiles.new_weights(SCALES, 3, 4))
    sarsa: tiles.Sarsa = field(default_factory=lambda: tiles.new_sarsa(SCALES, 3, 4))


def walker(**settings):
    memory = Memory(random_state=12345)
    memory.sarsa.allowed[CHEAT] = memory.sarsa.used[1] = 0
    vars(memory.sarsa).update({"gamma": GAMMA, "epsilon": 0.3, "alpha": 0.3, "lambda_": 0.5} | settings)
    return memory


def roam(memories, episodes):
    memory = memories[0]
    sarsa = memory.sarsa
    for _ in range(episodes):
        stop = int(fracas.random(memory) * len(PRIZES))
        while True:
            sarsa.state[0], sarsa.state[1] = stop, fracas.random(memory)
            sarsa.allowed[WALK] = stop < LAST
            if tiles.decide(sarsa, memory.weights, memory) != WALK:
                break
            tiles.earn(sarsa, 0.0, 2)
            stop += 1
        tiles.earn(sarsa, PRIZES[stop], 1)
        tiles.end_episode(sarsa, memory.weights)


def values_at(memory, stop):
    memory.sarsa.state[0], memory.sarsa.allowed[:] = stop, 1
    tiles.evaluate(memory.sarsa, memory.weights)
    memory.sarsa.allowed[CHEAT] = 0
    return memory.sarsa.values.tolist()


def walk_through(memory, stops):
    memory.sarsa.allowed[:] = 1, 0, 0
    for stop in stops:
        memory.sarsa.state[0] = stop
        tiles.decide(memory.sarsa, memory.weights, memory)
        tiles.earn(memory.sarsa, 0.0, 2)


@pytest.mark.parametrize("lambda_", [0, 0.8])
def test_it_learns_the_true_values(lambda_):
    memory = walker(lambda_=lambda_)
    roam([memory], 1500)
    memory.sarsa.epsilon = 0.0
    roam([memory], 300)
    two_ticks = GAMMA * GAMMA
    best = [0.7 * two_ticks, 0.7, two_ticks**2, two_ticks, 1.0]
    learnt = [values_at(memory, stop) for stop in range(5)]
    assert [int(np.argmax(values)) for values in learnt] == [WALK, TAKE, WALK, WALK, TAKE]
    assert [max(values) for values in learnt] == pytest.approx(best, abs=1e-3)
    assert not memory.weights[CHEAT].any()
    assert not memory.weights[:, memory.sarsa.first[1] :].any()


def test_traces_carry_a_reward_back_and_replace_rather_than_add():
    memory = walker(alpha=1.0)
    walk_through(memory, [0, 1, 2, 1])
    tiles.earn(memory.sarsa, 1.0, 0)
    tiles.end_episode(memory.sarsa, memory.weights)
    reward, fading = GAMMA**2, 0.5 * GAMMA**2
    expected = [reward * fading**3, reward, reward * fading, 0]
    assert [values_at(memory, stop)[WALK] for stop in range(4)] == pytest.approx(expected)
    assert memory.sarsa.live_count == 0
    assert not memory.sarsa.traces.any()


def test_a_lesson_spreads_over_one_tile_width_and_out_of_range_is_the_end():
    memory = walker(alpha=1.0, gamma=1.0)
    walk_through(memory, [4])
    tiles.earn(memory.sarsa, 1.0, 0)
    tiles.end_episode(memory.sarsa, memory.weights)
    found = [values_at(memory, place)[WALK] for place in (-9, 3, 3.25, 3.5, 4, 99)]
    assert found == pytest.approx([0, 0, 0.25, 0.5, 1, 1])


def test_an_abandoned_episode_teaches_nothing():
    memory = walker()
    walk_through(memory, [0])
    tiles.earn(memory.sarsa, 5.0, 1)
    tiles.abandon_episode(memory.sarsa)
    walk_through(memory, [3])
    assert not memory.weights.any()


def test_without_learning_nothing_changes_and_ties_are_even():
    memory = walker(learning=False)
    roam([memory], 20)
    memory.sarsa.allowed[:] = 1
    chosen = Counter(tiles.decide(memory.sarsa, memory.weights, memory) for _ in range(900))
    assert not memory.weights.any()
    assert all(250 < chosen[action] < 350 for action in range(3))


def test_compiled_it_learns_the_same_bits():
    plain, layout = walker(), MemoryRecord(walker(), {})
    records = np.zeros(1, layout.dtype)
    records[0] = layout.pack(plain)
    compile_function(roam, (records, 0), subject="a test", checked=True)(records, 200)
    roam([plain], 200)
    assert plain.weights.any()
    assert records["weights"][0].tolist() == plain.weights.tolist()


def test_starting_values_hold_everywhere():
    memory = walker()
    tiles.set_values(memory.sarsa, memory.weights, [3, -1, 0])
    assert [values_at(memory, place) for place in (0, 1.3, 4)] == [pytest.approx([3, -1, 0])] * 3
    assert not memory.weights[:, memory.sarsa.first[1] :].any()
