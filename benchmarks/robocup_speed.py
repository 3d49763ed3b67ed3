"""Times helios-base against itself, with coaches, on rcssserver in synch mode and on Fracas, in turn.

RCSSSERVER=/path/to/rcssserver ROBOCUP_TEAM=/path/to/bin python benchmarks/robocup_speed.py

Neither records the match. Only the cycles on the clock count, so stoppages cost both alike.
"""

import argparse
import tempfile
from pathlib import Path

from robocup_venues import leave_the_network, on_fracas, on_rcssserver


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--half-cycles", type=int, default=1500)
    parser.add_argument("--repeats", type=int, default=2)
    settings = parser.parse_args()
    leave_the_network()
    half, seconds = settings.half_cycles, {"rcssserver": 0.0, "Fracas": 0.0}
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output.txt")
        for _ in range(settings.repeats):
            seconds["rcssserver"] += on_rcssserver(half, output)
            seconds["Fracas"] += on_fracas(half, output)
    for venue, spent in seconds.items():
        print(f"{venue}: {2 * half * settings.repeats / spent:,.0f} cycles/s")
    print(f"Fracas is {seconds['rcssserver'] / seconds['Fracas']:.2f}x as fast")


if __name__ == "__main__":
    main()
