"""`fracas reproduce keepaway`: how long each kind of keeper holds the ball against the same takers."""

import asyncio
import dataclasses
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from fracas_bots.keepaway.sarsa import Memory, mean_seconds
from fracas_bots.lab import Lab, Row
from fracas_bots.training.course import train
from fracas_protocol.keepaway import Rules

SCRIPTED = ("hold", "random", "hand-coded")
RETUNED = (
    "hand-coded:hold_distance=3.5,pass_score=50"  # The best that we found for our skills in 3 against 2.
)
EPISODES, LONG_EPISODES = 25, 8  # In each match that is measured.


class Settings(Struct):
    keepers: Annotated[int, Meta(ge=2, le=11)] = 3
    takers: Annotated[int, Meta(ge=1, le=11)] = 2
    size: Annotated[float, Meta(ge=10, le=68)] = 20.0
    hours: Annotated[float, Meta(gt=0, le=1000)] | None = None  # Of training.


async def run(lab: Lab) -> list[Row]:
    settings = lab.settings(Settings)
    rules = {"keepers": settings.keepers, "takers": settings.takers, "size": settings.size}
    learner, curve = "sarsa-keepers:learning=false", []
    if settings.hours or not lab.quick or Rules(**rules) != Rules():  # type: ignore[arg-type]
        model = lab.scratch / "sarsa-keepers.npz"
        hours = settings.hours or (8 if lab.quick else 40)
        lab.say(f"Training for {hours:g} simulated hours.")
        curve = train_for(hours, rules, lab.seeds("training", 1)[0], model)
        learner += f",model={model}"
    teams = {name: (name, EPISODES) for name in SCRIPTED}
    teams |= {"learned": (learner, LONG_EPISODES), "hand-coded, retuned": (RETUNED, LONG_EPISODES)}
    seeds = lab.seeds("measure", 16 if lab.quick else 64)
    results = await asyncio.gather(
        *(lab.play("keepaway", [bot, "takers"], seeds, episodes, rules) for bot, episodes in teams.values())
    )
    rows = [Row.of(name, map(mean_seconds, matches)) for name, matches in zip(teams, results, strict=True)]
    _plot(lab, settings, rows, curve)
    return rows


def train_for(hours: float, rules: dict[str, float], seed: int, model: Path) -> list[tuple[float, float]]:
    """Gives the simulated hours at the end of each match, and its mean episode."""
    course = dataclasses.replace(Memory.course, rules=rules, matches=10**9)
    curve, spent = [], 0.0
    for seconds in train("sarsa-keepers", "keepaway", course, seed, model):
        spent += seconds * course.rounds / 3600
        curve.append((spent, seconds))
        if spent >= hours:
            break
    return curve


def _plot(lab: Lab, settings: Settings, rows: list[Row], curve: list[tuple[float, float]]) -> None:
    title = f"{settings.keepers} against {settings.takers} in {settings.size:g} m"
    with lab.figure("episodes") as figure:
        axes = figure.add_subplot(title=title, ylabel="Seconds an episode")
        bars = axes.bar(
            [row.measure for row in rows],
            [row.ours for row in rows],
            yerr=[row.high - row.ours for row in rows],
        )
        axes.bar_label(bars, fmt="%.1f")
    if curve:
        with lab.figure("learning-curve") as figure:
            axes = figure.add_subplot(title=title, xlabel="Simulated hours", ylabel="Seconds an episode")
            axes.plot(*zip(*curve, strict=True), ".-", label="while learning")
            for number, row in enumerate(rows, 1):
                axes.axhline(row.ours, color=f"C{number}", linestyle="--", label=row.measure)
            axes.set_ylim(bottom=0)
            figure.legend(loc="outside lower center", ncols=3)
