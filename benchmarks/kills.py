"""Kills a server, its worker, its broker and its bots at random points in running events.

Remote bots play over slow links that lose packets, are cut and are reset. Afterwards `audit.py` checks that
no result was lost, doubled or changed. It needs root, iproute2, nftables and Mosquitto.

    sudo .venv/bin/python benchmarks/kills.py [--kills 200] [--seed 1] [--keep FOLDER]
"""

import argparse
import contextlib
import itertools
import os
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx
import psutil

from audit import ORPHAN_SECONDS, Diary, audit, stale_standings
from namespaces import isolate
from rig import BRIEF, FRACAS, LOCAL_BOTS, SLEEPY, Checks, Organiser, Service, offer_sleepy_bots, wait_until
from slow_links import SERVER, start_network

REMOTE_BOTS = tuple(f"remote-{letter}" for letter in "abcd")
MORTAL = ("local-a", "local-b", "remote-a", "remote-b")  # The others are never killed.
VICTIMS = {"server": 6, "worker": 7, "broker": 7, "local bot": 11, "remote bot": 9}  # In every 40 kills.
KILLS_A_SHUTDOWN = 33
IN_RECOVERY = 0.15  # The share of kills that do not wait for a result since the last.
LOSS, PARTINGS_A_KILL, LONGEST_PARTING = 0.01, 0.4, 2.5
BROKER = "listener 1883 127.0.0.1\nallow_anonymous true\nuser root\nlog_dest stderr\nlog_type all\n"
FORMATS = (
    {"format": "round-robin"},
    {"format": "swiss"},
    {"format": "melee", "group_size": 3},
    {"format": "single-elimination"},
    {"format": "gauntlet"},
    {"format": "double-elimination"},
    {"format": "sprt", "repeats": 16},
)
# Each lane has one event running at all times. The first is played by the worker.
LANES = {
    "local": {"bots": LOCAL_BOTS, "at_once": 2, "repeats": 4},
    "mixed": {"bots": ("@remote-c", "local-a", "@remote-a", "local-c", "@remote-d"), "at_once": 6},
    "remote": {"bots": ("@remote-d", "@remote-b", "@remote-c"), "at_once": 4},
}
LADDER = {"format": "ladder", "bots": ["@*", "local-b"], "rest_seconds": 6, "patience_seconds": 60}
# With a deadline, a cut link misses ticks. It is never silent for long enough to forfeit.
TIMINGS = ({"deadline_ms": 0}, {"silence_seconds": 30})


class Trial:
    def __init__(self, stack: contextlib.ExitStack, folder: Path, seed: int) -> None:
        self.diary, self._dice, self._folder = Diary(folder), random.Random(seed), folder
        self._links = dict(zip(REMOTE_BOTS, start_network(stack, len(REMOTE_BOTS))[0], strict=True))
        self._healed_at = dict.fromkeys(REMOTE_BOTS, 0.0)
        self._lanes: dict[str, int] = {}
        self._turns = {lane: itertools.count(2 * place) for place, lane in enumerate(LANES)}
        self._orphans: dict[psutil.Process, float] = {}
        self.api, self._bots = Organiser(f"http://{SERVER}:7412", folder / "data"), {}
        self._is_playing, self._looked_at = False, 0.0

        def start(name: str, *command: object, **settings: object) -> Service:
            return stack.enter_context(Service(command, folder / f"{name}.log", **settings))

        (folder / "broker.conf").write_text(BROKER)
        self._broker = start("broker", "mosquitto", "-c", folder / "broker.conf")
        self._follower = start("news", *FRACAS, "follow", "--json-lines", "--mqtt", "127.0.0.1")
        options = "--host", SERVER, "--data", folder / "data", "--mqtt", "127.0.0.1", "--workers", 1
        self._server = start("server", *FRACAS, "serve", *options, "--no-lobby", SLEEPY_MS=6)
        self.until("the server is up", self.api.is_up)
        joining = {"FRACAS_SERVER": SERVER, "FRACAS_TOKEN": (folder / "data/join-code").read_text().strip()}
        for name, machine in self._links.items():
            machine.lose_packets(LOSS)
            command = machine.command(*SLEEPY)
            self._bots[name] = start(name, *command, FRACAS_NAME=name, FRACAS_HOME=folder, **joining)
        self.until("every bot has its token", lambda: len(list(folder.glob("tokens/*"))) == len(self._bots))

    def run(self, kills: int) -> None:
        ladder = self.api.post("events", {"name": "Ladder", **BRIEF, **LADDER, "timing": TIMINGS[0]})["id"]
        self._is_playing = True
        for number in range(1, kills + 1):
            if number % sum(VICTIMS.values()) == 1:
                victims = self._dice.sample(list(VICTIMS), sum(VICTIMS.values()), counts=VICTIMS.values())
            if number % KILLS_A_SHUTDOWN == 0:
                self._await_result()
                self._shut_down()
            if self._dice.random() > IN_RECOVERY:
                self._await_result()
            if self._dice.random() < PARTINGS_A_KILL:
                self._part()
            moment = time.time() + self._dice.uniform(0, 0.8)
            self.until("it is time", lambda moment=moment: time.time() > moment)
            self._kill(victims.pop())
            print(f"\r{number} kills, {len(self.diary.shown):,} results", end="", file=sys.stderr, flush=True)
        print(file=sys.stderr)
        self._await_result()
        self._is_playing = False
        self.until("the events have finished", lambda: not self._lanes)
        self.api.post(f"events/{ladder}/cancel")
        self.diary.note_what_is_served(self.api)
        limit = time.time() + 30
        self.until("the news is out", lambda: not stale_standings(self.diary) or time.time() > limit)

    def _await_result(self) -> None:
        self._tend()
        known = len(self.diary.shown)
        self.until("there is another result", lambda: len(self.diary.shown) > known)

    def _part(self) -> None:
        name, how = self._dice.choice(REMOTE_BOTS), self._dice.choice(("cut", "reset"))
        seconds = self._dice.uniform(0.3, LONGEST_PARTING)
        if time.time() > self._healed_at[name] + 10:  # Two in a row could outlast its grace.
            self._healed_at[name] = time.time() + seconds
            self.diary.note(how, name)
            self._links[name].part_from(SERVER, how, seconds)

    def _kill(self, victim: str) -> None:
        name = self._dice.choice([one for one in MORTAL if one.startswith(victim.split()[0])] or [""])
        if service := {"server": self._server, "broker": self._broker}.get(victim) or self._bots.get(name):
            self.diary.note(victim, name)
            service.kill()
            return
        found = self.until(f"there is a {victim} to kill", lambda: self._started_by_server(name))
        self.diary.note(victim, name)
        with contextlib.suppress(psutil.NoSuchProcess):
            found[len(self.diary.faults) % len(found)].kill()

    def _started_by_server(self, bot: str) -> list[psutil.Process]:
        """That bot's processes, or without one the workers."""
        found = []
        for process in self._server.descendants():
            with contextlib.suppress(psutil.Error):
                program = SLEEPY[-1] if bot else "fracas_server.workers"
                if program in process.cmdline() and process.environ().get("FRACAS_NAME", "") == bot:
                    found.append(process)
        return found

    def _shut_down(self) -> None:
        """As a service manager does it: the server and all that it started are asked at once."""
        family = self._server.descendants()
        self.diary.note("shutdown", "")
        self._server.process.terminate()
        for process in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.terminate()
        self._server.process.wait(60)

    def until(self, what: str, condition: Callable[[], Any]) -> Any:
        return wait_until(what, condition, self._tend)

    def _tend(self) -> None:
        """Does what a service manager and an organiser would, and notes what can be seen."""
        if self._server.process.poll() is not None:
            self.diary.server_exits += 1
        for service in (self._server, self._follower, *self._bots.values()):
            service.revive()
        if time.time() > self.diary.last("broker") + 1:
            self._broker.revive()
        with contextlib.suppress(httpx.TransportError):
            if time.time() > self._looked_at + 1:
                self._look_for_orphans()
                for lane in LANES:
                    self._keep_going(lane)
            if self._is_playing or self._lanes:
                self.diary.note_shown(self.api.get("results?limit=8"))

    def _look_for_orphans(self) -> None:
        self._looked_at = now = time.time()
        orphans = (one for one in psutil.Process(1).children() if one.pid != os.getpid())
        self._orphans = {one: self._orphans.get(one, now) for one in orphans}
        self.diary.longest_orphan = max(
            [self.diary.longest_orphan, *(now - t for t in self._orphans.values())]
        )

    def _keep_going(self, lane: str) -> None:
        if lane in self._lanes:
            event = self.api.get(f"events/{self._lanes[lane]}")
            if event["state"] == "paused":
                self.diary.pauses.append(event["problem"])
                self.api.post(f"events/{event['id']}/resume")
            if event["state"] == "finished":
                del self._lanes[lane]
        if lane not in self._lanes and self._is_playing:
            turn = next(self._turns[lane])
            keys = {**BRIEF, **LANES[lane], **FORMATS[turn % len(FORMATS)], "timing": TIMINGS[turn % 2]}
            keys["bots"] = keys["bots"][: 2 if keys["format"] == "sprt" else None]
            self._lanes[lane] = self.api.post("events", {"name": f"{lane} {turn}", **keys})["id"]


def processes_left() -> list[list[str]]:
    limit = time.time() + ORPHAN_SECONDS
    while (left := set(psutil.pids()) - {1, os.getpid()}) and time.time() < limit:
        time.sleep(0.1)
        psutil.wait_procs(psutil.Process().children(), 0)
    return [psutil.Process(pid).cmdline() for pid in left]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="A new one, for the data and the logs.")
    settings = parser.parse_args()
    os.environ["PATH"] += ":/usr/sbin"
    if missing := [tool for tool in ("ip", "nft", "mosquitto") if not shutil.which(tool)]:
        sys.exit(f"This needs {', '.join(missing)}.")
    isolate()
    checks, began = Checks(), time.time()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (settings.keep or Path(scratch)).absolute()
        offer_sleepy_bots(folder)
        with contextlib.ExitStack() as stack:
            trial = Trial(stack, folder, settings.seed)
            trial.run(settings.kills)
        faults = Counter(fault.kind for fault in trial.diary.faults)
        print(
            f"In {time.time() - began:.0f} s:", ", ".join(f"{n} {kind}" for kind, n in faults.most_common())
        )
        checks.none("No process is left at the end", processes_left())
        audit(trial.diary, checks)
    checks.exit()


if __name__ == "__main__":
    main()
