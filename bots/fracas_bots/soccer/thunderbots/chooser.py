"""SARSA(λ) for choices that matter far less than the state they are made in.

A value is split in two. The *base* is learned from every decision of a phase, whatever was chosen. The change
in the base is then added to the reward, as shaping, which leaves the best policy as it is. What remains to be
learned for each action is its small *advantage*, and an action that is seldom tried does not lag behind.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from fracas import Floats, Memory
from fracas_bots import tiles
from fracas_bots.tiles import Sarsa, Scale

TILINGS = 4
BASE_PACE = 30.0  # The base's step, as a multiple of the advantages'.


@dataclass
class Weights:
    base: Floats  # By phase and tile.
    advantage: Floats  # By action and tile.


@dataclass
class Chooser:
    """Fill `advantage.state` and `advantage.allowed` before each choice."""

    base: Sarsa
    advantage: Sarsa


def new_weights(scales: Sequence[Scale], phases: int, actions: int) -> Weights:
    return Weights(tiles.new_weights(scales, phases, TILINGS), tiles.new_weights(scales, actions, TILINGS))


def new_chooser(scales: Sequence[Scale], phases: int, actions: int) -> Chooser:
    return Chooser(tiles.new_sarsa(scales, phases, TILINGS), tiles.new_sarsa(scales, actions, TILINGS))


def tune(
    chooser: Chooser, learning: bool, alpha: float, epsilon: float, gamma: float, lambda_: float
) -> None:
    for sarsa, pace in ((chooser.base, BASE_PACE), (chooser.advantage, 1.0)):
        sarsa.learning, sarsa.alpha, sarsa.epsilon = learning, min(pace * alpha, 1.0), epsilon
        sarsa.gamma, sarsa.lambda_ = gamma, lambda_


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
        surprise, discount = base.earned - base.expected, base.discount
        tiles.decide(base, weights.base, memory)
        advantage.earned, advantage.discount = surprise + discount * base.values[phase], discount
    return tiles.decide(advantage, weights.advantage, memory)


def end_episode(chooser: Chooser, weights: Weights) -> None:
    chooser.advantage.earned = chooser.base.earned - chooser.base.expected
    tiles.end_episode(chooser.base, weights.base)
    tiles.end_episode(chooser.advantage, weights.advantage)


def abandon_episode(chooser: Chooser) -> None:
    tiles.abandon_episode(chooser.base)
    tiles.abandon_episode(chooser.advantage)
