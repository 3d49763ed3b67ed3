"""The figures of docs/champion.md: shares of the score over 35 rounds, with 95% intervals, and the speed.

python benchmarks/champion.py [--only rivals|steps|first-bot|speed] [--seed 1]
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from fracas_bots.lab import Row, derive_seed
from fracas_bots.tanks.champion import steps
from fracas_bots.training.contest import Contest
from fracas_bots.training.course import builtin

ROUNDS = 35
OTHER_SAMPLES = ("corners", "fire", "ram-fire", "sitting-duck", "track-fire", "tracker")
TARGETS = (
    dict.fromkeys(("spinbot", "crazy", "walls"), 99) | dict.fromkeys(OTHER_SAMPLES, 95) | {"nemesis-2": 70}
)
TARGET_SPEED = 3000
# Each column's rivals and rules.
TRIALS = {
    "crazy": (["crazy"], {}),
    "close quarters": (["nemesis:gun=circular,sweep_every=0"], {"width": 400, "height": 400}),
    "nemesis-2": (["nemesis-2"], {}),
    "melee": (["nemesis-2", "nemesis", "walls", "spinbot", "tracker"], {}),
}


def fracas(*arguments: object) -> str:
    command = [sys.executable, "-m", "fracas_cli", *map(str, arguments)]
    return subprocess.check_output(command, text=True)


def match(bots: list[str], seed: int, rules: dict[str, int]) -> dict:
    settings = [f"--set={name}={value}" for name, value in rules.items()]
    options = ["--rounds", ROUNDS, "--seed", seed, "--deadline-ms", 0, "--json"]
    report = json.loads(fracas("match", "tanks", *bots, *options, *settings))
    assert all(player["outcome"] == "ok" for player in report["players"])
    return report


def play(bots: list[str], seeds: list[int], rules: dict[str, int]) -> list[list[float]]:
    """Each match's scores. They are the same as over TCP."""
    contest = Contest([builtin(bot, "tanks") for bot in bots], seeds, ROUNDS, rules)
    return [[player.score for player in played.players] for played in contest.play()]


def share(matches: Iterable[list[float]]) -> Row:
    return Row.of("share", [100 * scores[0] / sum(scores) for scores in matches])


def cell(row: Row, digits: int = 1) -> str:
    return f"{row.ours:.{digits}f} ± {row.high - row.ours:.{digits}f}"


def show(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def rivals(seeds: list[int]) -> bool:
    show("Rival", "Share, %", "Target")
    met = True
    for rival, target in TARGETS.items():
        row = share(play(["champion", rival], seeds, {}))
        show(rival, cell(row, 2), target)
        met &= row.ours >= target
    return met


def each_step(seeds: list[int]) -> bool:
    show("Step", *TRIALS)
    for step in range(steps.ROUTES, steps.SHADOWS + 1):
        bot = f"champion:step={step}"
        show(step, *(cell(share(play([bot, *rest], seeds[:8], rules))) for rest, rules in TRIALS.values()))
    for step in (steps.KNOWN_GUNS, steps.HEAT_WAVES):  # The other rivals are too weak to tell these apart.
        show(
            f"{step} against champion",
            cell(share(play([f"champion:step={step}", "champion"], seeds[:8], {}))),
        )
    return True


def write_first_bot(folder: Path) -> None:
    """The starter, with the change that the guide to a first bot makes."""
    fracas("new", folder)
    guide = (Path(__file__).parents[1] / "docs" / "first-bot.md").read_text(encoding="utf-8")
    aiming = guide.split("```python\n")[1].split("```")[0]
    source, changes = re.subn(r" +order\.gun_turn(.*\n){3}", aiming, (folder / "bot.py").read_text())
    assert changes == 1
    (folder / "bot.py").write_text(source)


def first_bot(seeds: list[int]) -> bool:
    """It is plain Python, and so gets fewer matches."""
    duels = {name: trial for name, trial in TRIALS.items() if len(trial[0]) == 1}
    with tempfile.TemporaryDirectory() as scratch:
        folder, cells = Path(scratch, "mine"), []
        write_first_bot(folder)
        for rest, rules in duels.values():
            reports = [match([str(folder), *rest], seed, rules) for seed in seeds[:3]]
            cells.append(cell(share([player["score"] for player in one["players"]] for one in reports)))
    show("Step", *duels)
    show("First bot", *cells)
    return True


def speed(seeds: list[int]) -> bool:
    met = True
    for rival in ("spinbot", "crazy", "walls"):
        report = match(["champion", rival], seeds[0], {})
        rate = report["ticks"] / report["seconds"]
        print(f"Against {rival}, over TCP: {rate:,.0f} ticks/s (target {TARGET_SPEED:,})", flush=True)
        met &= rate >= TARGET_SPEED
    timer = (
        "import time; from fracas_bots.tanks.champion.bot import bot; began = time.process_time(); "
        "bot.player(1, True); print(time.process_time() - began)"
    )
    with tempfile.TemporaryDirectory() as cache:
        seconds = subprocess.check_output(
            [sys.executable, "-c", timer], env=os.environ | {"FRACAS_CACHE": cache}
        )
    print(f"Compiling from a cold cache: {float(seconds):.0f} s of processor time")
    return met


def main() -> None:
    parts = {"rivals": rivals, "first-bot": first_bot, "steps": each_step, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    seeds = [derive_seed(arguments.seed, "benchmark/champion", number) for number in range(20)]
    met = [part(seeds) for name, part in parts.items() if arguments.only in (None, name)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
