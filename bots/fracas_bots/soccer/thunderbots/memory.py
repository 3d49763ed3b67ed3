"""The learner's options, its model, and how it is trained."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

import numpy as np

from fracas import Ints, ints
from fracas.learning import Course, Learner, Played
from fracas_bots.soccer import behaviours as b
from fracas_bots.soccer.player import Player
from fracas_bots.soccer.plays import PLAYS, POSITIONS
from fracas_bots.soccer.thunderbots.chooser import (
    TILINGS,
    Chooser,
    Weights,
    new_chooser,
    new_weights,
    set_steps,
    tune,
)
from fracas_bots.soccer.thunderbots.variables import PLAY_SCALES, VARIABLES, chosen_variables
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Start

# An action is a phase, a behaviour, and whether the goalie has it too.
ACTIONS = (
    (b.ON_BALL, b.USUAL, 1),
    (b.ON_BALL, b.SHOOT, 0),
    (b.ON_BALL, b.PASS, 1),
    (b.ON_BALL, b.THROUGH, 1),
    (b.ON_BALL, b.DRIBBLE, 0),
    (b.ON_BALL, b.CLEAR, 1),
    (b.ATTACKING, b.USUAL, 1),
    (b.ATTACKING, b.SUPPORT, 0),
    (b.ATTACKING, b.RUN, 0),
    (b.ATTACKING, b.COVER, 0),
    (b.DEFENDING, b.USUAL, 1),
    (b.DEFENDING, b.PRESS, 1),
    (b.DEFENDING, b.MARK, 0),
    (b.DEFENDING, b.COVER, 1),
    (b.CHALLENGING, b.USUAL, 0),
    (b.CHALLENGING, b.CHARGE, 0),
)
SHIPPED = Path(__file__).with_name("model.npz")
SHIPPED_WITHOUT_TRACES = SHIPPED.with_name("model-without-traces.npz")
PHASES = 4
SCALES = tuple(VARIABLES.values())
PLAY_ACTIONS = 1 + len(PLAYS)  # The first is the script's choice.
PLAY_GAMMA = 0.999
# In goals, for leaving the script. The more that a phase has to choose from, and the rarer it is, the
# likelier that some behaviour looks best by luck.
_PHASE_TOLLS = {b.ON_BALL: 0.008, b.ATTACKING: 0.003, b.DEFENDING: 0.003, b.CHALLENGING: 0.0}
TOLLS = np.array([_PHASE_TOLLS[phase] * (behaviour != b.USUAL) for phase, behaviour, _ in ACTIONS])


@dataclass
class Brain:
    """Every position has one. Only the captain uses `plays`."""

    behaviours: Weights = field(default_factory=lambda: new_weights(SCALES, PHASES, len(ACTIONS)))
    plays: Weights = field(default_factory=lambda: new_weights(PLAY_SCALES, 1, PLAY_ACTIONS))
    variables: Ints = ints(len(VARIABLES))


@dataclass
class Progress:
    """Through the match."""

    behaviours: Chooser = field(default_factory=lambda: new_chooser(SCALES, PHASES, len(ACTIONS)))
    plays: Chooser = field(default_factory=lambda: new_chooser(PLAY_SCALES, 1, PLAY_ACTIONS))
    lead: int = 0
    phase: int = -1  # Of the last choice of behaviour.
    behaviour_left: int = 0  # Cycles until it is made again.
    play: int = 0
    play_left: int = 0


def goal_difference(played: Played, place: int) -> float:
    return float(played.players[place].stats["goals"] - played.players[1 - place].stats["goals"])


@dataclass
class Memory(Learner, Player):
    kind: ClassVar[str] = "thunderbots"
    shipped: ClassVar[Path | None] = SHIPPED
    course: ClassVar[Course] = Course(("scripted",), 600, 1, measure="goal difference", read=goal_difference)

    learning: bool = False
    learned_behaviours: bool = True  # If false, they are left to the script.
    learned_plays: bool = True
    alpha: float = 0.008  # The first step of each action.
    epsilon: float = 0.5
    gamma: float = 0.99  # For each cycle.
    traces: float = 0.6  # λ, for each decision.
    territory: float = 0.001  # The reward for a cycle with the ball in their goal mouth. A goal is 1.
    caution: float = 1.0  # Scales the tolls.

    variables: str = ""  # For every role that has none of its own. By default the model's, or `paper`.
    goalie: str = ""
    centre_back: str = ""
    back: str = ""
    holding_midfielder: str = ""
    midfielder: str = ""
    wing: str = ""
    striker: str = ""

    brain: Brain = field(default_factory=Brain)
    progress: Progress = field(default_factory=Progress)

    def check(self) -> None:
        for name in ("alpha", "epsilon", "gamma", "traces", "territory"):
            if not 0 <= getattr(self, name) <= 1:
                raise FracasError(f"Bad option: `{name}` must be from 0 to 1.")
        if not 0 <= self.caution <= 100:
            raise FracasError("Bad option: `caution` must be from 0 to 100.")
        super().check()
        model = self._read()
        for position in POSITIONS:
            asked, trained = self._asked(position), model.get(f"{position}/variables")
            if asked is not None and trained is not None and not np.array_equal(asked, trained):
                raise FracasError(
                    f"The model's {position} was trained on other variables. Train one for these, with "
                    "`fracas train`, or give model=none."
                )

    def _asked(self, position: str) -> Ints | None:
        text = getattr(self, position.removeprefix("left_").removeprefix("right_")) or self.variables
        return chosen_variables(text) if text else None

    def part(self, start: Start) -> str:
        return POSITIONS[self.mind.position] if self.number else "coach"

    def untrained(self, start: Start) -> None:
        brain, asked = self.brain, self._asked(POSITIONS[self.mind.position])
        brain.variables = chosen_variables("paper") if asked is None else asked
        brain.behaviours.advantage -= self.caution * TOLLS[:, None] / (TILINGS * brain.variables.sum())
        # Ties go to the script, so that the untrained team is the scripted one.
        brain.behaviours.advantage[[behaviour != b.USUAL for _, behaviour, _ in ACTIONS]] -= 1e-9
        brain.plays.advantage[1:] -= 1e-9

    def begin(self, start: Start) -> None:
        super().begin(start)
        self._pool_with_twin(self.part(start))
        progress, brain = self.progress, self.brain
        progress.behaviours.advantage.used[:] = brain.variables
        progress.behaviours.tolls[:] = self.caution * TOLLS
        for chooser, weights, gamma in (
            (progress.behaviours, brain.behaviours, self.gamma),
            (progress.plays, brain.plays, PLAY_GAMMA),
        ):
            tune(chooser, self.learning, self.epsilon, gamma, self.traces)
            set_steps(chooser, weights, self.alpha)

    def _pool_with_twin(self, position: str) -> None:
        """Left and right play one role, so both start from the mean of what they learned."""
        side, _, role = position.partition("_")
        model, twin = self._read(), {"left": f"right_{role}", "right": f"left_{role}"}.get(side)
        if twin and np.array_equal(model.get(f"{twin}/variables", ()), self.brain.variables):
            own = self.brain.behaviours
            for name, weights in (("base", own.base), ("advantage", own.advantage)):
                weights[:] = (weights + model[f"{twin}/behaviours.{name}"]) / 2
