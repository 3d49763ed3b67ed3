"""`fracas reproduce thunderbots`: what learning adds to the scripted team, with and without traces."""

import asyncio
import dataclasses
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from fracas_bots.lab import Lab, Row
from fracas_bots.soccer.thunderbots.memory import SHIPPED, SHIPPED_WITHOUT_TRACES, Memory, goal_difference
from fracas_bots.training.course import train

PUBLISHED = 0.44  # Goals a game over its base team.


class Settings(Struct):
    training: Annotated[int, Meta(ge=0, le=100_000)] | None = None  # Matches; 0 for the shipped models.
    matches: Annotated[int, Meta(ge=2, le=10_000)] | None = None  # That each model is measured on.


async def run(lab: Lab) -> list[Row]:
    settings = lab.settings(Settings)
    training = (0 if lab.quick else Memory.course.matches) if settings.training is None else settings.training
    models, curves = [SHIPPED, SHIPPED_WITHOUT_TRACES], {}
    if training:
        models = [lab.scratch / model.name for model in models]
        for bot, model in zip(("thunderbots", "thunderbots:traces=0"), models, strict=True):
            curves[bot] = _train(lab, bot, training, model)
    seeds = lab.seeds("measure", settings.matches or (60 if lab.quick else 200))
    lab.say(f"Playing {len(seeds)} matches with each model.")
    traced, plain = await asyncio.gather(*(_margins(lab, model, seeds) for model in models))
    rows = [
        Row.of("goal difference", traced, PUBLISHED),
        Row.of("goal difference without traces", plain),
        Row.of("gain from traces", np.subtract(traced, plain)),
    ]
    _plot(lab, {"with traces": traced, "without": plain}, curves)
    return rows


def _train(lab: Lab, bot: str, matches: int, model: Path) -> list[float]:
    """The same lessons as `fracas train` with this seed."""
    curve = []
    for margin in train(bot, "soccer", dataclasses.replace(Memory.course, matches=matches), lab.seed, model):
        curve.append(margin)
        if len(curve) % 100 == 0 or len(curve) == matches:
            lab.say(f"{bot} has trained for {len(curve)} of {matches} matches.")
    return curve


async def _margins(lab: Lab, model: Path, seeds: list[int]) -> list[float]:
    """It plays half of the matches from each end."""
    bots = [f"thunderbots:model={model}", "scripted"]
    ends = await asyncio.gather(
        lab.play("soccer", bots, seeds[::2], 1), lab.play("soccer", bots[::-1], seeds[1::2], 1)
    )
    return [goal_difference(played, place) for place, matches in enumerate(ends) for played in matches]


def _plot(lab: Lab, margins: dict[str, list[float]], curves: dict[str, list[float]]) -> None:
    with lab.figure("goal-difference") as figure:
        axes = figure.add_subplot(
            title="Against the scripted team", xlabel="Goal difference", ylabel="Matches"
        )
        values = list(margins.values())
        axes.hist(values, np.arange(np.min(values) - 0.5, np.max(values) + 1).tolist(), label=list(margins))
        axes.legend()
    if curves:
        with lab.figure("learning-curve") as figure:
            axes = figure.add_subplot(title="While exploring", xlabel="Match", ylabel="Goal difference")
            for bot, curve in curves.items():
                window = max(len(curve) // 6, 1)
                means = np.convolve(curve, np.ones(window) / window, "valid")
                axes.plot(range(window, len(curve) + 1), means, label=f"{bot}, mean of {window}")
            axes.legend()
