"""Linear SARSA(λ) over tiles, for decisions that come at uneven intervals.

The method is that of Stone, Sutton and Kuhlmann's keepers (2005): each variable is tiled alone, and traces
replace. Keep `weights = new_weights(SCALES, ACTIONS)` in the brain and `sarsa = new_sarsa(SCALES, ACTIONS)`
beside it in the memory. Then:

    earn(sarsa, reward, 1)                      on every tick, or once with the ticks gone by
    action = decide(sarsa, weights, memory)     after filling `sarsa.state` and `sarsa.allowed`
    end_episode(sarsa, weights)                 when no decision follows

A variable's tilings are evenly offset, so its tiles start one *step* apart. In that order, the tiles that
hold a value are next to each other, and a row of weights needs no hashing.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fracas import Floats, Ints, Memory, clamp, random

TILINGS = 32
FAINTEST_TRACE = 0.01  # A fainter one is dropped, which keeps the list of them short.


class Scale(NamedTuple):
    """A variable's range, and the width of its tiles. A value out of range counts as the nearer end."""

    low: float
    high: float
    width: float


@dataclass
class Sarsa:
    """All but the weights. The first group of fields is yours to set, at any time."""

    state: Floats  # By variable.
    allowed: Ints  # By action: 0 rules it out. At least one must be allowed.
    used: Ints  # By variable: 0 leaves it out. At least one must be used.
    learning: bool  # If not, the weights stay as they are, and every choice is the best known.
    alpha: float  # The share of an error that one update removes.
    epsilon: float  # How often a choice is random.
    gamma: float  # The discount for each tick.
    lambda_: float  # What is left of a trace after each decision, besides the discount.

    tilings: int
    low: Floats  # By variable, as are the next four.
    step: Floats
    steps: Ints
    first: Ints  # Where its tiles begin in a row of weights.
    active: Ints  # The first of the tiles that hold its present value.
    values: Floats  # By action, at the last decision.
    traces: Floats  # Shaped like the weights.
    live: Ints  # The traces that are not 0, each as `action * tiles + tile`.
    live_count: int = 0
    expected: float = 0.0  # The value of the last choice.
    earned: float = 0.0  # Since that choice, discounted.
    discount: float = 1.0  # Likewise.


def new_weights(scales: Sequence[Scale], actions: int, tilings: int = TILINGS) -> Floats:
    return np.zeros((actions, sum(_steps(scale, tilings) + tilings for scale in scales)))


def new_sarsa(scales: Sequence[Scale], actions: int, tilings: int = TILINGS) -> Sarsa:
    """With every variable used, every action allowed, and the published keepers' settings."""
    steps = np.array([_steps(scale, tilings) for scale in scales], np.int64)
    traces = new_weights(scales, actions, tilings)
    return Sarsa(
        state=np.zeros(len(scales)),
        allowed=np.ones(actions, np.int64),
        used=np.ones(len(scales), np.int64),
        learning=True,
        alpha=0.125,
        epsilon=0.01,
        gamma=1.0,
        lambda_=0.0,
        tilings=tilings,
        low=np.array([scale.low for scale in scales], np.float64),
        step=np.array([scale.width / tilings for scale in scales]),
        steps=steps,
        first=np.cumsum(steps + tilings) - (steps + tilings),
        active=np.zeros(len(scales), np.int64),
        values=np.zeros(actions),
        traces=traces,
        live=np.zeros(traces.size, np.int64),
    )


def set_values(sarsa: Sarsa, weights: Floats, values: Sequence[float]) -> None:
    """Start each action at one value in every state, with the variables now used. Not for compiled code."""
    used = np.repeat(sarsa.used != 0, sarsa.steps + sarsa.tilings)
    weights[...] = np.outer(values, used) / (np.count_nonzero(sarsa.used) * sarsa.tilings)


def _steps(scale: Scale, tilings: int) -> int:
    return math.ceil((scale.high - scale.low) / scale.width * tilings)


def earn(sarsa: Sarsa, reward: float, ticks: int) -> None:
    """Credit the last choice with a reward, and then let that many ticks go by."""
    sarsa.earned += sarsa.discount * reward
    for _ in range(ticks):
        sarsa.discount *= sarsa.gamma


def decide(sarsa: Sarsa, weights: Floats, memory: Memory) -> int:
    """Choose an action for `sarsa.state`, and learn from what the last choice led to."""
    evaluate(sarsa, weights)
    action = _choose(sarsa, memory)
    if sarsa.learning:
        _learn(sarsa, weights, sarsa.earned + sarsa.discount * sarsa.values[action])
        _replace_traces(sarsa, action)
        sarsa.expected = _value(sarsa, weights, action)  # Learning may have changed it.
    sarsa.earned, sarsa.discount = 0.0, 1.0
    return action


def end_episode(sarsa: Sarsa, weights: Floats) -> None:
    """Learn from what the last choice earned, with nothing more to come."""
    if sarsa.learning:
        _learn(sarsa, weights, sarsa.earned)
    abandon_episode(sarsa)


def abandon_episode(sarsa: Sarsa) -> None:
    """For one that is cut short, as by the clock: its last choice teaches nothing."""
    _fade_traces(sarsa, 0.0)
    sarsa.earned, sarsa.discount = 0.0, 1.0


def evaluate(sarsa: Sarsa, weights: Floats) -> None:
    """Fill `sarsa.values` for `sarsa.state`. An action that is not allowed gets minus infinity."""
    for variable in range(len(sarsa.state)):
        steps = (sarsa.state[variable] - sarsa.low[variable]) / sarsa.step[variable]
        sarsa.active[variable] = sarsa.first[variable] + int(clamp(steps, 0.0, float(sarsa.steps[variable])))
    for action in range(len(sarsa.values)):
        sarsa.values[action] = _value(sarsa, weights, action) if sarsa.allowed[action] else -math.inf


def _value(sarsa: Sarsa, weights: Floats, action: int) -> float:
    total = 0.0
    for variable in range(len(sarsa.state)):
        if sarsa.used[variable]:
            for tile in range(sarsa.active[variable], sarsa.active[variable] + sarsa.tilings):
                total += weights[action, tile]
    return total


def _choose(sarsa: Sarsa, memory: Memory) -> int:
    """The best action, or now and then any. Each of a tie has the same chance."""
    exploring = sarsa.learning and random(memory) < sarsa.epsilon
    chosen, best, ties = 0, -math.inf, 0
    for action in range(len(sarsa.values)):
        value = 0.0 if exploring else sarsa.values[action]
        if sarsa.allowed[action] and value >= best:
            ties = ties + 1 if value == best else 1
            if ties == 1 or random(memory) * ties < 1:
                chosen, best = action, value
    return chosen


def _learn(sarsa: Sarsa, weights: Floats, target: float) -> None:
    active_tiles = 0
    for variable in range(len(sarsa.used)):
        active_tiles += sarsa.tilings if sarsa.used[variable] else 0
    change = sarsa.alpha * (target - sarsa.expected) / active_tiles
    for index in range(sarsa.live_count):
        action, tile = divmod(sarsa.live[index], weights.shape[1])
        weights[action, tile] += change * sarsa.traces[action, tile]


def _replace_traces(sarsa: Sarsa, chosen: int) -> None:
    """The active tiles' traces become 1 for the chosen action, and 0 for the others."""
    for variable in range(len(sarsa.state)):
        for action in range(len(sarsa.values) if sarsa.used[variable] and sarsa.lambda_ > 0 else 0):
            for tile in range(sarsa.active[variable], sarsa.active[variable] + sarsa.tilings):
                sarsa.traces[action, tile] = 0.0
    _fade_traces(sarsa, sarsa.lambda_ * sarsa.discount)  # Also unlists those zeros, so none is listed twice.
    for variable in range(len(sarsa.state)):
        if sarsa.used[variable]:
            for tile in range(sarsa.active[variable], sarsa.active[variable] + sarsa.tilings):
                sarsa.traces[chosen, tile] = 1.0
                sarsa.live[sarsa.live_count] = chosen * sarsa.traces.shape[1] + tile
                sarsa.live_count += 1


def _fade_traces(sarsa: Sarsa, factor: float) -> None:
    kept = 0
    for index in range(sarsa.live_count):
        action, tile = divmod(sarsa.live[index], sarsa.traces.shape[1])
        trace = sarsa.traces[action, tile] * factor
        sarsa.traces[action, tile] = trace if trace >= FAINTEST_TRACE else 0.0
        if trace >= FAINTEST_TRACE:
            sarsa.live[kept] = sarsa.live[index]
            kept += 1
    sarsa.live_count = kept
