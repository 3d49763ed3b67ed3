"""First runs, and trials too long for the tests: `python benchmarks/trials.py`."""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from support import FRACAS, fracas_json, started

DEMO = Path(__file__).parent.parent / "examples" / "demo.toml"
BRIEF = ("--set", "inactivity_ticks=0", "--set", "gun_cooling=0.7")
PARENT = """import subprocess
from fracas import tanks
subprocess.Popen(["sleep", "600"], start_new_session=True)
tanks.bot(lambda view, memory, order: setattr(order, "fire", 3)).run()
"""


def first_runs(folder: Path) -> None:
    for work, command in (
        ("match", ("match", "tanks", "walls", "crazy", "--rounds", 1)),
        ("demo", ("tournament", "run", DEMO, "--data", folder / "demo", "--restart")),
    ):
        seconds = []
        for _ in range(2):
            began = time.perf_counter()
            fracas_json(*command, env={"FRACAS_CACHE": folder / f"cache-{work}"}, timeout=600)
            seconds.append(time.perf_counter() - began)
        print(f"The {work}: {seconds[0]:.1f} s the first time, {seconds[1]:.1f} s the next")


def deadlines() -> None:
    for deadline in (10, 1000):
        result = fracas_json("match", "tanks", "spinbot", "crazy", "--rounds", 50, "--deadline-ms", deadline)
        print(f"With a deadline of {deadline} ms: {result['ticks'] / result['seconds']:,.0f} ticks/s")


def busy_machine() -> None:
    with contextlib.ExitStack() as spinners:
        for _ in range(2 * psutil.cpu_count()):
            spinners.enter_context(started(sys.executable, "-c", "while True: pass"))
        result = fracas_json("match", "tanks", "tracker", "track-fire", "--rounds", 1000, *BRIEF, timeout=600)
    missed = sum(player["missed_ticks"] for player in result["players"])
    print(f"Ticks missed in 1,000 rounds with every core busy: {missed}")


def children(folder: Path) -> None:
    (folder / "parent.py").write_text(PARENT)
    event = 'name = "c"\ngame = "tanks"\nbots = ["parent.py", "tracker"]\nrounds = 1\nrepeats = 100\n'
    (folder / "event.toml").write_text(event)
    command = (FRACAS, "tournament", "run", folder / "event.toml", "--data", folder / "data", "--workers", 1)

    def sleepers() -> int:
        return sum(one.info["cmdline"] == ["sleep", "600"] for one in psutil.process_iter(["cmdline"]))

    most = 0
    with started(*command, stdout=subprocess.DEVNULL) as event:
        while event.poll() is None:
            most = max(most, sleepers())
            time.sleep(0.05)
    assert event.returncode == 0
    print(f"Children of a bot over 100 matches: at most {most} at once, and {sleepers()} at the end")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        first_runs(Path(scratch))
        deadlines()
        busy_machine()
        children(Path(scratch))
