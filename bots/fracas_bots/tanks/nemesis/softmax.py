"""The network of `nemesis-2`: from a situation, the odds of each steering and of each throttle.

Few of its inputs are on at once, so it is given their indices. The hidden layer is rectified.
"""

import math
from dataclasses import dataclass

import numpy as np

from fracas import Floats, Ints, floats, ints
from fracas_bots.tanks.nemesis.habits import BINS, STEERINGS, THROTTLES
from fracas_jit import outlined

HIDDEN = 24
OUTPUTS = STEERINGS + THROTTLES


@dataclass
class Network:
    into_hidden: Floats = floats(sum(BINS), HIDDEN)
    into_output: Floats = floats(HIDDEN, OUTPUTS)
    bias: Floats = floats(OUTPUTS)


@dataclass
class Signals:
    inputs: Ints = ints(len(BINS))
    hidden: Floats = floats(HIDDEN)
    odds: Floats = floats(OUTPUTS)  # The steerings', then the throttles'.


def randomise(network: Network, seed: int) -> None:
    chance = np.random.default_rng(seed)
    network.into_hidden[...] = chance.normal(0.02, 0.1, network.into_hidden.shape)
    network.into_output[...] = chance.normal(0, 0.2, network.into_output.shape)


def normalise(odds: Floats, first: int, end: int) -> None:
    top, total = -math.inf, 0.0
    for output in range(first, end):
        top = max(top, odds[output])
    for output in range(first, end):
        odds[output] = math.exp(odds[output] - top)
        total += odds[output]
    for output in range(first, end):
        odds[output] /= total


@outlined
def forward(network: Network, signals: Signals) -> None:
    hidden, odds = signals.hidden, signals.odds
    for node in range(HIDDEN):
        hidden[node] = 0.0
    for source in signals.inputs:
        for node in range(HIDDEN):
            hidden[node] += network.into_hidden[source, node]
    for output in range(OUTPUTS):
        odds[output] = network.bias[output]
    for node in range(HIDDEN):
        activation = hidden[node]
        if activation > 0:
            for output in range(OUTPUTS):
                odds[output] += activation * network.into_output[node, output]
    normalise(odds, 0, STEERINGS)
    normalise(odds, STEERINGS, OUTPUTS)


@outlined
def train(network: Network, signals: Signals, steering: int, throttle: int, rate: float) -> float:
    """One step down the gradient of the cross-entropy. Gives the odds that it had of both controls."""
    forward(network, signals)
    errors = signals.odds
    odds = errors[steering] * errors[STEERINGS + throttle]
    errors[steering] -= 1
    errors[STEERINGS + throttle] -= 1
    for node in range(HIDDEN):
        activation, blame = signals.hidden[node], 0.0
        if activation > 0:
            for output in range(OUTPUTS):
                blame += errors[output] * network.into_output[node, output]
                network.into_output[node, output] -= rate * errors[output] * activation
            for source in signals.inputs:
                network.into_hidden[source, node] -= rate * blame
    for output in range(OUTPUTS):
        network.bias[output] -= rate * errors[output]
    return float(odds)


def pick(odds: Floats, first: int, count: int, draw: float) -> int:
    """The choice among `count` outputs that a draw from 0 to 1 falls on."""
    for choice in range(count - 1):
        draw -= odds[first + choice]
        if draw < 0:
            return choice
    return count - 1
