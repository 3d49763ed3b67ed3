"""A million kicks between `shooter` and `goalkeeper`, as separate processes over TCP, learning all the way.

The targets: 10 s when shared among 64 matches at once, and 3 minutes in one match. Times include start-up.

    python benchmarks/shootout.py [--kicks 1000000]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MILLION = 1_000_000
TARGETS = {64: 10.0, 1: 180.0}  # Seconds, by the number of matches.


def seconds_for(kicks: int, matches: int) -> float:
    rules = {"learn_kicks": kicks // matches - 1, "play_kicks": 1}
    with tempfile.TemporaryDirectory() as folder:
        if matches == 1:
            settings = [f"--set={name}={value}" for name, value in rules.items()]
            arguments = ["match", "shootout", "shooter", "goalkeeper", "--rounds=1", *settings]
        else:
            event = Path(folder, "event.toml")
            event.write_text(
                'name = "Kicks"\ngame = "shootout"\nbots = ["shooter", "goalkeeper"]\n'
                f"rounds = 1\nrepeats = {matches}\n[rules]\n"
                + "".join(f"{name} = {value}\n" for name, value in rules.items())
            )
            arguments = ["tournament", "run", str(event), "--data", f"{folder}/data"]
        began = time.perf_counter()
        output = subprocess.check_output([sys.executable, "-m", "fracas_cli", *arguments, "--json"])
        seconds = time.perf_counter() - began
    if json.loads(output)["ticks"] != 2 * (kicks // matches) * matches:
        sys.exit("Not every kick was taken.")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kicks", type=int, default=MILLION)
    kicks, missed = parser.parse_args().kicks, False
    for matches, target in TARGETS.items():
        seconds_for(100 * matches, matches)  # So that nothing is compiled while the clock runs.
        seconds = seconds_for(kicks, matches)
        print(f"{kicks:,} kicks, {matches} at once: {seconds:.1f} s. A million may take {target:.0f} s.")
        missed |= seconds > target
    sys.exit(missed)


if __name__ == "__main__":
    main()
