"""Times helios-base against itself, with coaches, on rcssserver in synch mode and on Fracas, in turn.

RCSSSERVER=/path/to/rcssserver ROBOCUP_TEAM=/path/to/bin python benchmarks/robocup_speed.py

Neither records the match. Only the cycles on the clock count, so stoppages cost both alike.
The time of a very short match is taken off each, as the two line up for different numbers of cycles.
"""

import argparse
import tempfile
from pathlib import Path

from robocup_venues import leave_the_network, on_fracas, on_rcssserver

SHORTEST = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--half-cycles", type=int, default=1500)
    parser.add_argument("--repeats", type=int, default=2)
    settings = parser.parse_args()
    leave_the_network()
    half, venues = settings.half_cycles, {"rcssserver": on_rcssserver, "Fracas": on_fracas}
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output.txt")
        seconds = {venue: -settings.repeats * play(SHORTEST, output) for venue, play in venues.items()}
        for _ in range(settings.repeats):
            for venue, play in venues.items():
                seconds[venue] += play(half, output)
    for venue, spent in seconds.items():
        print(f"{venue}: {2 * (half - SHORTEST) * settings.repeats / spent:,.0f} cycles/s")
    print(f"Fracas is {seconds['rcssserver'] / seconds['Fracas']:.2f}x as fast")


if __name__ == "__main__":
    main()
