"""What the fault trials share: cheap bots, processes that are kept running, and a list of checks."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import httpx
import psutil

HERE = Path(__file__).parent.absolute()
FRACAS = (sys.executable, "-m", "fracas_cli")
SLEEPY = (sys.executable, "-m", "fracas", "sleepy_bots:bot")
LOCAL_BOTS = tuple(f"local-{letter}" for letter in "abcde")
ONE_SEAT_BOT = "local-once"
STUCK_SECONDS = 240
BRIEF = {"game": "tanks", "rounds": 1, "rules": {"inactivity_ticks": 0, "gun_cooling": 0.7}}


def offer_sleepy_bots(folder: Path) -> None:
    """A server runs no path, so they become built-ins of a package that the processes we start can see."""
    package = folder / "packages/sleepy_bots-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Name: sleepy_bots\nVersion: 1\n")
    lines = [f"{name} = sleepy_bots:bot" for name in LOCAL_BOTS] + [f"{ONE_SEAT_BOT} = sleepy_bots:one_seat"]
    (package / "entry_points.txt").write_text("\n".join(["[fracas.bots.tanks]", *lines]))
    paths = [str(package.parent), str(HERE), *filter(None, [os.environ.get("PYTHONPATH")])]
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)


def wait_until(what: str, condition: Callable[[], Any], meanwhile: Callable[[], None] = lambda: None) -> Any:
    limit = time.time() + STUCK_SECONDS
    while not (value := condition()):
        if time.time() > limit:
            sys.exit(f"FAIL  After {STUCK_SECONDS} s, it is still not so that {what}.")
        time.sleep(0.15)
        meanwhile()
    return value


class Service:
    """A process whose output is added to `log`. Leaving its block ends it."""

    def __init__(self, command: Sequence[object], log: Path, **settings: object) -> None:
        self._command, self.log = list(map(str, command)), log
        self._environment = os.environ | {name: str(value) for name, value in settings.items()}
        self.process = self._start()

    def _start(self) -> "subprocess.Popen[bytes]":
        with self.log.open("a") as log:
            return subprocess.Popen(
                self._command, env=self._environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def revive(self) -> None:
        if self.process.poll() is not None:
            self.process = self._start()

    def descendants(self) -> list[psutil.Process]:
        with contextlib.suppress(psutil.Error):
            return psutil.Process(self.process.pid).children(recursive=True)
        return []

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        try:
            self.process.wait(60)
        finally:
            self.kill()


class Organiser:
    """A server's API. Every call raises httpx.TransportError while the server is away."""

    def __init__(self, site: str, data: Path) -> None:
        self.site, self._data = site, data
        self._client = httpx.Client(base_url=site, trust_env=False, timeout=60)

    @property
    def token(self) -> str:
        return (self._data / "organiser-token").read_text().strip()

    def request(self, method: str, path: str, body: object = None) -> httpx.Response:
        return self._client.request(
            method, path, json=body, headers={"Authorization": f"Bearer {self.token}"}
        )

    def get(self, path: str) -> Any:
        return self.request("GET", f"/api/{path}").raise_for_status().json()

    def post(self, path: str, body: object = None) -> Any:
        return self.request("POST", f"/api/{path}", body).raise_for_status().json()

    def is_up(self) -> bool:
        with contextlib.suppress(httpx.TransportError):
            return self._client.get("/api/health").is_success
        return False


class Checks:
    """Prints each as it is made."""

    def __init__(self) -> None:
        self.failed = 0

    def that(self, claim: str, holds: object, evidence: object = "") -> None:
        self.failed += not holds
        print(f"pass  {claim}" if holds else f"FAIL  {claim}: {str(evidence)[:1500]}", flush=True)

    def none(self, claim: str, exceptions: Sequence[object]) -> None:
        self.that(claim, not exceptions, f"{len(exceptions)} against, such as {list(exceptions)[:5]}")

    def exit(self) -> None:
        sys.exit(f"{self.failed} failed." if self.failed else 0)
