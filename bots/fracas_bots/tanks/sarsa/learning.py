"""Semi-gradient n-step SARSA (Sutton and Barto, 2nd edition, section 10.2). Nothing here knows of tanks.

Each action's value is linear in its own choice of the senses. The actions are shared out among agents,
which all choose at every step, each for a reward of its own.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from fracas import Floats, Ints, floats, ints, random
from fracas.learning import Learner

AGENTS, ACTIONS, FEATURES, SENSES = 5, 14, 8, 27
TAPE = 640  # Steps: the longest return, and a bullet's flight on top.


@dataclass
class Brain:
    weights: Floats = floats(ACTIONS, FEATURES)
    baselines: Floats = floats(AGENTS)  # An intercept that an agent's actions share.


@dataclass
class Wiring:
    """Who chooses among which actions, by which senses."""

    agents: int = 0
    first_action: Ints = ints(AGENTS + 1)  # An agent's actions end where the next one's begin.
    feature_count: Ints = ints(ACTIONS)
    features: Ints = ints(ACTIONS, FEATURES)  # Indices into the senses.


@dataclass
class Tape:
    """The steps of this episode that are yet to be learnt from, as rings."""

    now: int = 0  # The step that comes next.
    oldest: int = 0
    senses: Floats = floats(TAPE, SENSES)
    actions: Ints = ints(TAPE, AGENTS)
    returns: Floats = floats(TAPE, AGENTS)


@dataclass
class Sarsa(Learner):
    n: Annotated[int, Meta(ge=1, le=500)] = 100  # Rewards in a return.
    gamma: Annotated[float, Meta(ge=0, le=1)] = 0.9
    epsilon: Annotated[float, Meta(ge=0, le=1)] = 0.15
    rate: Annotated[float, Meta(ge=0, le=0.05)] = 0.001
    brain: Brain = field(default_factory=Brain)
    wiring: Wiring = field(default_factory=Wiring)
    tape: Tape = field(default_factory=Tape)


def wire(wiring: Wiring, agents: Sequence[Sequence[Sequence[int]]]) -> None:
    """`agents` lists each agent's actions, and each action's senses."""
    wiring.agents = len(agents)
    for agent, actions in enumerate(agents):
        wiring.first_action[agent + 1] = wiring.first_action[agent] + len(actions)
        for action, senses in enumerate(actions, wiring.first_action[agent]):
            wiring.feature_count[action] = len(senses)
            wiring.features[action, : len(senses)] = senses


def value(memory: Sarsa, senses: Floats, agent: int, action: int) -> float:
    total: float = memory.brain.baselines[agent]
    for feature in range(memory.wiring.feature_count[action]):
        total += memory.brain.weights[action, feature] * senses[memory.wiring.features[action, feature]]
    return total


def choose(memory: Sarsa, senses: Floats, agent: int, epsilon: float) -> int:
    """The best action, or with chance `epsilon` any. Ties are drawn by lot."""
    first, end = int(memory.wiring.first_action[agent]), int(memory.wiring.first_action[agent + 1])
    if random(memory) < epsilon:
        return first + int(random(memory) * (end - first))
    best, best_value, ties = first, 0.0, 0
    for action in range(first, end):
        worth = value(memory, senses, agent, action)
        if ties == 0 or worth > best_value:
            best, best_value, ties = action, worth, 1
        elif worth == best_value:
            ties += 1
            if random(memory) * ties < 1:
                best = action
    return best


def take_step(memory: Sarsa, senses: Floats, epsilon: float, actions: Ints) -> None:
    """Fill in each agent's action, and put the step on the tape."""
    tape = memory.tape
    row = tape.now % TAPE
    for sense in range(len(senses)):
        tape.senses[row, sense] = senses[sense]
    for agent in range(memory.wiring.agents):
        actions[agent] = choose(memory, senses, agent, epsilon)
        tape.actions[row, agent], tape.returns[row, agent] = actions[agent], 0.0
    tape.now += 1


def credit(memory: Sarsa, agent: int, step: int, reward: float) -> None:
    """Pay `step` in full, even long afterwards, and the steps before it at a discount."""
    if reward == 0:
        return
    for earlier in range(step, max(step - memory.n, memory.tape.oldest - 1), -1):
        memory.tape.returns[earlier % TAPE, agent] += reward
        reward *= memory.gamma


def descend(memory: Sarsa, senses: Floats, agent: int, action: int, target: float) -> None:
    """One step down the gradient of half the squared error."""
    change = memory.rate * (target - value(memory, senses, agent, action))
    memory.brain.baselines[agent] += change
    for feature in range(memory.wiring.feature_count[action]):
        memory.brain.weights[action, feature] += change * senses[memory.wiring.features[action, feature]]


def learn(memory: Sarsa, unpaid: int, ended: bool) -> None:
    """Update each step whose n rewards are all in. `unpaid` is the first step that may still earn one."""
    tape = memory.tape
    while tape.oldest < tape.now:
        later = tape.oldest + memory.n
        if later > unpaid and not ended and tape.now - tape.oldest < TAPE:
            return
        row, later_row = tape.oldest % TAPE, later % TAPE
        discount = math.pow(memory.gamma, float(memory.n)) if later < tape.now else 0.0
        for agent in range(memory.wiring.agents):
            rest = value(memory, tape.senses[later_row], agent, tape.actions[later_row, agent])
            target = tape.returns[row, agent] + discount * rest
            descend(memory, tape.senses[row], agent, tape.actions[row, agent], target)
        tape.oldest += 1
