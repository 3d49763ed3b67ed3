"""`fracas reproduce genetic`: evolves a robot with each instruction set, and tests it over TCP."""

import asyncio
import math
import statistics
import time
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, structs
from scipy.stats import binomtest, chi2

from fracas_bots.lab import Lab, Row
from fracas_bots.rtb.experiments import published
from fracas_bots.rtb.experiments.published import RIVALS
from fracas_bots.training.evolution.battles import Workers, local_workers
from fracas_bots.training.evolution.checkpoint import alone_in
from fracas_bots.training.evolution.plot import plot_fitness
from fracas_bots.training.evolution.run import Evolution
from fracas_bots.training.evolution.settings import Settings, Stage, parse_settings

RUN = 50  # Battles.
CLUTTER = {"cookie_rate": 0.3, "mine_rate": 0.6}  # Ten times the usual. The paper gives no figure.
QUICK_POPULATIONS = {1: 80, 2: 80, 3: 80, 4: 300}


class Choices(Struct):
    sets: Annotated[str, Meta(pattern=r"^([1-4][, ]*)*$|^none$")] = "1,2,3,4"  # Which to evolve.
    jbot: str = ""  # The BOT that runs the real jBot, which we cannot ship.


async def run(lab: Lab) -> list[Row]:
    choices = lab.settings(Choices)
    rows: list[Row] = []
    # The shipped robot goes first, so that a wrong `jbot` is found before the long wait.
    shipped = await _final_tests(lab, "evolved", "evolved", choices.jbot)
    with local_workers() as workers:
        for number in sorted({int(one) for one in choices.sets if one.isdigit()}):
            rows += await _experiment(lab, number, workers, choices.jbot)
    return rows + shipped


def settings_of(number: int, seed: int, quick: bool) -> Settings:
    text = Path(__file__).with_name(f"set-{number}.toml").read_text("utf-8")
    settings = parse_settings(tomllib.loads(text) | {"seed": seed})
    if not quick:
        return settings
    stages = [_shortened(stage, QUICK_POPULATIONS[number]) for stage in settings.stages]
    return structs.replace(settings, stages=stages)


def _shortened(stage: Stage, population: int) -> Stage:
    """The roulette gets nowhere in so few battles."""
    return structs.replace(
        stage,
        generations=math.ceil(stage.generations / 5),
        rivals={rival: math.ceil(battles / 5) for rival, battles in stage.rivals.items()},
        population=population,
        selection="tournament",
        finalists=8,
        playoff=5,
    )


async def _experiment(lab: Lab, number: int, workers: Workers, jbot: str) -> list[Row]:
    name = f"set {number}"
    evolution, costs = await _evolve(lab, number, workers)

    def robot(stage: int | None = None) -> str:
        """A BOT's options cannot hold a comma, as the user's folder might."""
        copy = lab.scratch / f"set-{number}-{stage}.tree"
        copy.write_bytes(evolution.tree_file(stage).read_bytes())
        return f"evolved:tree={copy}"

    rows = []
    if number == 3 and not lab.quick:
        for stage in range(2):
            rows += await _duels(lab, f"{name} stage {stage + 1}", robot(stage))
    rows += await (_final_tests(lab, name, robot(), jbot) if number == 4 else _duels(lab, name, robot()))
    if number == 3:
        rows += await _duels(lab, f"{name} with more mines and cookies", robot(), CLUTTER)
    return rows + costs


async def _evolve(lab: Lab, number: int, workers: Workers) -> tuple[Evolution, list[Row]]:
    """With --out it goes on from where an earlier run stopped, and then cannot tell how long it takes."""
    folder = (lab.out or lab.scratch) / f"set-{number}-seed-{lab.seed}{'-quick' * lab.quick}"
    with alone_in(folder):
        began, evolution = (
            time.perf_counter(),
            Evolution(settings_of(number, lab.seed, lab.quick), folder, workers),
        )
        resumed, news = bool(evolution.history), evolution.run()
        while line := await asyncio.to_thread(next, news, ""):
            lab.say(f"Set {number}. {line}")
    costs = [Row.of(f"set {number} battles", [sum(one.battles for one in evolution.history)])]
    if not resumed:
        costs.append(Row.of(f"set {number} seconds to evolve", [time.perf_counter() - began]))
    if lab.out:
        with lab.figure(f"set-{number}-fitness") as figure:
            plot_fitness(figure.add_subplot(), evolution.history, f"Instruction set {number}")
    return evolution, costs


async def _wins(
    lab: Lab, name: str, robot: str, rival: str, battles: int, rules: Mapping[str, object] | None = None
) -> list[int]:
    """A match of one round for each battle, so that an old robot gets a fresh process every time."""
    played = await lab.play("rtb", [robot, rival], lab.seeds(name, battles), 1, rules)
    return [one.players[0].wins for one in played]


def _share(measure: str, wins: Sequence[int], paper: float | None) -> Row:
    low, high = binomtest(sum(wins), len(wins)).proportion_ci(method="wilson")
    return Row(measure, paper, statistics.fmean(wins), float(low), float(high))


async def _duels(
    lab: Lab, name: str, robot: str, rules: Mapping[str, object] | None = None, runs: int = 0
) -> list[Row]:
    """With `runs`, also how much the share of one run differs from that of another."""
    lab.say(f"Testing {name}.")
    battles = RUN * (runs or (1 if lab.quick else 4))
    measures = [f"{name} vs {rival}" for rival in RIVALS]
    results = await asyncio.gather(
        *(
            _wins(lab, measure, robot, rival, battles, rules)
            for measure, rival in zip(measures, RIVALS, strict=True)
        )
    )
    rows = list(map(_share, measures, results, published.WIN_SHARES.get(name, [None] * len(RIVALS))))
    if runs and name in published.WIN_SHARES:
        rows += map(_deviation, measures, results, published.DEVIATIONS)
    return rows


def _deviation(measure: str, wins: Sequence[int], paper: float) -> Row:
    shares = [statistics.fmean(wins[at : at + RUN]) for at in range(0, len(wins), RUN)]
    deviation, freedom = statistics.stdev(shares), len(shares) - 1
    low, high = (deviation * math.sqrt(freedom / chi2.ppf(tail, freedom)) for tail in (0.975, 0.025))
    return Row(f"{measure}, deviation between runs", paper, deviation, low, high)


async def _final_tests(lab: Lab, name: str, robot: str, jbot: str) -> list[Row]:
    rows = await _duels(lab, name, robot, runs=3 if lab.quick else 30)
    if jbot:
        lab.say(f"Testing {name} against jBot.")
        wins = await _wins(lab, f"{name} vs jBot", robot, jbot, 4 if lab.quick else RUN)
        rows.append(_share(f"{name} vs jBot", wins, published.AGAINST_JBOT))
    return rows + await _melee(lab, name, robot, jbot)


async def _melee(lab: Lab, name: str, robot: str, jbot: str) -> list[Row]:
    """Without jBot, thomas is the sixth robot."""
    names, bots = [name, *RIVALS, "jBot" if jbot else "thomas"], [robot, *RIVALS, jbot or "thomas"]
    battles = (4 if jbot else RUN) if lab.quick else (RUN if jbot else 10 * RUN)
    played = await lab.play("rtb", bots, lab.seeds(f"{name} melee", battles), 1)
    places = [[one.players[index].rank for one in played] for index in range(len(bots))]
    with lab.figure(f"{name.replace(' ', '-')}-melee") as figure:
        axes = figure.add_subplot(title=f"Places in {battles} melees", ylabel="Share of the melees")
        for place in range(1, len(bots) + 1):
            shares = [own.count(place) / battles for own in places]
            middles = [index + 0.13 * (place - 3.5) for index in range(len(bots))]
            axes.bar(middles, shares, 0.13, color=str(0.14 * place), label=str(place))
        axes.set_xticks(range(len(bots)), names)
        axes.legend(title="Place")
    rows = []
    for index, player in enumerate(names if name in published.PLACES else names[:1]):
        counts = published.PLACES.get(player)
        firsts = [one.players[index].wins for one in played]
        rows.append(_share(f"melee wins of {player}", firsts, counts[0] / RUN if counts else None))
        mean = statistics.fmean(range(1, len(bots) + 1), counts) if counts else None
        rows.append(Row.of(f"melee place of {player}", places[index], mean))
    return rows
