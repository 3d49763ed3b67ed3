"""The Robocode case study of RLAI: SARSA's three tasks, what it expected of them, and what it left open."""

import asyncio

import numpy as np

from fracas import Floats
from fracas.learning import write_model
from fracas_bots.lab import Lab, Row
from fracas_bots.tanks.experiments import sarsa_figures
from fracas_bots.tanks.experiments.sarsa_outcomes import EXPECTED, SIDES, Policy, preset
from fracas_bots.tanks.experiments.sarsa_trials import (
    EXAMINED,
    NET,
    PRESET,
    PUBLISHED,
    SHARES,
    SHIPPED,
    TRIALS,
    WON,
    Runs,
    Trial,
)
from fracas_bots.tanks.sarsa.bot import DEFAULTS, MEMORIES
from fracas_bots.tanks.sarsa.journal import EXAM, Tally
from fracas_bots.tanks.sarsa.senses import Sense
from fracas_bots.tanks.sarsa.tasks import actions_of

RUNS, QUICK_RUNS = 16, 4
# Medians of the last ten rounds, read off the case study's box plots.
MOVING_WEIGHTS = {
    ("gun left", Sense.BEARING): 0.17,
    ("gun right", Sense.BEARING): 0.12,
    ("fire", Sense.BEARING): 0.24,
    ("gun left", Sense.GUN_SIDE): 0.09,
    ("gun right", Sense.GUN_SIDE): -0.01,
    ("fire", Sense.FUNNEL): 0.2,
}


async def run(lab: Lab) -> list[Row]:
    trials = [_shortened(trial) for trial in TRIALS if trial.quick] if lab.quick else list(TRIALS)
    lab.say(f"Playing {len(trials)} trials")
    results = dict(zip(trials, await asyncio.gather(*(_play(lab, trial) for trial in trials)), strict=True))
    rows = []
    for trial, runs in results.items():
        rows += _performance(trial, runs)
        if trial.name in EXAMINED:
            rows += _expectations(trial, runs)
        if trial.name == f"moving, {PUBLISHED}":
            rows += _weights(trial, runs)
    if lab.out:
        sarsa_figures.draw(lab, results)
    return rows


def _shortened(trial: Trial) -> Trial:
    """A higher rate makes up for some of the lessons left out."""
    if not trial.lessons:
        return trial._replace(exam=trial.exam // 3)
    lessons = max(trial.lessons // 10, EXAM)
    rate = float(str(DEFAULTS[trial.task]["rate"])) * trial.lessons / lessons
    return trial._replace(lessons=lessons, exam=trial.exam // 3, options=f"rate={rate:.6f}")


async def _play(lab: Lab, trial: Trial) -> Runs:
    model = "model=none"
    if trial.variant == SHIPPED:
        model = ""
    elif trial.variant == PRESET:
        path = lab.scratch / f"{trial.task}.npz"
        write_model(path, MEMORIES[trial.task].kind, vars(preset(trial.task)))
        model = f"model={path}"
    learning = f"learning=true,lessons={trial.lessons}" if trial.lessons else "learning=false"
    options = filter(None, [f"task={trial.task}", model, learning, trial.options, f"dump={lab.scratch}"])
    seeds = lab.seeds(trial.group, QUICK_RUNS if lab.quick else RUNS)
    bots = [f"sarsa:{','.join(options)}", trial.rival]
    dumps = [
        lab.dump(lab.scratch, one) for one in await lab.play("tanks", bots, seeds, trial.lessons + trial.exam)
    ]
    lab.say(f"Played {trial.name}")
    return Runs(*(np.array([dump[f"journal.{name}"] for dump in dumps]) for name in Runs._fields))


def _performance(trial: Trial, runs: Runs) -> list[Row]:
    if not trial.lessons:
        return [_frozen(f"{trial.name}: {measure}", measure, runs) for measure in trial.measures]
    exploring = [(trial.measures[0], "last lessons", EXAM - 1)]
    return [
        _mean(f"{trial.name}, {stage}: {measure}", measure, runs.measure(measure, page))
        for measure, stage, page in exploring + [(measure, "greedy", EXAM) for measure in trial.measures]
    ]


def _frozen(name: str, measure: str, runs: Runs) -> Row:
    """All the runs have the same weights, so their rounds are independent."""
    if measure != WON:
        return _mean(name, measure, runs.measure(measure, EXAM))
    totals = runs.tallies[:, EXAM].sum(axis=0)
    return _share(name, int(totals[Tally.WINS]), int(totals[Tally.ROUNDS]))


def _mean(name: str, measure: str, samples: Floats) -> Row:
    row = Row.of(name, samples)
    if measure != NET:
        row.low = max(row.low, 0.0)
    if measure in SHARES:
        row.high = min(row.high, 1.0)
    return row


def _share(name: str, count: int, total: int, published: float | None = None) -> Row:
    from scipy.stats import binomtest

    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return Row(name, published, count / total, float(low), float(high))


def _expectations(trial: Trial, runs: Runs) -> list[Row]:
    """The share of runs in which each holds."""
    policies = [Policy(trial.task, weights) for weights in runs.weights[:, EXAM]]
    return [
        _share(
            f"{trial.name}: {text}",
            sum(all(holds(policy, side) for side in SIDES) for policy in policies),
            len(policies),
            1.0 if trial.task in reported else None,
        )
        for text, holds, reported in EXPECTED.get(trial.task, ())
    ]


def _weights(trial: Trial, runs: Runs) -> list[Row]:
    return [
        Row.of(
            f"{trial.name}: weight of {feature.name.lower()} for {action.name}",
            runs.weights[:, EXAM, row, column],
            MOVING_WEIGHTS[action.name, feature],
        )
        for row, action in enumerate(actions_of(trial.task))
        for column, feature in enumerate(action.features)
        if (action.name, feature) in MOVING_WEIGHTS
    ]
