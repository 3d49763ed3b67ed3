"""Runs a ladder while bots and spectators come and go, and judges whether the server stays level.

    python benchmarks/long_ladder.py [--minutes 20] [--seed 1]

Matches are paced, so it takes a fraction of a core. It needs Linux. The server's caches are filled
beforehand, and the last quarter is judged against the second.
"""

import argparse
import asyncio
import contextlib
import itertools
import os
import random
import re
import statistics
import tempfile
import time
from collections import Counter, deque
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

from fracas_server.web.library import SHOWINGS_KEPT
from rig import (
    BRIEF,
    FRACAS,
    LOCAL_BOTS,
    ONE_SEAT_BOT,
    SLEEPY,
    Checks,
    Organiser,
    Service,
    offer_sleepy_bots,
    wait_until,
)

GUESTS, NAMES, PACE = 6, 24, 40
SECONDS_A_GUEST, SECONDS_A_SPECTATOR, SECONDS_A_SAMPLE = 8.0, 0.5, 1.0
LADDER = {"name": "Ladder", **BRIEF, "format": "ladder", "rest_seconds": 2, "timing": {"pace": PACE}}
MOST_GROWTH = {"megabytes": 6, "descriptors": 8, "threads": 2, "processes": 3}
LEAST_RATE = 0.8  # Of the second quarter's.


class Sample(NamedTuple):
    seconds: float
    processor_seconds: float
    ticks: float  # In finished matches.
    waited_seconds: float  # For a core, while it had work to do.
    megabytes: float
    descriptors: int
    threads: int
    processes: int  # That the server started, or that those did.


def _in_four(samples: list[Sample]) -> list[list[Sample]]:
    return [samples[number * len(samples) // 4 : (number + 1) * len(samples) // 4] for number in range(4)]


def quarters_of(samples: list[Sample]) -> list[dict[str, float]]:
    quarters = []
    for own in _in_four(samples):
        seconds, processor_seconds, ticks = (own[-1][field] - own[0][field] for field in range(3))
        levels = {name: statistics.median(getattr(one, name) for one in own) for name in MOST_GROWTH}
        quarters.append(levels | {"ticks/s": ticks / seconds, "ticks/CPU-s": ticks / processor_seconds})
    return quarters


def judge(samples: list[Sample], checks: Checks) -> None:
    quarters = quarters_of(samples)
    print(f"{'Quarter':<12}", *(f"{number:>8}" for number in range(1, 5)))
    for name in quarters[0]:
        print(f"{name:<12}", *(f"{quarter[name]:>8,.{int(name == 'megabytes')}f}" for quarter in quarters))
    busy = (own[-1].waited_seconds - own[0].waited_seconds for own in _in_four(samples))
    print(f"{'s in line':<12}", *(f"{seconds:>8.0f}" for seconds in busy), " (waiting for a core)")
    for name, before in quarters[1].items():
        if name in MOST_GROWTH:
            claim = f"The {name} grow by {MOST_GROWTH[name]} at most"
            checks.that(claim, quarters[3][name] - before <= MOST_GROWTH[name], quarters[3][name] - before)
        else:
            claim = f"The {name} keep {LEAST_RATE:.0%} of their rate"
            checks.that(claim, 0 < LEAST_RATE * before <= quarters[3][name], quarters[3][name])


class Visitors:
    def __init__(self, folder: Path, address: str, client: httpx.AsyncClient, seed: int) -> None:
        self._folder, self._address, self._client, self._seed = folder, address, client, seed
        self.counts: Counter[str] = Counter()
        self.failures: list[str] = []

    async def guests(self) -> None:
        """The one that came first goes, by a kill, and one that has been away comes."""
        dice, here = random.Random(self._seed), deque[tuple[str, Service]]()
        settings = {"FRACAS_SERVER": self._address, "FRACAS_HOME": self._folder, "SLEEPY_SEATS": 2}
        try:
            while True:
                if len(here) == GUESTS:
                    await asyncio.sleep(SECONDS_A_GUEST)
                    here.popleft()[1].kill()
                name = dice.choice(sorted({f"guest-{number}" for number in range(NAMES)} - dict(here).keys()))
                here.append((name, Service(SLEEPY, self._folder / "bots.log", FRACAS_NAME=name, **settings)))
                self.counts["bots"] += 1
        finally:
            for _, guest in here:
                guest.kill()

    async def spectators(self) -> None:
        dice = random.Random(self._seed)
        async with asyncio.TaskGroup() as group:
            for visit in itertools.cycle((self._follow, self._look_back, self._follow, self._read)):
                await asyncio.sleep(SECONDS_A_SPECTATOR)
                group.create_task(visit(dice))

    async def _get(self, path: str) -> httpx.Response:
        answer = await self._client.get(path)
        if answer.is_server_error:
            self.failures.append(f"{path}: {answer.text}")
        return answer

    async def _match(self, kind: str, dice: random.Random) -> str:
        return dice.choice((await self._get("/api/overview")).json()[kind] or [{"id": "none"}])["id"]

    async def _follow(self, dice: random.Random) -> None:
        """To its end, or until they walk away. One in four never reads."""
        path, stay, reads = f"/api/replays/{await self._match('playing', dice)}/feed", 6 * dice.random(), 0.75
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(stay), self._client.stream("GET", path) as feed:
                self.counts["live spectators"] += feed.is_success
                await (feed.aread() if dice.random() < reads else asyncio.Future())

    async def _look_back(self, dice: random.Random) -> None:
        watched = await self.watch(await self._match("recent", dice))
        self.counts["replays watched"] += watched

    async def watch(self, match: str) -> bool:
        for page in ("", "/outline", "/frames?start=0&count=256", "/eye/0?start=20&count=16"):
            answer = await self._get(f"/api/replays/{match}{page}")
        return answer.is_success

    async def _read(self, dice: random.Random) -> None:
        page = dice.choice(("standings", "cross-table", "matches?limit=20", f"bot?name={LOCAL_BOTS[0]}"))
        answer = await self._get(f"/api/events/2/{page}")
        self.counts["tables read"] += answer.is_success


def marked_processes() -> int:
    """By their environment, since one that has lost its parent counts too."""
    found = 0
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            found += process.environ().get("LADDER_OF") == str(os.getpid())
    return found


async def sample(server: psutil.Process, client: httpx.AsyncClient, seconds: float) -> list[Sample]:
    samples, began = [], time.monotonic()
    while (now := time.monotonic() - began) < seconds:
        ticks = re.search(r"^fracas_ticks_total\S* (\S+)", (await client.get("/metrics")).text, re.MULTILINE)
        started = marked_processes() - 1 if len(samples) % 5 == 0 else samples[-1].processes  # It is slow.
        waited = int(Path(f"/proc/{server.pid}/schedstat").read_text().split()[1]) / 1e9
        levels = waited, server.memory_info().rss / 1e6, server.num_fds(), server.num_threads(), started
        samples.append(Sample(now, sum(server.cpu_times()[:2]), float(ticks[1]) if ticks else 0, *levels))
        await asyncio.sleep(SECONDS_A_SAMPLE)
    return samples


async def run(folder: Path, server: Service, settings: argparse.Namespace, checks: Checks) -> None:
    ready = r"ready at (\S+).*?--server (\S+)\n"
    site, address = wait_until(
        "it is up", lambda: re.search(ready, server.log.read_text(), re.DOTALL)
    ).groups()
    api = Organiser(site, folder / "data")
    api.post("events", {"name": "Warm-up", **BRIEF, "bots": LOCAL_BOTS[:2], "repeats": SHOWINGS_KEPT})
    wait_until("the warm-up is over", lambda: api.get("events/1")["state"] == "finished")
    organiser, brief = {"Authorization": f"Bearer {api.token}"}, httpx.Limits(keepalive_expiry=1)
    client = httpx.AsyncClient(base_url=site, headers=organiser, limits=brief, timeout=60, trust_env=False)
    visitors = Visitors(folder, address, client, settings.seed)
    async with client, asyncio.TaskGroup() as group:
        for number in range(SHOWINGS_KEPT):
            await visitors.watch(f"1-{number + 1}")
        api.post("events", LADDER | {"bots": ["@*", LOCAL_BOTS[0], ONE_SEAT_BOT]})
        crowds = [group.create_task(one) for one in (visitors.guests(), visitors.spectators())]
        samples = await sample(psutil.Process(server.process.pid), client, 60 * settings.minutes)
        for crowd in crowds:
            crowd.cancel()
    event, share = api.get("events/2"), (samples[-1][1] - samples[0][1]) / samples[-1].seconds
    print(f"{event['played']:,} matches;", ", ".join(f"{n:,} {what}" for what, n in visitors.counts.items()))
    print(f"The server took {share:.0%} of a core.")
    judge(samples, checks)
    checks.that("The ladder is still running", event["state"] == "running", event["problem"])
    checks.that("Every kind of visitor was served", len(+visitors.counts) == 4, visitors.counts)
    checks.none("No request failed", visitors.failures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=1)
    settings, checks = parser.parse_args(), Checks()
    with tempfile.TemporaryDirectory() as scratch:
        offer_sleepy_bots(folder := Path(scratch))
        ports, lobby = ("--port", 0, "--http-port", 0), ("--no-house", "--rounds", 1, "--pace", PACE)
        serve = *FRACAS, "serve", "--data", folder / "data", "--replay-megabytes", 3, *ports, *lobby
        with Service(serve, folder / "server.log", LADDER_OF=os.getpid()) as server:
            asyncio.run(run(folder, server, settings, checks))
        log = server.log.read_text()
        checks.that("The log has no traceback", "Traceback" not in log, log[log.find("Traceback") :])
        checks.that("No process is left", not marked_processes())
    checks.exit()


if __name__ == "__main__":
    main()
