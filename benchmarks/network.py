"""A round robin between SDK bots on other machines, at 20 ± 15 ms round trips with 500 ms stalls.

The target, for 60 bots and one match of ten rounds for each pairing: 20 minutes, and no forfeit.
It needs root and iproute2. The server and each bot have a network namespace of their own.

    sudo .venv/bin/python benchmarks/network.py [--bots 60] [--rounds 10] [--repeats 1] [--seats 64]
"""

import argparse
import contextlib
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from fracas_server.entries import builtin_bots
from namespaces import Machine, isolate
from samples import SAMPLES
from slow_links import SERVER, start_network

SITE = f"http://{SERVER}:7412"
FRACAS = (sys.executable, "-m", "fracas_cli")
JOINING_SECONDS, LONGEST_SECONDS = 180, 3600


@contextlib.contextmanager
def started(command: list[str], **settings: Any) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, text=True, **settings) as process:
        try:
            yield process
        finally:
            process.terminate()


def start_bots(
    stack: contextlib.ExitStack, machines: list[Machine], seats: int, folder: Path
) -> list[psutil.Process]:
    """The sample bots in turn, each as plain Python, claiming its name with the join code."""
    log, bots = stack.enter_context((folder / "bots.log").open("w")), []
    samples = itertools.cycle(builtin_bots("tanks")[name] for name in SAMPLES)
    for number, (machine, sample) in enumerate(zip(machines, samples, strict=False), 1):
        settings = {
            "FRACAS_SERVER": SERVER,
            "FRACAS_NAME": f"{sample.name}-{number}",
            "FRACAS_TOKEN": (folder / "data/join-code").read_text().strip(),
            "FRACAS_SEATS": str(seats),
            "FRACAS_HOME": str(folder),
        }
        command = machine.command(sys.executable, "-m", "fracas", sample.value)
        bots.append(
            psutil.Process(stack.enter_context(started(command, env=os.environ | settings, stderr=log)).pid)
        )
    return bots


def spread(figures: list[float]) -> str:
    return f"median {statistics.median(figures):.1f} ms, from {min(figures):.1f} to {max(figures):.1f}"


def processor_seconds(*processes: psutil.Process) -> str:
    return f"{sum(sum(process.cpu_times()[:2]) for process in processes):.0f} s"


def measure(stack: contextlib.ExitStack, settings: argparse.Namespace) -> int:
    """Gives the number of forfeits."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    machines, carrier = start_network(stack, settings.bots)
    serve = [*FRACAS, "serve", "--host", SERVER, "--data", f"{folder}/data", "--no-lobby"]
    server = stack.enter_context(started(serve, stdout=subprocess.PIPE))
    if not (server.stdout and server.stdout.readline()):
        sys.exit("The server did not start.")
    api = stack.enter_context(httpx.Client(base_url=SITE, trust_env=False, timeout=60))
    bots, limit = start_bots(stack, machines, settings.seats, folder), time.monotonic() + JOINING_SECONDS
    while len(api.get("/api/bots").json()) < settings.bots:
        if time.monotonic() > limit:
            sys.exit(f"Not every bot joined.\n{(folder / 'bots.log').read_text()}")
        time.sleep(0.5)

    (folder / "event.toml").write_text(
        'name = "Network"\ngame = "tanks"\nbots = ["@*"]\n'
        f"rounds = {settings.rounds}\nrepeats = {settings.repeats}\n"
    )
    token = (folder / "data/organiser-token").read_text().strip()
    submit = [
        *FRACAS,
        "tournament",
        "run",
        f"{folder}/event.toml",
        "--server",
        SITE,
        f"--token={token}",
        "--json",
    ]
    began, shown = time.monotonic(), []
    with open(folder / "result", "w") as output, started(submit, stdout=output) as event:
        while event.poll() is None and time.monotonic() < began + LONGEST_SECONDS:
            with contextlib.suppress(subprocess.TimeoutExpired):
                event.wait(5)
            shown += [bot for bot in api.get("/api/bots").json() if bot["latency_ms"]]
    wall = time.monotonic() - began
    if event.returncode:
        sys.exit(f"The event had not finished after {wall:.0f} s.")

    result = json.loads((folder / "result").read_text())
    forfeits: int = sum(row["forfeits"] for row in result["standings"])
    metrics = {one.name: one.samples for one in text_string_to_metric_families(api.get("/metrics").text)}
    print(f"Bots          {settings.bots}, with {settings.seats} seats each")
    print(f"Matches       {result['matches']:,} of {settings.rounds} rounds, {settings.repeats} a pairing")
    print(f"Wall time     {wall / 60:.1f} minutes, at {result['ticks'] / wall:,.0f} ticks a second")
    print(f"Forfeits      {forfeits}")
    print(f"Missed ticks  {metrics['fracas_missed_ticks'][0].value:,.0f}")
    print(f"Round trip    {spread([bot['round_trip_ms'] for bot in shown])}, as the server shows it")
    print(f"Latency       {spread([bot['latency_ms'] for bot in shown])}, from a tick to its answer")
    print(
        f"Processor     server {processor_seconds(psutil.Process(server.pid))}, "
        f"bots {processor_seconds(*bots)}, the network's delays {processor_seconds(carrier)}"
    )
    return forfeits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name, default in (("bots", 60), ("rounds", 10), ("repeats", 1), ("seats", 64)):
        parser.add_argument(f"--{name}", type=int, default=default)
    settings = parser.parse_args()
    isolate()
    with contextlib.ExitStack() as stack:
        sys.exit(bool(measure(stack, settings)))


if __name__ == "__main__":
    main()
