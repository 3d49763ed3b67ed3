"""SARSA(λ) for choices that matter far less than the state they are made in.

A value is split in two. The *base* is learned from every decision of a phase, whatever was chosen. The change
in the base is then added to the reward, as shaping, which leaves the best policy as it is. What remains to be
learned for each action is its small *advantage*, and an action that is seldom tried does not lag behind.

Advantages are so small beside the noise that each must be near the plain mean of all that was seen. So each
action has a step of its own, which shrinks with the times that it was chosen. An action may also cost a
*toll*, which it must be seen to repay before it is preferred.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fracas import Floats, Ints, Memory
from fracas_bots import tiles
from fracas_bots.tiles import Sarsa, Scale

TILINGS = 4
HALVING = 300  # The tries after which an action's step is half its first. After twice as many it is a third.
BASE_STEP, BASE_HALVING = 0.2, 2000


@dataclass
class Weights:
    base: Floats  # By phase and tile.
    advantage: Floats  # By action and tile.
    visits: Ints  # By phase.
    tries: Ints  # By action.


@dataclass
class Chooser:
    """Fill `advantage.state` and `advantage.allowed` before each choice."""

    base: Sarsa
    advantage: Sarsa
    tolls: Floats  # By action.
    base_paces: Floats  # Each row's step, as a multiple of its Sarsa's `alpha`.
    paces: Floats
    toll: float = 0.0  # Of the last choice.


def new_weights(scales: Sequence[Scale], phases: int, actions: int) -> Weights:
    base, advantage = (tiles.new_weights(scales, rows, TILINGS) for rows in (phases, actions))
    return Weights(base, advantage, np.zeros(phases, np.int64), np.zeros(actions, np.int64))


def new_chooser(scales: Sequence[Scale], phases: int, actions: int) -> Chooser:
    base, advantage = (tiles.new_sarsa(scales, rows, TILINGS) for rows in (phases, actions))
    return Chooser(base, advantage, np.zeros(actions), np.ones(phases), np.ones(actions))


def tune(chooser: Chooser, learning: bool, epsilon: float, gamma: float, lambda_: float) -> None:
    for sarsa in (chooser.base, chooser.advantage):
        sarsa.learning, sarsa.epsilon, sarsa.gamma, sarsa.lambda_ = learning, epsilon, gamma, lambda_


def set_steps(chooser: Chooser, weights: Weights, alpha: float) -> None:
    """For the next match. `alpha` is the step of an action that was never tried."""
    for sarsa, paces, first, slowing in (
        (chooser.base, chooser.base_paces, BASE_STEP, 1 + weights.visits / BASE_HALVING),
        (chooser.advantage, chooser.paces, alpha, 1 + weights.tries / HALVING),
    ):
        sarsa.alpha, paces[:] = first / float(slowing.max()), slowing.max() / slowing


def earn(chooser: Chooser, reward: float) -> None:
    """Once a cycle."""
    tiles.earn(chooser.base, reward, 1)


def choose(chooser: Chooser, weights: Weights, phase: int, memory: Memory) -> int:
    base, advantage = chooser.base, chooser.advantage
    if base.learning:
        for variable in range(len(base.state)):
            base.state[variable] = advantage.state[variable]
        for each in range(len(base.allowed)):
            base.allowed[each] = each == phase
        surprise, discount = base.earned - chooser.toll - base.expected, base.discount
        tiles.decide(base, weights.base, memory)
        advantage.earned, advantage.discount = surprise + discount * base.values[phase], discount
    action = tiles.decide(advantage, weights.advantage, memory)
    if base.learning:
        _pace(base, phase, chooser.base_paces[phase])
        _pace(advantage, action, chooser.paces[action])
        weights.visits[phase] += 1
        weights.tries[action] += 1
        chooser.toll = chooser.tolls[action]
    return action


def _pace(sarsa: Sarsa, row: int, pace: float) -> None:
    """A weight moves in proportion to its trace, so the traces just laid can carry their row's step."""
    for variable in range(len(sarsa.state)):
        for tile in range(sarsa.active[variable], sarsa.active[variable] + TILINGS * sarsa.used[variable]):
            sarsa.traces[row, tile] = pace


def end_episode(chooser: Chooser, weights: Weights) -> None:
    chooser.advantage.earned = chooser.base.earned - chooser.toll - chooser.base.expected
    tiles.end_episode(chooser.base, weights.base)
    tiles.end_episode(chooser.advantage, weights.advantage)


def abandon_episode(chooser: Chooser) -> None:
    tiles.abandon_episode(chooser.base)
    tiles.abandon_episode(chooser.advantage)
