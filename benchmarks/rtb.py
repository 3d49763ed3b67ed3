"""Times rtb, and checks it against the original server.

    python benchmarks/rtb.py [kernel] [speed] [pairs] [jbot]

All but `kernel` need RTB_ROBOTS to name a folder of RealTimeBattle's own robots, built, each as NAME.robot.
"""

import asyncio
import os
import sys
import time
from pathlib import Path

from scipy.stats import fisher_exact

from fracas_bots.rtb import seek_and_destroy, thomas
from fracas_bots.training.contest import Contest
from fracas_protocol.rtb import Rules
from fracas_server.entries import resolve_entries
from fracas_server.host import open_host
from fracas_server.running import run
from fracas_server.specs import MatchResult, MatchSpec, Timing, Workload, fresh_seed

STEP_SECONDS = Rules().step_seconds
# Duels on the original server: the two robots, the first one's wins, the games, and their mean seconds.
# These were played in lock step, 50 to a process.
PAIRS = [
    ("seek_and_destroy", "rotate_and_fire_signal", 222, 400, 87.1),
    ("thomas2", "rotate_and_fire_signal", 355, 400, 62.3),
    ("thomas2", "seek_and_destroy", 276, 400, 67.2),
]
# These in real time, with fresh processes for each.
JBOT_PAIRS = [
    ("jBot", "rotate_and_fire_signal", 44, 57, 70.9),
    ("jBot", "seek_and_destroy", 59, 75, 51.0),
    ("jBot", "thomas2", 27, 53, 76.5),
]


async def duels(first: str, second: str, matches: int, rounds: int) -> list[MatchResult]:
    if not (folder := os.environ.get("RTB_ROBOTS")):
        sys.exit(__doc__)
    entries = resolve_entries([f"rtb:{first}.robot", f"rtb:{second}.robot"], "rtb", Path(folder))
    specs = [
        MatchSpec(f"duel-{number}", "rtb", entries, rounds, fresh_seed(), timing=Timing(deadline_ms=0))
        for number in range(matches)
    ]
    processes = 6 * Workload().cores  # jBot is mostly asleep, so many can play at once.
    async with open_host(Workload(cores=processes), lambda subject: None) as host:
        results = await asyncio.gather(*map(host.play, specs))
    assert all(player.outcome == "ok" for result in results for player in result.players)
    return results


def kernel() -> None:
    """Rules, views, two built-in bots and their orders, for 256 matches at a time in this one thread."""
    contest = Contest([thomas.bot, seek_and_destroy.bot], [fresh_seed() for _ in range(256)], rounds=20)
    began = time.process_time()
    contest.play()
    seconds = time.process_time() - began
    print(f"The kernel: {contest.ticks / seconds:,.0f} ticks/s; {1000 * seconds / 256 / 20:.2f} ms a battle")


def speed() -> None:
    for first, second, *_ in PAIRS:
        (result,) = run(duels(first, second, 1, 10))
        factor = result.ticks * STEP_SECONDS / result.seconds
        print(f"{first} v {second}: {factor:.0f}x real time (target 50x; the original 9.3x)", flush=True)


def compare(table: list[tuple[str, str, int, int, float]], matches: int, rounds: int) -> None:
    games = matches * rounds
    for first, second, their_wins, their_games, their_seconds in table:
        results = run(duels(first, second, matches, rounds))
        wins = sum(result.players[0].wins for result in results)
        seconds = sum(result.ticks for result in results) * STEP_SECONDS / games
        chance = fisher_exact([[wins, games - wins], [their_wins, their_games - their_wins]]).pvalue
        print(
            f"{first} v {second}: wins {wins / games:.3f} of {games}, "
            f"the original {their_wins / their_games:.3f} of {their_games} (p = {chance:.2f}); "
            f"a game takes {seconds:.1f} s, there {their_seconds}",
            flush=True,
        )


PARTS = {
    "kernel": kernel,
    "speed": speed,
    "pairs": lambda: compare(PAIRS, matches=4, rounds=50),
    "jbot": lambda: compare(JBOT_PAIRS, matches=50, rounds=1),
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(__doc__)
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
