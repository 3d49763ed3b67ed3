"""Times the tournament engine on made-up results: `python benchmarks/standings.py [BOTS]`.

It stores a round robin of 1,001 bots, 1,001,000 results, and reads the standings as after a restart.
"""

import asyncio
import math
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from fracas_server.collector import collecting_in_steps
from fracas_server.running import run
from fracas_server.specs import MatchResult, MatchSpec
from made_up import directing, event_of, result_of

READ = """
import asyncio, sys, time
from pathlib import Path
from fracas_server.store.database import open_database
from fracas_server.tournaments.catalogue import Catalogue

began = time.perf_counter()
with open_database(Path(sys.argv[1])) as database:
    standings = asyncio.run(Catalogue(database).standings(1))
print(time.perf_counter() - began, sum(row.played for row in standings.standings) // 2)
"""


class Normal:
    """Plays bots b0, b1 and so on, over a range of about 1,400 Elo, at a `rate` of matches a second."""

    def __init__(self, bots: int, rate: float) -> None:
        self._dice, self._step, self._interval, self._due = random.Random(1), 5 / bots, 1 / rate, 0.0

    async def play(self, spec: MatchSpec) -> MatchResult:
        self._due = max(self._due, time.monotonic()) + self._interval
        await asyncio.sleep(self._due - time.monotonic())
        return result_of(
            spec, [10 + self._dice.gauss(int(one.name[1:]) * self._step, 1) for one in spec.entries]
        )


async def fill(folder: Path, bots: int, rate: float) -> list[float]:
    """Gives the milliseconds by which a timer on the same event loop was late."""
    async with directing(folder, Normal(bots, rate), heard=deque(maxlen=1)) as director:
        began, working, delays = time.perf_counter(), time.process_time(), []
        with collecting_in_steps():  # As a server does.
            await director.submit(*event_of(bots))
            while (event := await director.summary(1)).state == "running":
                asleep = time.perf_counter()
                await asyncio.sleep(0.002)
                delays.append(1000 * (time.perf_counter() - asleep - 0.002))
    seconds, load = (
        time.perf_counter() - began,
        (time.process_time() - working) / (time.perf_counter() - began),
    )
    print(
        f"Stored {event.played:,} results, {event.played / seconds:,.0f} a second, with {load:.0%} of a core"
    )
    return delays


def main(bots: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        delays = run(fill(Path(folder, "paced"), min(bots, 200), 1500))
        usual = statistics.quantiles(delays, n=100, method="inclusive")[-1]
        print(f"A timer was late by {usual:.1f} ms at the 99th percentile, and {max(delays):.1f} at worst")
        run(fill(Path(folder), bots, math.inf))
        for _ in range(3):
            seconds, results = subprocess.check_output(
                [sys.executable, "-c", READ, folder], text=True
            ).split()
            print(f"Standings of {int(results):,} results, in a new process: {float(seconds):.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1001)
