"""First runs, and trials too long for the tests: `python benchmarks/trials.py [TRIAL...]`."""

import contextlib
import json
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from support import FRACAS, fracas_json, started, wait_for

DEMO = Path(__file__).parent.parent / "examples" / "demo.toml"
BRIEF = ("--set", "inactivity_ticks=0", "--set", "gun_cooling=0.7")
WATCHED_ROUNDS = 50_000
PARENT = """import subprocess
from fracas import tanks
subprocess.Popen(["sleep", "600"], start_new_session=True)
tanks.bot(lambda view, memory, order: setattr(order, "fire", 3)).run()
"""
SLEEPER = """import os, signal
from fracas import tanks
def tick(view, memory, order):
    if view.turn == 5:
        print(os.getpid(), file=open("pid", "w"), flush=True)
        os.kill(os.getpid(), signal.SIGSTOP)
tanks.bot(tick).run()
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


def deadlines(folder: Path) -> None:
    for deadline in (10, 1000):
        result = fracas_json("match", "tanks", "spinbot", "crazy", "--rounds", 50, "--deadline-ms", deadline)
        print(f"With a deadline of {deadline} ms: {result['ticks'] / result['seconds']:,.0f} ticks/s")


def busy_machine(folder: Path) -> None:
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


def suspended(folder: Path) -> None:
    (folder / "sleeper.py").write_text(SLEEPER)
    command = (FRACAS, "match", "tanks", "sleeper.py", "walls", "--rounds", 1, "--debug", "--json")
    with started(*command, cwd=folder, stdout=subprocess.PIPE) as match:
        pid = wait_for(lambda: (folder / "pid").exists() and (folder / "pid").read_text())
        time.sleep(180)
        psutil.Process(int(pid)).resume()
        sleeper = json.load(match.stdout)["players"][0]
    print(f"After three minutes' suspension: {sleeper['outcome']}, {sleeper['missed_ticks']} ticks missed")
    assert (sleeper["outcome"], sleeper["missed_ticks"]) == ("ok", 0)


def watched_learning(folder: Path) -> None:
    """A spectator keeps asking for the timeline and the newest frames, as the page does."""
    command = (FRACAS, "match", "tanks", "sarsa", "crazy", "--rounds", WATCHED_ROUNDS, *BRIEF, "--watch")
    with started(*command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as match:
        site, key = next(line for line in match.stderr if "Watch at" in line).split()[-1].split("#key=")
        headers = {"Authorization": f"Bearer {key}"}
        page = httpx.Client(base_url=f"{site}api/replays/match", headers=headers, trust_env=False, timeout=60)

        def ask(part: str, **query: int) -> bytes:
            """A match is briefly missing before it begins, and as it ends."""
            return wait_for(lambda: (answer := page.get(part, params=query)).is_success and answer.content)

        rows = rounds = 0
        for tenth in range(1, 11):
            began, earlier = time.monotonic(), rows
            while rounds < tenth * WATCHED_ROUNDS // 10:
                time.sleep(0.25)
                outline = ask("outline", start=rows)
                (rows,) = struct.unpack_from("<i", outline)
                rounds += sum(marks == -1 for _, marks in struct.iter_unpack("<ii", outline[4:]))
                ask("frames", start=max(rows - 64, 0), count=64)
            family = [host := psutil.Process(match.pid), *host.children()]
            megabytes, threads = sum(one.memory_info().rss for one in family) / 1e6, host.num_threads()
            rate = (rows - earlier) / (time.monotonic() - began)
            print(
                f"After {rounds:,} rounds: {megabytes:.0f} MB, {threads} threads, {rate:,.0f} ticks/s",
                flush=True,
            )


if __name__ == "__main__":
    trials = {
        one.__name__: one
        for one in (first_runs, deadlines, busy_machine, children, suspended, watched_learning)
    }
    if set(sys.argv[1:]) - trials.keys():
        sys.exit(f"Choose from: {', '.join(trials)}.")
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or trials:
            trials[name](Path(scratch))
