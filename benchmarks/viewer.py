"""The viewer's frame rate, its time to seek, and what spectators cost a live match.

The targets: 60 frames a second with 32 tanks; a seek anywhere in 100,000 ticks within 100 ms; and ticks no
later with 200 spectators, a quarter of them stalled, than with none. It needs `chromium` on the PATH.

    .venv/bin/python benchmarks/viewer.py [frames] [seek] [spectators] [--ticks 100000] [--spectators 200]
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import httpx
import psutil
from playwright.sync_api import Page, sync_playwright
from prometheus_client.parser import text_string_to_metric_families

FRACAS = (sys.executable, "-m", "fracas_cli")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
CROWD = list(itertools.islice(itertools.cycle(["spinbot", "crazy", "walls", "tracker"]), 32))
TICKS_A_ROUND = 900  # Of spinbot against crazy, at least.

# The canvas is given the number of its row each time that it is painted.
SEEK = """(row) => new Promise((resolve) => {
  const [canvas, slider] = [".stage canvas", ".timeline input"].map((one) => document.querySelector(one));
  const began = performance.now();
  new MutationObserver((_, observer) => {
    if (canvas.dataset.row != row) return;
    observer.disconnect();
    setTimeout(() => resolve(performance.now() - began));
  }).observe(canvas, { attributes: true });
  slider.value = row;
  slider.dispatchEvent(new Event("input"));
})"""
PAINT_TIMES = """(last) => new Promise((resolve) => {
  const [canvas, times] = [document.querySelector(".stage canvas"), []];
  new MutationObserver((_, observer) => {
    times.push(performance.now());
    if (canvas.dataset.row >= last) observer.disconnect(), resolve(times);
  }).observe(canvas, { attributes: true });
})"""


@contextlib.contextmanager
def started(*arguments: object) -> Iterator[tuple[int, str]]:
    """Gives the command's process id, and the first address that it prints."""
    command = [*FRACAS, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            yield process.pid, next(line for line in process.stdout or () if "http://" in line).split()[-1]
        finally:
            process.terminate()


@contextlib.contextmanager
def viewing(folder: Path, bots: list[str], rounds: int) -> Iterator[tuple[Page, int]]:
    """A full HD page, paused at the start of a fresh replay, and the replay's ticks."""
    options = ["--rounds", str(rounds), "--seed", "1", "--deadline-ms", "0", "--json", "--replay"]
    played = subprocess.check_output([*FRACAS, "match", "tanks", *bots, *options, folder / "a.fracas"])
    with started("replay", "view", folder / "a.fracas") as (_, link), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(link.replace("#", "?round=1&tick=0#"))
        page.wait_for_selector(".stage canvas[data-row]")
        yield page, json.loads(played)["ticks"]


def frames(folder: Path, settings: argparse.Namespace) -> None:
    """Only the start of the battle is played, again and again, since later there are fewer tanks."""
    with viewing(folder, CROWD, 1) as (page, _):
        gaps = []
        for _ in range(5):
            page.keyboard.press("Home")
            page.wait_for_selector(".stage canvas[data-row='0']")
            page.keyboard.press("Space")
            gaps += [later - one for one, later in itertools.pairwise(page.evaluate(PAINT_TIMES, 75))]
            page.keyboard.press("Space")
        alive = page.locator(".scoreboard li:not(.spent)").count()
    print(
        f"Frames      {1000 / statistics.mean(gaps):.1f} a second without a GPU, with {alive} to 32 tanks; "
        f"{sum(gap > 25 for gap in gaps)} of {len(gaps)} took over 25 ms"
    )


def seek(folder: Path, settings: argparse.Namespace) -> None:
    with viewing(folder, ["spinbot", "crazy"], 1 + settings.ticks // TICKS_A_ROUND) as (page, ticks):
        waits = [page.evaluate(SEEK, row) for row in random.Random(1).sample(range(1, ticks), 50)]
    print(
        f"Seek        median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms, in {ticks:,} ticks"
    )


async def spectate(site: httpx.URL, path: str, token: str, stalls: bool, got: list[int]) -> None:
    """Asks for what the page does, and then takes the feed. `got` counts the bytes of that."""
    link = socket.socket()
    if stalls:  # Or the system would go on buffering for minutes.
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    link.setblocking(False)
    await asyncio.get_running_loop().sock_connect(link, ("127.0.0.1", site.port))
    reader, writer = await asyncio.open_connection(sock=link)
    with contextlib.closing(writer):
        for part in ("", "/outline", "/frames?start=0&count=64", "/feed"):
            writer.write(
                f"GET {path}{part} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
            )
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 200"), head
            if part != "/feed":
                await reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
        got.append(0)
        index = len(got) - 1
        if stalls:
            await asyncio.Future()
        while piece := await reader.read(2**16):
            got[index] += len(piece)


async def lateness(api: httpx.AsyncClient, server: psutil.Process, title: str, seconds: float) -> None:
    async def counts() -> dict[float, float]:
        families = text_string_to_metric_families((await api.get("/metrics")).text)
        (family,) = (one for one in families if one.name == "fracas_tick_lateness_seconds")
        return {float(one.labels["le"]): one.value for one in family.samples if "le" in one.labels}

    before, spent, began = await counts(), sum(server.cpu_times()[:2]), time.monotonic()
    await asyncio.sleep(seconds)
    load = (sum(server.cpu_times()[:2]) - spent) / (time.monotonic() - began)
    within = {limit: count - before[limit] for limit, count in (await counts()).items()}
    ticks = max(within.values())
    half, most, every = (
        1000 * min(limit for limit, count in within.items() if count >= share * ticks)
        for share in (0.5, 0.99, 1)
    )
    print(
        f"{title:<11} of {ticks:.0f} ticks, half were within {half:g} ms of their time, 99% within {most:g}, "
        f"all within {every:g}; the server took {load:.0%} of a core"
    )


async def watch_live(server: psutil.Process, site: str, token: str, settings: argparse.Namespace) -> None:
    headers = {"Authorization": f"Bearer {token}"}
    async with httpx.AsyncClient(base_url=site, headers=headers, trust_env=False, timeout=120) as api:
        request = {"game": "tanks", "bots": CROWD[: settings.tanks], "rounds": 1000, "timing": {"pace": 30}}
        path = (
            f"/api/replays/{(await api.post('/api/matches', json=request)).raise_for_status().json()['id']}"
        )
        while (await api.get(path)).json()["state"] != "live":  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        await asyncio.sleep(2)
        await lateness(api, server, "Unwatched", settings.seconds)
        got: list[int] = []
        async with asyncio.TaskGroup() as group:
            arriving = group.create_task(lateness(api, server, "Arriving", 3))
            crowd = [
                group.create_task(spectate(api.base_url, path, token, number % 4 == 0, got))
                for number in range(settings.spectators)
            ]
            await arriving
            await lateness(api, server, "Watched", settings.seconds)
            for spectator in crowd:
                spectator.cancel()
        reading = [size for size in got if size]
        print(f"Spectators  {len(got)}, of whom {len(reading)} read, {min(reading) / 1000:,.0f} kB or more")


def spectators(folder: Path, settings: argparse.Namespace) -> None:
    with started("serve", "--port", 0, "--http-port", 0, "--data", folder / "data") as (pid, site):
        token = (folder / "data/organiser-token").read_text().strip()
        asyncio.run(watch_live(psutil.Process(pid), site, token, settings))


def main() -> None:
    parts = {"frames": frames, "seek": seek, "spectators": spectators}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help="By default, all.")
    for name, default in (("ticks", 100_000), ("spectators", 200), ("tanks", 8), ("seconds", 20)):
        parser.add_argument(f"--{name}", type=int, default=default)
    settings = parser.parse_args()
    if set(settings.parts) - set(parts):
        parser.error(f"The parts are {', '.join(parts)}.")
    with tempfile.TemporaryDirectory() as folder:
        for name in settings.parts or parts:
            parts[name](Path(folder), settings)


if __name__ == "__main__":
    main()
