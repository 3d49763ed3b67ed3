"""The plots of `fracas reproduce sarsa`."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from fracas import Floats
from fracas_bots.lab import Lab, Row
from fracas_bots.tanks.experiments.sarsa_outcomes import Policy
from fracas_bots.tanks.experiments.sarsa_trials import EXAMINED, NET, PUBLISHED, Runs, Trial
from fracas_bots.tanks.sarsa.journal import EXAM
from fracas_bots.tanks.sarsa.tasks import actions_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def draw(lab: Lab, results: Mapping[Trial, Runs]) -> None:
    for group in dict.fromkeys(trial.group for trial in results if trial.lessons):
        with lab.figure(f"sarsa-curves-{group}") as figure:
            _curves(figure, {trial: runs for trial, runs in results.items() if trial.group == group})
    for trial, runs in results.items():
        if trial.name in EXAMINED:
            with lab.figure("sarsa-weights-" + re.sub(r"\W+", "-", trial.name)) as figure:
                _weights(figure, trial, runs)
        if trial.name == f"still, {PUBLISHED}":
            with lab.figure("sarsa-firing-angle") as figure:
                _firing_angles(figure, runs)


def _band(axes: "Axes", x: Floats, samples: Floats, label: str, color: str) -> None:
    """The mean over runs, which come first in `samples`, and its interval."""
    rows = [Row.of(label, column) for column in samples.T]
    axes.plot(x, [row.ours for row in rows], color=color, label=label)
    axes.fill_between(x, [row.low for row in rows], [row.high for row in rows], color=color, alpha=0.15, lw=0)


def _page_ends(trial: Trial) -> Floats:
    return np.linspace(0, trial.lessons, EXAM + 1, dtype=float)[1:]


def _curves(figure: "Figure", results: Mapping[Trial, Runs]) -> None:
    first = next(iter(results))
    measure = first.measures[0]
    training, frozen = figure.subplots(1, 2, sharey=True, width_ratios=(2, 1))
    for index, (trial, runs) in enumerate(results.items()):
        color, scores = f"C{index}", runs.measure(measure, EXAM)
        if trial.lessons:
            _band(training, _page_ends(trial), runs.measure(measure, slice(EXAM)), trial.variant, color)
        frozen.plot(index + np.linspace(-0.25, 0.25, len(scores)), scores, ".", color=color)
    training.set(xlabel="rounds", ylabel=measure, title="Learning: mean and 95% interval")
    training.legend()
    frozen.set_title("Frozen and greedy: each run")
    frozen.set_xticks(range(len(results)), [trial.variant for trial in results], rotation=30, ha="right")
    figure.suptitle(f"sarsa: {first.group}")


def _weights(figure: "Figure", trial: Trial, runs: Runs) -> None:
    actions = actions_of(trial.task)
    columns = 4 if len(actions) > 6 else (len(actions) + 1) // 2
    rows = -(-len(actions) // columns)
    figure.set_size_inches(4.4 * columns, 2.8 * rows)
    for row, action in enumerate(actions):
        axes = figure.add_subplot(rows, columns, row + 1, title=action.name, xlabel="rounds")
        axes.axhline(0, color="grey", lw=0.5)
        for column, feature in enumerate(action.features):
            history = runs.weights[:, :EXAM, row, column]
            _band(axes, _page_ends(trial), history, feature.name.lower().replace("_", " "), f"C{column}")
        axes.legend(fontsize="x-small", loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    figure.suptitle(f"Weights in {trial.name}: mean and 95% interval")


def _firing_angles(figure: "Figure", runs: Runs) -> None:
    axes = figure.subplots()
    angles = [Policy("still", weights).firing_angle() for weights in runs.weights[:, EXAM]]
    axes.plot(angles, runs.measure(NET, EXAM), "o", alpha=0.6)
    axes.axvline(2.5, color="grey", linestyle="--", label="half a step of the gun")
    axes.set(xlabel="greatest error at which it fires (degrees)", ylabel=NET)
    axes.set_title("Greedy play against a still rival: each run")
    axes.legend()
