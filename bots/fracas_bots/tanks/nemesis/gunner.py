"""The paper's Q-learning gunner, which chooses a gun and a power for each burst of five bullets."""

from dataclasses import dataclass, field

import numpy as np

from fracas import Floats, Ints, Memory, ints, random

BURST = 5
POWERS = (0.5, 1.0, 2.0, 3.0, 1.0, 2.0)  # By action.
FIRST_SPRAY = 4  # The actions before it use the main gun.
STARTING_TABLE = (
    (0.7, 0.5, 0.5, 0.5, 0.5, 0.5),
    (0.5, 0.5, 0.5, 1.5, 0.5, 0.5),
    (0.5, 0.5, 0.5, 1.5, 0.5, 0.5),
)
RATE = 0.5


@dataclass
class Burst:
    state: int = 0
    action: int = -1  # Until the first is chosen.
    shots: int = 0
    hits: int = 0
    taken: Ints = ints(len(POWERS))  # How often each action was chosen.


@dataclass
class Brain:
    """Extend it with `gun`, the main gun's knowledge."""

    table: Floats = field(default_factory=lambda: np.array(STARTING_TABLE))


def best_action(table: Floats, state: int, first: int, step: int) -> int:
    """Among every `step`th action from `first`. A tie goes to the earlier."""
    best = first
    for action in range(first, table.shape[1], step):
        if table[state, action] > table[state, best]:
            best = action
    return best


def q_learn(
    table: Floats, state: int, action: int, reward: float, next_state: int, rate: float, discount: float
) -> None:
    future = table[next_state, best_action(table, next_state, 0, 1)]
    table[state, action] += rate * (reward + discount * future - table[state, action])


def state_after(hits: int) -> int:
    return 0 if hits == 0 else 1 if hits <= 2 else 2


def choose(table: Floats, burst: Burst, memory: Memory, greed: float, discount: float, learning: bool) -> int:
    """The action for the next bullet. As in the paper, a burst is judged as soon as its last is fired."""
    if burst.shots >= BURST:
        state = state_after(burst.hits)
        if learning:
            q_learn(table, burst.state, burst.action, 2.0 * (burst.hits - 1), state, RATE, discount)
        burst.state, burst.action, burst.shots, burst.hits = state, -1, 0, 0
    if burst.action < 0:
        exploring = learning and random(memory) >= greed
        burst.action = (
            int(len(POWERS) * random(memory)) if exploring else best_action(table, burst.state, 0, 1)
        )
        burst.taken[burst.action] += 1
    return burst.action
