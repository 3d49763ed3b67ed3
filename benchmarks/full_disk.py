"""Fills a small disk under `fracas tournament run`, under exports and under `fracas serve`. It needs root.

sudo .venv/bin/python benchmarks/full_disk.py [--only local|server]
"""

import argparse
import contextlib
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fracas_protocol.errors import FracasError
from fracas_server.replays.replay import open_replay
from fracas_server.replays.rerun import verify
from namespaces import isolate
from rig import BRIEF, FRACAS, LOCAL_BOTS, SLEEPY, Checks, Organiser, Service, offer_sleepy_bots, wait_until

MEGABYTES, MATCHES = 60, 96
EVENT = {"name": "Cup", **BRIEF, "bots": LOCAL_BOTS[:3], "repeats": MATCHES // 3, "seed": 7, "at_once": 2}
TIMING = {"deadline_ms": 0}
FULL = ("the disk is full", "No space left on device")


class Disk:
    def __init__(self, folder: Path) -> None:
        self.folder, self._filler = folder, folder / "filler"

    def fill(self, but_for: int = 0) -> None:
        with contextlib.suppress(OSError), self._filler.open("ab", buffering=0) as filler:
            while (spare := shutil.disk_usage(self.folder).free - but_for) > 0:
                filler.write(bytes(min(spare, 2**20)))

    def make_room(self) -> None:
        self._filler.unlink()


@contextlib.contextmanager
def small_disk(folder: Path) -> Iterator[Disk]:
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={MEGABYTES}m", "none", folder], check=True)
    try:
        yield Disk(folder)
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def fracas(*arguments: object, **settings: Any) -> "subprocess.CompletedProcess[str]":
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run([*FRACAS, *map(str, arguments)], text=True, timeout=600, **pipes | settings)


def is_clear(code: int | None, said: str) -> bool:
    return code == 2 and any(words in said for words in FULL) and "Traceback" not in said


def stored(data: Path) -> dict[str, str]:
    """Of the first event."""
    address = f"file:{data}/fracas.db?mode=ro"
    with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(address, uri=True)) as base:
        return dict(base.execute("SELECT result ->> 'id', result FROM results WHERE event = 1"))
    return {}


def check_store(data: Path, before: dict[str, str], checks: Checks) -> None:
    results = stored(data)
    with contextlib.closing(
        sqlite3.connect(data / "fracas.db")
    ) as database:  # Closing removes its WAL files.
        checks.that("The database is sound", database.execute("PRAGMA integrity_check").fetchone() == ("ok",))
    claim = f"It has all {MATCHES} results, with the {len(before)} from before unchanged"
    checks.that(claim, before and before.items() <= results.items() and len(results) == MATCHES, len(results))
    wrong, files = [], list(data.glob("replays/ranked/1-*.fracas"))
    for path in files:
        try:
            replay, result = open_replay(path), json.loads(results[path.stem])
            wrong += [path.name] * (
                (replay.header.started, verify(replay)) != (result["started"], result["ticks"])
            )
        except FracasError as error:
            wrong.append(str(error))
    checks.none(f"Each of its {len(files)} replays verifies, and is of the stored match", wrong)


def write_event(folder: Path) -> Path:
    def line(key: str, value: object) -> str:
        if isinstance(value, dict):
            return "".join(line(f"{key}.{inner}", one) for inner, one in value.items())
        return f"{key} = {json.dumps(value)}\n"

    (folder / "cup.toml").write_text("".join(line(*item) for item in (EVENT | {"timing": TIMING}).items()))
    return folder / "cup.toml"


def local_event(folder: Path, checks: Checks) -> None:
    run = "tournament", "run", write_event(folder), "--workers", 1, "--json", "--data"
    expected = json.loads(fracas(*run, folder / "undisturbed").stdout)["standings"]

    def ends_well(done: "subprocess.CompletedProcess[str]") -> bool:
        return not done.returncode and json.loads(done.stdout)["standings"] == expected

    print("A local event, when something else fills the disk")
    with small_disk(folder / "disk") as disk:
        data = disk.folder / "data"
        with Service([*FRACAS, *run, data], folder / "run.log", SLEEPY_MS=2) as playing:
            wait_until("it has results", lambda: len(stored(data)) >= 10)
            before = stored(data)
            wait_until("it stops", lambda: playing.process.poll() is not None, disk.fill)
        said = playing.log.read_text()
        checks.that("It stops, and says why and how to resume", is_clear(playing.process.poll(), said), said)
        disk.fill()
        done = fracas(*run, data)
        checks.that("So does another try", is_clear(done.returncode, done.stderr), done.stderr)
        disk.fill()
        done = fracas("tournament", "matches", "Cup", "--json", "--data", data)
        is_read = not done.returncode and before.keys() <= {one["id"] for one in json.loads(done.stdout)}
        checks.that("Its results can be read meanwhile", is_read, done.stderr)
        disk.make_room()
        checks.that("With room, it ends as an undisturbed one", ends_well(done := fracas(*run, data)), done)
        check_store(data, before, checks)
        exports(disk, data, checks)

    print("A local event, when its own replays would fill the disk")
    with small_disk(folder / "disk") as disk:
        disk.fill(but_for=8_000_000)
        done = fracas(*run, disk.folder / "data", env=os.environ | {"SLEEPY_CHATTER": "1000"})
        checks.that("It ends as an undisturbed one", ends_well(done), done.stderr)
        checks.that("It says that replays are not being kept", "replay" in done.stderr.lower(), done.stderr)
        check_store(disk.folder / "data", stored(disk.folder / "data"), checks)


def exports(disk: Disk, data: Path, checks: Checks) -> None:
    print("Exports")
    export, earlier = ("tournament", "export", "Cup", "matches", "--data", data), disk.folder / "cup.csv"
    earlier.write_text("An earlier export")
    disk.fill()
    done = fracas(*export, "--out", earlier)
    checks.that("To a file, it fails and says why", is_clear(done.returncode, done.stderr), done.stderr)
    files = sorted(path.name for path in disk.folder.iterdir())
    is_kept = earlier.read_text() == "An earlier export" and files == ["cup.csv", "data", "filler"]
    checks.that("The earlier file is as it was, and no other is left", is_kept, files)
    with (disk.folder / "piped.csv").open("w") as piped:
        done = fracas(*export, stdout=piped)
    checks.that(
        "To standard output, it fails and says why", is_clear(done.returncode, done.stderr), done.stderr
    )
    done = fracas(*export)
    checks.that("To another disk, it works", len(done.stdout.splitlines()) == 1 + 2 * MATCHES, done.stderr)


def server(folder: Path, checks: Checks) -> None:
    print("A server, with its data on one full disk and its log on another")
    with (
        small_disk(folder / "disk") as disk,
        small_disk(folder / "logs") as logs,
        contextlib.ExitStack() as stack,
    ):
        data, serve = disk.folder / "data", ["serve", "--no-house", "--rounds", 1, "--pace", 500, "--data"]
        serving = stack.enter_context(Service([*FRACAS, *serve, data], logs.folder / "log", SLEEPY_MS=2))
        api = Organiser("http://127.0.0.1:7412", data)

        def until(what: str, condition: Any, meanwhile: Any = lambda: None) -> Any:
            return wait_until(what, lambda: serving.process.poll() is not None or condition(), meanwhile)

        def join(name: str, **settings: object) -> Service:
            settings |= {"FRACAS_NAME": name, "FRACAS_HOME": folder, "SLEEPY_SEATS": 1}
            return stack.enter_context(Service(SLEEPY, folder / f"{name}.log", **settings))

        def lobby_matches() -> set[str]:
            return {one["id"] for one in api.get("overview?bot=ann")["recent"]}

        until("it is up", api.is_up)
        join("ann"), join("bob")
        api.post("events", EVENT | {"timing": TIMING})
        until("it has results", lambda: len(stored(data)) >= 10)
        before = stored(data)
        until("the event pauses", lambda: api.get("events/1")["state"] == "paused", disk.fill)
        problem = api.get("events/1")["problem"]
        checks.that("Its event pauses, and says why", FULL[0] in problem, problem)
        disk.fill(), logs.fill()
        with contextlib.suppress(OSError), serving.log.open("ab", buffering=0) as log:
            log.write(b"\n" * 4096)  # Its last block.
        known = lobby_matches()
        until("the lobby plays", lambda: len(lobby_matches() - known) >= 2, disk.fill)
        checks.that("Guests play on, with no log and no replays", api.is_up())
        answer = api.request("POST", "/api/events", EVENT | {"name": "Other"})
        checks.that(
            "A new event is refused", answer.status_code == 507 and FULL[0] in answer.text, answer.text
        )
        newcomer = join("cy", FRACAS_TOKEN=(data / "join-code").read_text().strip())
        code, said = newcomer.process.wait(240), newcomer.log.read_text()
        checks.that(
            "So is a new name, and it is told no path", is_clear(code, said) and "/" not in said, said
        )
        match = api.post("matches", {**BRIEF, "bots": LOCAL_BOTS[:2]})["id"]
        answer = api.request("GET", f"/api/matches/{match}?wait=50")
        checks.that("A single match gives its result", answer.json().get("result"), answer.text)
        disk.make_room(), logs.make_room()
        api.post("events/1/resume")
        until("the event finishes", lambda: api.get("events/1")["state"] == "finished")
        forfeits = sum(row["forfeits"] for row in api.get("events/1/standings")["standings"])
        checks.that("With room, the event resumes, and ends with no forfeit", not forfeits, forfeits)
        stack.close()
        log = serving.log.read_text()
        checks.that(
            "The log goes on, and marks its gap", "after_gap" in log and "Traceback" not in log, log[-900:]
        )
        check_store(data, before, checks)
        disk.fill()
        done = fracas(*serve, data)
        checks.that(
            "On a full disk it does not start, and says why", is_clear(done.returncode, done.stderr), done
        )


TRIALS = {"local": local_event, "server": server}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=TRIALS)
    only = parser.parse_args().only
    isolate()
    checks = Checks()
    with tempfile.TemporaryDirectory() as scratch:
        offer_sleepy_bots(Path(scratch))
        for name in [only] if only else TRIALS:
            TRIALS[name](Path(scratch), checks)
    checks.exit()


if __name__ == "__main__":
    main()
