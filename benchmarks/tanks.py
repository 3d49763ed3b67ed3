"""Times tanks beside real Robocode, in one run: `python benchmarks/tanks.py`. Every run has fresh seeds."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import robocode
from fracas_bots.tanks import crazy, spinbot
from fracas_bots.training.contest import Contest
from fracas_server.specs import fresh_seed
from samples import SAMPLES

# A script's bot that is not marked as compiled runs as plain Python.
PLAIN_SCRIPT = """import dataclasses
from fracas_bots.tanks.{} import bot
dataclasses.replace(bot, compiled=False, seats={}).run()
"""


def fracas(*arguments: object) -> tuple[dict, float]:
    """What the command reports, and the seconds from its start to its exit."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "fracas_cli", *map(str, arguments), "--json"]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert not any(
        player["missed_ticks"] or player["outcome"] != "ok" for player in report.get("players", ())
    )
    assert not any(row["forfeits"] for row in report.get("standings", ()))
    return report, time.perf_counter() - began


def round_robin(repeats: int, record: bool, plain_seats: int = 0) -> tuple[float, float]:
    """Ticks a second from the first tick to the last, and from the command's start to its exit."""
    with tempfile.TemporaryDirectory() as folder:
        bots = SAMPLES
        if plain_seats:
            bots = [f"./plain-{name}.py" for name in SAMPLES]
            for name, path in zip(SAMPLES, bots, strict=True):
                Path(folder, path).write_text(PLAIN_SCRIPT.format(name.replace("-", "_"), plain_seats))
        event = Path(folder, "event.toml")
        event.write_text(f'name = "b"\ngame = "tanks"\nbots = {bots}\nrounds = 10\nrepeats = {repeats}\n')
        unrecorded = [] if record else ["--replay-megabytes", 0]
        report, wall = fracas("tournament", "run", event, "--data", Path(folder, "data"), *unrecorded)
    return report["ticks"] / report["seconds"], report["ticks"] / wall


def one_match() -> tuple[float, float]:
    report, wall = fracas("match", "tanks", "spinbot", "crazy", "--rounds", 200)
    return report["ticks"] / report["seconds"], report["ticks"] / wall


def kernel_alone() -> float:
    """Rules, views, both bots and their orders, for 1,024 matches at a time in this one thread."""
    contest = Contest([spinbot.bot, crazy.bot], [fresh_seed() for _ in range(1024)], rounds=10**6)
    contest.step()
    began = time.perf_counter()
    for _ in range(10_000):
        contest.step()
    return contest.ticks / (time.perf_counter() - began)


def show(work: str, ours: tuple[float, float], peer: str, theirs: float, target: float) -> None:
    print(
        f"{work}: {ours[0]:,.0f} ticks/s ({ours[1]:,.0f} with start-up); Robocode {peer}: {theirs:,.0f}; "
        f"{ours[0] / theirs:.2f}x (target {target}x)",
        flush=True,
    )


def main() -> None:
    round_robin(2, record=True)  # Compiles whatever is not yet compiled.
    best = robocode.one_on_each_core()
    show("Round robin of 7,200 matches, stored", round_robin(200, False), "on every core", best, 4)
    show("The same, recorded too", round_robin(200, True), "on every core", best, 2)
    show("Round robin of 720 matches, recorded", round_robin(20, True), "on every core", best, 2)
    single = robocode.held_to_one_core()
    show("Plain Python, 360 matches, 32 seats a bot", round_robin(10, True, 32), "on one core", single, 1)
    show("Plain Python, 72 matches, a process a seat", round_robin(2, True, 1), "on one core", single, 1)
    show("One match of plain Python bots", one_match(), "as users start it", robocode.as_users_start_it(), 1)
    print(f"The kernel alone: {kernel_alone():,.0f} ticks/s (target 2,000,000)")
    quick = [fracas("match", "tanks", "walls", "spinbot", "--rounds", 1)[1] for _ in range(9)]
    print(f"One round, start to exit: {statistics.median(quick):.2f} s, worst {max(quick):.2f} (target 1.5)")
    timer = (
        "import time; began = time.perf_counter(); import fracas.tanks; print(time.perf_counter() - began)"
    )
    imports = [float(subprocess.check_output([sys.executable, "-c", timer])) for _ in range(9)]
    print(f"Importing the SDK: {statistics.median(imports):.3f} s (target 0.15)")


if __name__ == "__main__":
    main()
