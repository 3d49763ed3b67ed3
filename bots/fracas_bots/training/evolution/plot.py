"""Fitness by generation."""

import itertools
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from fracas_bots.training.evolution.checkpoint import Generation


def plot_fitness(axes: Axes, history: Sequence[Generation], title: str) -> None:
    """Each stage has its own battles, so the lines break where one ends."""
    axes.set(xlabel="Generation", ylabel="Fitness, as a share of the most", ylim=(-0.02, 1.02))
    axes.set_title(title, parse_math=False)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    for stage, group in itertools.groupby(enumerate(history, 1), lambda one: one[1].stage):
        numbers, generations = zip(*group, strict=True)
        for colour, name in (("C0", "best"), ("C1", "mean"), ("C7", "worst")):
            values = [getattr(generation, name) for generation in generations]
            axes.plot(numbers, values, ".-", color=colour, label=None if stage else name.capitalize())
        if stage:
            axes.axvline(
                numbers[0] - 0.5, color="0.6", linestyle=":", label="New stage" if stage == 1 else None
            )
    axes.legend()
