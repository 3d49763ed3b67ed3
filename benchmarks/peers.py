"""Reruns every comparison with a peer, each side by side in one run: `python benchmarks/peers.py [PEER...]`.

A peer that is not at hand is named at the end, with what it needs, and the exit code is then 1.
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import robocode


class Comparison(NamedTuple):
    peer: str
    command: str
    settings: tuple[str, ...] = ()  # Environment variables that say where the peer is.


COMPARISONS = [
    Comparison("robocode", "tanks.py"),
    Comparison("tank-royale", "languages.py", ("TANK_ROYALE_JARS",)),
    Comparison("tank-royale", "tank_royale.py", ("TANK_ROYALE_JARS",)),
    Comparison("rcssserver", "soccer.py", ("RCSSSERVER",)),
    Comparison("rcssserver", "robocup_speed.py", ("RCSSSERVER", "ROBOCUP_TEAM")),
    Comparison("realtimebattle", "rtb.py speed", ("RTB_ROBOTS",)),
]


def lacks(comparison: Comparison) -> list[str]:
    if comparison.peer == "robocode" and not robocode.JAR.exists():
        return ["Debian's robocode package"]
    return [name for name in comparison.settings if not os.environ.get(name)]


def main(wanted: list[str]) -> None:
    peers = {comparison.peer for comparison in COMPARISONS}
    if not set(wanted) <= peers:
        sys.exit(f"The peers are {', '.join(sorted(peers))}.")
    problems = []
    for comparison in COMPARISONS:
        if comparison.peer not in (wanted or peers):
            continue
        if missing := lacks(comparison):
            problems.append(f"{comparison.command} needs {' and '.join(missing)}: see docs/performance.md.")
            continue
        print(f"\n== {comparison.peer}: {comparison.command}", flush=True)
        script, *arguments = comparison.command.split()
        if subprocess.run([sys.executable, Path(__file__).with_name(script), *arguments]).returncode:
            problems.append(f"{comparison.command} failed.")
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main(sys.argv[1:])
