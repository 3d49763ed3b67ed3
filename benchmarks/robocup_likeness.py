"""Compares helios-base against itself on rcssserver and on Fracas, from their .rcg files and its output.

RCSSSERVER=/path/to/rcssserver ROBOCUP_TEAM=/path/to/bin python benchmarks/robocup_likeness.py FOLDER

A match takes about a minute of CPU. Those that FOLDER already holds are not played again.
"""

import argparse
import math
import re
from collections import Counter
from pathlib import Path

import numpy as np
from scipy import stats

from robocup_venues import leave_the_network, on_fracas, on_rcssserver

PLAYER = re.compile(r"\(\(([lr]) \d+\) \d+ (\w+) \S+ \S+ (\S+) (\S+) .*?\(c (\d+)(?: \d+){7} (\d+) ")
CAUGHT, CATCH_FAULT, TACKLE_FAULT, BOOKED = 0x10, 0x20, 0x2000, 0xC0000
CALLS = {
    "Goals": "goal",
    "Kick-ins": "kick_in",
    "Corners": "corner_kick",
    "Goal kicks": "goal_kick",
    "Free kicks": "free_kick",
    "Indirect free kicks": "indirect_free_kick",
    "Offsides": "offside",
    "Fouls": "foul_charge",
}
COMPLAINT = re.compile(
    r"lost \w+(?: by foul)?|(?:missed|skipped|illegal|unknown|unsupported|invalid|failed) \w+|warning|error"
    r"|incorrect|not match|server down|over max|over offset|without sense_body",
    re.IGNORECASE,
)


def measures(rcg: Path) -> dict[str, float]:
    """A team is in possession from its kick or tackle until the other's, counting open play alone."""
    calls: Counter[str] = Counter()
    tally: Counter[str] = Counter()
    mode, holder, before = "", -1, [(0, 0)] * 22
    speed = depth = 0.0
    for line in rcg.read_text().splitlines():
        if line.startswith("(playmode"):
            mode = line[:-1].split()[2]
            calls[re.sub("_[lr]$", "", mode)] += 1
        if not line.startswith("(show"):
            continue
        players = PLAYER.findall(line)
        states, counts = [int(one[1], 0) for one in players], [(int(one[4]), int(one[5])) for one in players]
        touchers = [
            index
            for index, (now, then) in enumerate(zip(counts, before, strict=True))
            if now[0] > then[0] or (now[1] > then[1] and not states[index] & TACKLE_FAULT)
        ]
        before = counts
        tally["catches"] += sum(state & (CAUGHT | CATCH_FAULT) == CAUGHT for state in states)
        if len(touchers) == 1:
            if holder >= 0 and touchers[0] != holder:
                tally["passes" if touchers[0] // 11 == holder // 11 else "turnovers"] += 1
            holder = touchers[0]
        if mode == "play_on":
            tally["open"] += 1
            tally["left"] += 0 <= holder < 11
            depth += abs(float(line.split(" ", 4)[3]))
            speed += sum(math.hypot(float(one[2]), float(one[3])) for one in players) / 22
    return {name: calls[call] for name, call in CALLS.items()} | {
        "Catches": tally["catches"],
        "Players booked": sum(state & BOOKED > 0 for state in states),
        "Cycles of open play": tally["open"],
        "Left team's possession, %": 100 * tally["left"] / tally["open"],
        "Changes of possession": tally["turnovers"],
        "Passes completed": tally["passes"],
        "Kicks": sum(kicks for kicks, _ in counts),
        "Tackles": sum(tackles for _, tackles in counts),
        "Ball's mean distance from halfway, m": depth / tally["open"],
        "Players' mean speed after decay, cm a cycle": 100 * speed / tally["open"],
    }


def compare(theirs: list[dict[str, float]], ours: list[dict[str, float]]) -> None:
    print("| For each match | rcssserver | Fracas | Difference, 95% interval | p |\n|---|---|---|---|---|")
    chances = []
    for name in theirs[0]:
        first, second = ([match[name] for match in venue] for venue in (theirs, ours))
        test = stats.ttest_ind(second, first, equal_var=False)
        low, high = test.confidence_interval()
        chances.append(test.pvalue)
        means = f"{np.mean(first):,.1f} | {np.mean(second):,.1f}"
        print(f"| {name} | {means} | {low:+.1f} to {high:+.1f} | {test.pvalue:.3f} |")
    least = min(np.nanmin(chances) * len(chances), 1)
    print(f"\nWelch's tests. The least p, times the {len(chances)} tests, is {least:.2f}.\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--matches", type=int, default=20)
    parser.add_argument("--half-cycles", type=int, default=3000)
    settings = parser.parse_args()
    leave_the_network()
    settings.folder.mkdir(parents=True, exist_ok=True)
    results, complaints = [], []
    for venue, play in (("rcssserver", on_rcssserver), ("fracas", on_fracas)):
        logs = [settings.folder / f"{venue}-{index}.rcg" for index in range(settings.matches)]
        for rcg in logs:
            if not rcg.exists():
                play(settings.half_cycles, rcg.with_suffix(".txt"), rcg)
        results.append([measures(rcg) for rcg in logs])
        printed = "".join(rcg.with_suffix(".txt").read_text(errors="replace") for rcg in logs)
        complaints.append(Counter(map(str.lower, COMPLAINT.findall(printed))))
    compare(*results)
    print("| Complaints that the teams printed, in all | rcssserver | Fracas |\n|---|---|---|")
    for kind, _ in (complaints[0] + complaints[1]).most_common():
        print(f"| {kind} | {complaints[0][kind]} | {complaints[1][kind]} |")


if __name__ == "__main__":
    main()
