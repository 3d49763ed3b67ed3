"""The paper's five experiments: goals per 100 kicks, after the two have learnt for so long."""

import asyncio
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fracas.learning import Played, read_model, write_model
from fracas.learning.flat import flatten
from fracas_bots.lab import Lab, Row
from fracas_bots.shootout.courses import goal_rate
from fracas_bots.shootout.matrices import MIDDLE_LESSONS, Brain, Memory

MILLION = 1_000_000
PLAY_KICKS = 2000
RUNS, QUICK_RUNS = 16, 4
SHARES = 60  # The matches that share the late kicks of a million, in a quick run.


class Pairing(NamedTuple):
    shooter: int
    keeper: int

    @property
    def name(self) -> str:
        return f"shooter {self.shooter} vs keeper {self.keeper}"


PAIRINGS = (
    Pairing(1000, 1000),
    Pairing(100_000, 100_000),
    Pairing(MILLION, MILLION),
    Pairing(1000, 100_000),
    Pairing(100_000, 1000),
)


async def run(lab: Lab) -> list[Row]:
    if lab.quick:
        results = await _in_shares(lab)
    else:
        lab.say("The longest experiment takes a million kicks in a row, or about two minutes.")
        results = await asyncio.gather(*(_in_a_row(lab, pairing) for pairing in PAIRINGS))
    _plot(lab, results)
    return [
        Row.of(pairing.name, map(goal_rate, runs)) for pairing, runs in zip(PAIRINGS, results, strict=True)
    ]


async def _in_a_row(lab: Lab, pairing: Pairing) -> list[Played]:
    """The one with fewer lessons goes on at random, so the other learns as it would in a match of its own."""
    options = [f"lessons={lessons}" if lessons < max(pairing) else "learning=true" for lessons in pairing]
    return await _play(lab, options, lab.seeds(pairing.name, RUNS), max(pairing), PLAY_KICKS)


async def _in_shares(lab: Lab) -> list[list[Played]]:
    """One pair of matrices for each length, learnt in many matches at once.

    Learning is at random whatever the matrices hold, so rewards add up as if the kicks had come in a row.
    """
    models = {0: "none"}
    for had, wanted, shares in (
        (0, 1000, 1),
        (1000, MIDDLE_LESSONS, SHARES),
        (MIDDLE_LESSONS, MILLION, SHARES),
    ):
        seeds = lab.seeds(f"lessons up to {wanted}", shares)
        runs = await _play(lab, [f"model={models[had]}"] * 2, seeds, (wanted - had) // shares, 1)
        models[wanted] = str(_pool(lab, runs, models[had], lab.scratch / f"{wanted}.npz"))
    return await asyncio.gather(
        *(
            _play(
                lab,
                [f"model={models[n]}" for n in pairing],
                lab.seeds(pairing.name, QUICK_RUNS),
                0,
                PLAY_KICKS,
            )
            for pairing in PAIRINGS
        )
    )


def _pool(lab: Lab, runs: list[Played], start: str, path: Path) -> Path:
    """Write the model that they began with, plus all that each has added to it."""
    before = flatten(Brain()) if start == "none" else read_model(Path(start), Memory.kind)
    pooled = dict(before)
    for played in runs:
        for player in range(2):
            memory = lab.dump(lab.scratch, played, player)
            pooled = {name: total + memory[f"brain.{name}"] - before[name] for name, total in pooled.items()}
    write_model(path, Memory.kind, pooled)
    return path


async def _play(lab: Lab, options: list[str], seeds: list[int], learn: int, play: int) -> list[Played]:
    bots = [
        f"{name}:{own},dump={lab.scratch}"
        for name, own in zip(("shooter", "goalkeeper"), options, strict=True)
    ]
    return await lab.play("shootout", bots, seeds, 1, {"learn_kicks": learn, "play_kicks": play})


def _plot(lab: Lab, results: list[list[Played]]) -> None:
    hundreds = np.arange(1, PLAY_KICKS // 100 + 1)
    with lab.figure("goals-per-100-kicks") as figure:
        axes = figure.add_subplot(
            xlabel="Hundreds of kicks played", ylabel="Goals per 100 kicks", ylim=(0, 100)
        )
        axes.set_title("Each line is one run, as in the paper. Dots are the other runs.")
        axes.set_xticks(hundreds)
        for pairing, runs in zip(PAIRINGS, results, strict=True):
            goals = [lab.dump(lab.scratch, played)["goals"][: len(hundreds)] for played in runs]
            [line] = axes.plot(hundreds, goals[0], label=pairing.name)
            axes.plot(hundreds, np.transpose(goals[1:]), ".", color=line.get_color(), alpha=0.25)
        figure.legend(loc="outside lower center", ncols=2)
