"""Forty simulated hours of training for the SARSA keepers, three against two. The target is 60 s.

python benchmarks/keepaway.py [--hours 40]
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from fracas_bots.keepaway.experiments import train_for

TARGET_HOURS, TARGET_SECONDS = 40, 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hours", type=float, default=TARGET_HOURS)
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model.npz")
        train_for(0, {}, 1, model)  # So that nothing is compiled while the clock runs.
        began, processor = time.perf_counter(), time.process_time()
        hours, episode = train_for(parser.parse_args().hours, {}, 1, model)[-1]
        seconds, processor = time.perf_counter() - began, time.process_time() - processor
    print(f"{hours:.1f} hours in {seconds:.1f} s, {processor:.1f} s of it on the processor.")
    print(f"The last episodes took {episode:.1f} s. Forty hours may take {TARGET_SECONDS} s.")
    sys.exit(seconds / hours > TARGET_SECONDS / TARGET_HOURS)


if __name__ == "__main__":
    main()
