"""Minimax-Q with a blind keeper, beside the game's value. All figures are goals for each kick."""

import asyncio

import numpy as np
from scipy.optimize import linprog

from fracas import Floats, shootout
from fracas.learning import Played
from fracas_bots.lab import Lab, Row
from fracas_bots.shootout import grid
from fracas_bots.shootout.courses import goal_rate
from fracas_bots.shootout.grid import AIMS, CALM

SURVEYS, SURVEY_KICKS = 64, 15_625
UNSEEN = grid.kick_index(shootout.Kick(0, 0, 0))


def value_of(chances: Floats) -> float:
    """The most that the shooter can be sure of, by a solver that the players do not use."""
    kicks, dives = chances.shape
    solution = linprog(
        c=[0] * kicks + [-1],
        A_ub=np.column_stack([-chances.T, np.ones(dives)]),
        b_ub=np.zeros(dives),
        A_eq=[[1] * kicks + [0]],
        b_eq=[1],
    )
    return float(-solution.fun)


async def run(lab: Lab) -> list[Row]:
    count, lessons = (8, 50_000) if lab.quick else (16, 200_000)
    surveys, runs = await asyncio.gather(
        _play(lab, lab.seeds("survey", SURVEYS), SURVEY_KICKS, 1),
        _play(lab, lab.seeds("minimax", count), lessons, 5000),
    )
    chances = _chances(lab, surveys)
    kicks = [lab.dump(lab.scratch, played, 0)["policy.kicks"][CALM, :AIMS] for played in runs]
    dives = [lab.dump(lab.scratch, played, 1)["policy.dives"][CALM, UNSEEN] for played in runs]
    quarters = Row.of("", (value_of(_chances(lab, surveys[part::4])) for part in range(4)))
    value, error = value_of(chances), quarters.high - quarters.ours
    return [
        Row("blind keeper: the game's value", None, value, value - error, value + error),
        Row.of("blind keeper: minimax-Q vs minimax-Q", (goal_rate(played) / 100 for played in runs)),
        Row.of("blind keeper: minimax-Q shooter vs the best reply", ((mix @ chances).min() for mix in kicks)),
        Row.of("blind keeper: the best reply vs minimax-Q keeper", ((chances @ mix).max() for mix in dives)),
    ]


def _chances(lab: Lab, surveys: list[Played]) -> Floats:
    """Of a goal, for each kick and dive. They are counted in matches of their own, on the real rules."""
    memories = [lab.dump(lab.scratch, played) for played in surveys]
    goals, tries = (sum(one[f"brain.{name}"][CALM, :AIMS] for one in memories) for name in ("goals", "tries"))
    return np.asarray(goals / tries)


async def _play(lab: Lab, seeds: list[int], learn: int, play: int) -> list[Played]:
    rules = {"sight": "blind", "learn_kicks": learn, "play_kicks": play}
    return await lab.play("shootout", [f"minimax-q:dump={lab.scratch}"] * 2, seeds, 1, rules)
