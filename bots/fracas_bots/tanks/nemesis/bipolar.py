"""The paper's network: one hidden layer, bipolar sigmoids and no bias, trained by back-propagation."""

import math
from dataclasses import dataclass

import numpy as np

from fracas import Floats, floats
from fracas_jit import outlined

INPUTS, HIDDEN, OUTPUTS = 12, 11, 2
MOST_HIDDEN = 16  # Room for any size, so that no size needs compiling anew.


@dataclass
class Network:
    size: int = HIDDEN  # The hidden nodes in use.
    into_hidden: Floats = floats(MOST_HIDDEN, INPUTS)
    into_output: Floats = floats(OUTPUTS, MOST_HIDDEN)
    hidden: Floats = floats(MOST_HIDDEN)
    output: Floats = floats(OUTPUTS)


def randomise(network: Network, seed: int) -> None:
    chance = np.random.default_rng(seed)
    for weights in (network.into_hidden[: network.size], network.into_output[:, : network.size]):
        weights[...] = chance.uniform(-0.25, 0.25, weights.shape)


def bipolar(total: float) -> float:
    """2 / (1 + exp(-total)) - 1, in a form that cannot overflow."""
    return math.tanh(total / 2)


def slope(activation: float) -> float:
    return (1 - activation * activation) / 2


@outlined
def forward(network: Network, inputs: Floats) -> None:
    for node in range(network.size):
        total = 0.0
        for source in range(INPUTS):
            total += network.into_hidden[node, source] * inputs[source]
        network.hidden[node] = bipolar(total)
    for node in range(OUTPUTS):
        total = 0.0
        for source in range(network.size):
            total += network.into_output[node, source] * network.hidden[source]
        network.output[node] = bipolar(total)


def train(network: Network, inputs: Floats, right: float, ahead: float, rate: float) -> float:
    """One step down the gradient of half the squared error. Gives the squared error before it."""
    forward(network, inputs)
    right_error, ahead_error = right - network.output[0], ahead - network.output[1]
    right_delta, ahead_delta = right_error * slope(network.output[0]), ahead_error * slope(network.output[1])
    for node in range(network.size):
        activation = network.hidden[node]
        blame = right_delta * network.into_output[0, node] + ahead_delta * network.into_output[1, node]
        network.into_output[0, node] += rate * right_delta * activation
        network.into_output[1, node] += rate * ahead_delta * activation
        for source in range(INPUTS):
            network.into_hidden[node, source] += rate * blame * slope(activation) * inputs[source]
    return float(right_error * right_error + ahead_error * ahead_error)
