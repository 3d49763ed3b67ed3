"""Keepers that learn when to hold and where to pass, by tile-coded SARSA(λ).

Each has weights of its own. A choice earns the time until that keeper's next one, or the episode's end.
"""

import math
from dataclasses import dataclass, field
from pathlib import Path

from fracas import Floats, soccer
from fracas.learning import Arrays, Course, Learner, Played
from fracas_bots import tiles
from fracas_bots.keepaway.keeping import carry_out, must_choose
from fracas_bots.keepaway.player import Player, team_bot
from fracas_bots.keepaway.situation import MATE_ANGLE, MATE_DISTANCE, RANKS, TAKER_DISTANCE, VARIABLES
from fracas_bots.keepaway.taking import take
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Start
from fracas_protocol.pitch import CYCLES_A_SECOND

USUAL_SIZE = 20.0  # In a larger square, distances are scaled down to this.
ACROSS, TO_CENTRE, ANGLE = tiles.Scale(0, 27, 3), tiles.Scale(0, 14, 2), tiles.Scale(0, 180, 10)
CLOSING = tiles.Scale(0, 9, 1)  # A taker runs a metre a cycle, and the moment to pass lasts about that long.
GROUPS = (ACROSS, TO_CENTRE, ACROSS, ANGLE, CLOSING, TO_CENTRE)
SCALES = (TO_CENTRE, *(scale for scale in GROUPS for _ in range(RANKS)))
FIRST_PASS_VALUE = 0.6  # Of holding's, so that a new keeper learns to pass when it must, and not before.
CHOICES = 1 + RANKS


def mean_seconds(played: Played, place: int = 0) -> float:
    return float(played.players[place].stats["mean_seconds"])


@dataclass
class Brain:
    weights: Floats = field(default_factory=lambda: tiles.new_weights(SCALES, CHOICES))
    hours: float = 0.0  # Of play that it has learnt from.


@dataclass
class Memory(Learner, Player):
    kind = "keepaway SARSA"
    shipped = Path(__file__).with_name("sarsa-keepers.npz")
    course = Course(("takers",), matches=50, rounds=40, measure="seconds an episode", read=mean_seconds)

    alpha: float = 0.4
    epsilon: float = 0.005
    settling_hours: float = 6.0  # After this much play those two are halved. 0 keeps them as they are.
    gamma: float = 0.98  # For each cycle.
    trace_decay: float = 0.5
    brain: Brain = field(default_factory=Brain)
    sarsa: tiles.Sarsa = field(default_factory=lambda: tiles.new_sarsa(SCALES, CHOICES))
    chose_at: int = 0

    def check(self) -> None:
        super().check()
        for name in ("alpha", "epsilon", "gamma", "trace_decay"):
            if not 0 <= getattr(self, name) <= 1:
                raise FracasError(f"Bad option: `{name}` must be from 0 to 1.")
        if not 0 <= self.settling_hours < math.inf:
            raise FracasError("Bad option: `settling_hours` must be a number from 0 up.")

    def adopt(self, arrays: Arrays) -> None:
        super().adopt(arrays)
        if self.brain.hours < 0:
            raise ValueError("its hours are negative")

    def part(self, start: Start) -> str:
        return f"keeper {start.number}"

    def begin(self, start: Start) -> None:
        super().begin(start)
        self._fit_teams()
        self.sarsa.learning, self.sarsa.gamma, self.sarsa.lambda_ = (
            self.learning,
            self.gamma,
            self.trace_decay,
        )
        settle(self)

    def untrained(self, start: Start) -> None:
        """Holding starts at the value of never losing the ball, so that only losing it is news."""
        self._fit_teams()
        endless = 1 / CYCLES_A_SECOND / (1 - self.gamma) if self.gamma < 1 else 0.0
        tiles.set_values(self.sarsa, self.brain.weights, [endless] + [FIRST_PASS_VALUE * endless] * RANKS)

    def _fit_teams(self) -> None:
        mates, takers = min(self.mind.mates - 1, RANKS), min(self.mind.rivals, RANKS)
        self.sarsa.allowed[1 + mates :] = 0
        for first in range(MATE_DISTANCE, VARIABLES, RANKS):
            self.sarsa.used[first + (mates if first < TAKER_DISTANCE else takers) : first + RANKS] = 0


def tick(view: soccer.View, memory: Memory, order: soccer.Order) -> None:
    mind, sarsa = memory.mind, memory.sarsa
    if not mind.keeping:
        take(view, mind, order)
    elif must_choose(view, mind, order):
        shrink = min(USUAL_SIZE / mind.size, 1.0)
        for index in range(VARIABLES):
            is_angle = MATE_ANGLE <= index < MATE_ANGLE + RANKS
            sarsa.state[index] = mind.situation.variables[index] * (1.0 if is_angle else shrink)
        earn_time(view, memory)
        carry_out(view.me, mind, order, tiles.decide(sarsa, memory.brain.weights, memory))


def earn_time(view: soccer.View, memory: Memory) -> None:
    for _ in range(view.time - memory.chose_at):
        tiles.earn(memory.sarsa, 1 / CYCLES_A_SECOND, 1)
    memory.chose_at = view.time


def end_episode(view: soccer.View, memory: Memory) -> None:
    if view.time < memory.mind.episode_cycles:
        earn_time(view, memory)
        tiles.end_episode(memory.sarsa, memory.brain.weights)
    else:
        tiles.abandon_episode(memory.sarsa)
    memory.chose_at = 0
    if memory.learning and memory.mind.keeping:
        memory.brain.hours += view.time / (3600 * CYCLES_A_SECOND)
        settle(memory)


def settle(memory: Memory) -> None:
    """Once the ball is seldom lost, big steps and random choices would be the main causes of losing it."""
    age = memory.brain.hours / memory.settling_hours if memory.settling_hours > 0 else 0.0
    memory.sarsa.alpha, memory.sarsa.epsilon = memory.alpha / (1 + age), memory.epsilon / (1 + age)


bot = team_bot(tick, Memory, round_end=end_episode)
