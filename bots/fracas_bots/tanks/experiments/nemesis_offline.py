"""The experiments that the paper ran outside a battle, on recorded moves."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from fracas import Floats
from fracas.learning.flat import fill
from fracas_bots.lab import Lab, Row
from fracas_bots.tanks.nemesis.bipolar import HIDDEN, Network, randomise
from fracas_bots.tanks.nemesis.logbook import Logbook, examples, train_offline

PUBLISHED_ERRORS = {"crazy": {5: 0.863, 10: 0.741, 15: 0.732}, "spinbot": {5: 0.326, 10: 0.271, 15: 0.312}}
RATES = (0.05, 0.2, 0.4, 0.8, 1.6)
THINNED = 3  # The paper has 120 to 180 sightings a round: about a third of ours.


def logbook_in(memory: Mapping[str, Any]) -> Logbook:
    log = Logbook()
    fill(log, {name.removeprefix("log."): array for name, array in memory.items() if name.startswith("log.")})
    return log


def error_curves(lab: Lab, records: Sequence[Floats], size: int, rate: float, epochs: int) -> Floats:
    """A row for each record, from a network of its own."""
    curves = []
    for rows, seed in zip(records, lab.seeds("weights", len(records)), strict=True):
        network = Network(size)
        randomise(network, seed)
        curves.append(train_offline(network, rows, rate, epochs))
    return np.array(curves)


def hidden_sizes(lab: Lab, logs: Mapping[str, Sequence[Logbook]]) -> list[Row]:
    rows = []
    with lab.figure("error-by-hidden-size") as figure:
        for axes, (rival, published) in zip(figure.subplots(1, 2), PUBLISHED_ERRORS.items(), strict=True):
            axes.plot(list(published), list(published.values()), "kx:", label="Published")
            for every, note in ((1, ""), (THINNED, f", one scan in {THINNED}")):
                records, new = [examples(log, every) for log in logs[rival]], []
                for size in published:
                    errors = error_curves(lab, records, size, 0.8, 100)[:, -1]
                    new.append(Row.of(f"error on {rival}, {size} hidden{note}", errors, published[size]))
                ours, bars = [row.ours for row in new], [row.high - row.ours for row in new]
                axes.errorbar(list(published), ours, bars, fmt="o-", capsize=3, label=f"Ours{note}")
                rows += new
            axes.set(title=rival, xlabel="Hidden nodes", xticks=list(published), ylim=(0, None))
            axes.set_ylabel("Mean squared error in epoch 100")
            axes.legend()
    return rows


def learning_rates(lab: Lab, logs: Sequence[Logbook]) -> list[Row]:
    rows, records = [], [examples(log) for log in logs]
    with lab.figure("figure-5-error-by-learning-rate") as figure:
        axes = figure.add_subplot(
            title="Offline training on walls", xlabel="Epoch", ylabel="Mean squared error"
        )
        for rate in RATES:
            curves = error_curves(lab, records, HIDDEN, rate, 70)
            rows.append(Row.of(f"error on walls, rate {rate}", curves[:, -1]))
            axes.plot(np.arange(1, 71), curves.mean(axis=0), label=f"Rate {rate}")
        axes.set_ylim(bottom=0)
        axes.legend()
    return rows
