"""Times the same two bots on Tank Royale's own server and here: `python benchmarks/tank_royale.py`.

It needs Linux, a JDK, and the folder of Tank Royale's server and Java API jars in TANK_ROYALE_JARS. Each
figure is from whole rounds after a warm-up, with nobody watching, and the better of all cores and of one.
"""

import argparse
import contextlib
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from tank_royale_home import PATIENCE_SECONDS, Unavailable, battle, copy_bots, next_message, running

BOTS = Path(__file__).with_name("tank_royale_bots")
WARM_UP_SECONDS, TIMED_SECONDS = {"python": 4.0, "java": 9.0}, 5.0
ROUNDS = 1000  # More than there is time for.
TARGET = 2.0
HOME, HERE, STOCK = "Tank Royale", "Fracas", "Fracas, stock_api"


class Timing(NamedTuple):
    turns_a_second: float
    cores: int
    microseconds: dict[str, float]  # Of processor time in a turn, for one process of each kind.


def ticks_a_second() -> dict[str, float]:
    """On its own server, by language."""
    return {language: measure(language, HOME).turns_a_second for language in WARM_UP_SECONDS}


def measure(language: str, venue: str, scale: float = 1.0) -> Timing:
    cores, timings = os.sched_getaffinity(0), []
    for allowed in (cores, {min(cores)}):
        with tempfile.TemporaryDirectory() as scratch:
            copy_bots(BOTS, Path(scratch))
            log = Path(scratch, "rounds")
            log.touch()
            os.environ["ROUND_LOG"] = str(log)
            os.sched_setaffinity(0, allowed)  # All that it starts inherits this.
            try:
                with _playing(Path(scratch, language, "Circler"), venue):
                    timings.append(_time(log, scale * WARM_UP_SECONDS[language], scale * TIMED_SECONDS))
            finally:
                os.sched_setaffinity(0, cores)
    return max(timings, key=lambda timing: timing.turns_a_second)


@contextlib.contextmanager
def _playing(bot: Path, venue: str) -> Iterator[None]:
    if venue == HOME:
        with battle([bot, bot], ROUNDS) as controller:
            next_message(controller, "GameStartedEventForObserver")
            controller.close_socket()  # Or the server would have to send it every tick.
            yield
    else:
        bots = [f"{bot}:stock_api=true" if venue == STOCK else str(bot)] * 2
        with running([sys.executable, "-m", "fracas_cli", "match", "tanks", *bots, "--rounds", str(ROUNDS)]):
            yield


def _time(log: Path, warm_up: float, seconds: float) -> Timing:
    _await_round_end(log)
    time.sleep(warm_up)
    turns, began, used = _await_round_end(log), time.perf_counter(), _processor_seconds()
    time.sleep(seconds)
    turns = _await_round_end(log) - turns
    elapsed, used = time.perf_counter() - began, _processor_seconds() - used
    assert any(float(line.split()[2]) for line in log.read_text().splitlines()), "The bots did not fight."
    microseconds = {kind: 1e6 * used[kind] / turns for kind in ("bot", "adapter", "server")}
    return Timing(turns / elapsed, len(os.sched_getaffinity(0)), microseconds)


def _await_round_end(log: Path) -> int:
    """Gives the turns so far."""

    def turns() -> int:
        return sum(int(line.split()[1]) for line in log.read_text().splitlines() if line.startswith("1 "))

    before, limit = turns(), time.monotonic() + PATIENCE_SECONDS
    while (after := turns()) == before:
        if time.monotonic() > limit:
            sys.exit("The match has stopped.")
        time.sleep(0.01)
    return after


def _processor_seconds() -> Counter[str]:
    used: Counter[str] = Counter()
    for process in psutil.Process().children(recursive=True):
        words, seconds = process.cmdline(), sum(process.cpu_times()[:2])
        if "fracas_adapters.tank_royale" in words:
            used["adapter"] += seconds / 2
        elif words[-1].endswith(("Circler.py", "Circler.java")):
            used["bot"] += seconds / 2
        else:
            used["server"] += seconds
    return used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=list(WARM_UP_SECONDS))
    parser.add_argument("--scale", type=float, default=1.0, help="stretches the warm-up and the timing")
    arguments = parser.parse_args()
    print(f"{'Bots':8}{'Server':20}{'Turns/s':>8}{'Ratio':>7}{'Cores':>7}   µs a turn: bot, adapter, server")
    for language in arguments.languages:
        at_home = 0.0
        for venue in (HOME, HERE, STOCK) if language == "python" else (HOME, HERE):
            speed, cores, microseconds = measure(language, venue, arguments.scale)
            at_home = at_home or speed
            costs = ", ".join(f"{cost:.0f}" for cost in microseconds.values())
            verdict = f"   (target {TARGET:g}x)" * (venue == HERE)
            print(
                f"{language:8}{venue:20}{speed:8,.0f}{speed / at_home:6.2f}x{cores:7}   {costs}{verdict}",
                flush=True,
            )


if __name__ == "__main__":
    try:
        main()
    except Unavailable as error:
        sys.exit(str(error))
