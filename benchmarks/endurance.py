"""A server's processor time when idle, and its memory over 50,000 rounds: `python benchmarks/endurance.py`.

Two compiled sample bots join as guests, so that the server's own process plays and records every match.
"""

import contextlib
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from serving import serving
from support import started

ROUNDS, IDLE_SECONDS = 50_000, 20


def idle_share(process: psutil.Process) -> float:
    before = sum(process.cpu_times()[:2])
    time.sleep(IDLE_SECONDS)
    return (sum(process.cpu_times()[:2]) - before) / IDLE_SECONDS


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder, "data"), "--no-house") as server:
        process, log = psutil.Process(server.process.pid), Path(folder, "data.log")
        print(f"Idle: {idle_share(process):.2%} of a core, {process.memory_info().rss / 1e6:.0f} MB")
        with contextlib.ExitStack() as bots:
            for name in ("spinbot", "walls"):
                settings = {"FRACAS_SERVER": f"127.0.0.1:{server.port}", "FRACAS_NAME": f"guest-{name}"}
                settings |= {"FRACAS_SEATS": "256", "FRACAS_PACKED": "1"}
                bots.enter_context(
                    started(sys.executable, "-m", "fracas", f"fracas_bots.tanks.{name}:bot", env=settings)
                )
            for mark in range(ROUNDS // 10, ROUNDS + 1, ROUNDS // 10):
                while 10 * log.read_bytes().count(b"match ended") < mark:
                    time.sleep(0.5)
                print(f"After {mark:,} rounds: {process.memory_info().rss / 1e6:.0f} MB", flush=True)
        time.sleep(12)  # Their seats' grace.
        print(f"Idle again: {idle_share(process):.2%} of a core")


if __name__ == "__main__":
    main()
