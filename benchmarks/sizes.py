"""Times each feature at its usual size and at ten times that: `python benchmarks/sizes.py [PART...]`.

Every run has fresh seeds. It fails if anything takes more than 15 times as long at ten times the size.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import httpx

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from serving import serving
from support import FRACAS, wait_for

GROWTH_ALLOWED = 15
TOO_QUICK_TO_JUDGE = 0.05  # Seconds.
TANKS = ["walls", "spinbot", "crazy", "fire", "tracker", "corners"]


class Cost(NamedTuple):
    work: str
    seconds: float
    megabytes: float | None = None  # Of the largest process, at its peak.


def command(work: str, *arguments: object) -> Cost:
    began = time.perf_counter()
    with tempfile.TemporaryFile() as complaints:
        process = subprocess.Popen(
            [FRACAS, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=complaints
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        complaints.seek(0)
        assert not process.returncode, complaints.read().decode()
    return Cost(work, time.perf_counter() - began, usage.ru_maxrss / 1024)


def event_file(folder: Path, bots: list[str], **settings: object) -> Path:
    keys = {"name": "sizes", "game": "tanks", "bots": bots, **settings}
    (folder / "event.toml").write_text(
        "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
    )
    return folder / "event.toml"


def matches(folder: Path, times: int) -> Iterator[Cost]:
    for work, line_up, rounds in [
        ("tanks, 10 rounds", "tanks fire tracker", 10),
        ("tanks, 2 rounds of five a side", "tanks squad corners --set team_size=5", 2),
        ("rtb, 2 rounds", "rtb pikachu rogynt", 2),
        ("shootout, 1 round", "shootout shooter goalkeeper", 1),
        ("keepaway, 10 episodes", "keepaway hand-coded takers", 10),
        ("soccer, 1 round", "soccer thunderbots scripted", 1),
    ]:
        yield command(f"`match` of {work}", "match", *line_up.split(), "--rounds", rounds * times)
    melee = (TANKS * 5)[: 3 * times]
    yield command("`match` of a melee of 3 tanks", "match", "tanks", *melee, "--rounds", 1)


def replays(folder: Path, times: int) -> Iterator[Cost]:
    for game, bots, rounds in [("tanks", ["fire", "crazy"], 10), ("soccer", ["scripted", "thunderbots"], 1)]:
        replay = folder / f"{game}.fracas"
        yield command(
            f"Recording {game}", "match", game, *bots, "--rounds", rounds * times, "--replay", replay
        )
        yield command(f"`replay verify` of {game}", "replay", "verify", replay)
        yield command(
            f"`replay export` of {game} as JSON", "replay", "export", replay, folder / f"{game}.jsonl"
        )
        yield command(
            f"`replay export` of {game} as a GIF", "replay", "export", replay, folder / f"{game}.gif"
        )
        yield command(f"`replay feed` of {game}", "replay", "feed", replay, bots[0])


def tournaments(folder: Path, times: int) -> Iterator[Cost]:
    data = ("--data", folder / "data")
    event = event_file(folder, TANKS, rounds=3, repeats=20 * times)
    yield command("A round robin of 300 matches", "tournament", "run", event, *data)
    yield command("Running it again, finished", "tournament", "run", event, *data)
    yield command("`tournament export`", "tournament", "export", "sizes", *data, "--out", folder / "out")
    for name, settings in [("swiss", {"stages": 3}), ("double-elimination", {})]:
        event = event_file(folder, TANKS * times, format=name, rounds=1, **settings)
        yield command(f"A {name} event of 6 bots", "tournament", "run", event, "--data", folder / name)


def learning(folder: Path, times: int) -> Iterator[Cost]:
    course = ("--against", "corners", "--matches", 5 * times, "--save", folder / "model.npz")
    yield command("`train nemesis-2`, 5 matches", "train", "nemesis-2", *course)


def http(folder: Path, times: int) -> Iterator[Cost]:
    with (
        serving(folder / "data", "--no-house") as server,
        httpx.Client(
            base_url=server.url,
            headers={"Authorization": f"Bearer {server.token}"},
            timeout=600,
            trust_env=False,
        ) as client,
    ):

        def get(work: str, path: str) -> Cost:
            began = time.perf_counter()
            client.get(f"/api{path}").raise_for_status()
            return Cost(f"HTTP: {work}", time.perf_counter() - began)

        began = time.perf_counter()
        event = {"name": "sizes", "game": "tanks", "bots": TANKS, "rounds": 1, "repeats": 100 * times}
        at = f"/events/{client.post('/api/events', json=event).raise_for_status().json()['id']}"
        wait_for(lambda: client.get(f"/api{at}").json()["state"] == "finished", timeout=600)
        yield Cost("HTTP: an event of 1,500 matches", time.perf_counter() - began)
        yield get("its standings", f"{at}/standings")
        yield get("its cross-table", f"{at}/cross-table")
        yield get("one bot's report", f"{at}/bot?name=fire")
        yield get("its last page of matches", f"{at}/matches?offset={1500 * times - 100}")
        yield get("the home page's overview", "/overview")

        request = {"game": "tanks", "bots": ["fire", "crazy"], "rounds": 10 * times}
        match = client.post("/api/matches", json=request).raise_for_status().json()["id"]
        ticks = wait_for(lambda: client.get(f"/api/matches/{match}").json().get("result"), timeout=600)[
            "ticks"
        ]
        yield get("opening a replay of 10 rounds", f"/replays/{match}")
        yield get("its timeline", f"/replays/{match}/outline")
        yield get("its last frames", f"/replays/{match}/frames?start={ticks - 256}&count=256")
        yield get("the bot's eye, at the start", f"/replays/{match}/eye/0?start=0&count=32")
        yield get("the bot's eye, first at the end", f"/replays/{match}/eye/0?start={ticks - 32}&count=32")


PARTS: dict[str, Callable[[Path, int], Iterator[Cost]]] = {
    part.__name__: part for part in (matches, replays, tournaments, learning, http)
}


def costs(part: str, times: int) -> list[Cost]:
    with tempfile.TemporaryDirectory() as folder:
        return list(PARTS[part](Path(folder), times))


def main(parts: list[str]) -> None:
    print("| Work, at its usual size | Seconds | At ten times | MB | At ten times |\n|---|---|---|---|---|")
    too_slow = []
    for part in parts:
        costs(part, 1)  # Compiles whatever is not yet compiled.
        for usual, large in zip(costs(part, 1), costs(part, 10), strict=True):
            memory = f"{usual.megabytes:.0f} | {large.megabytes:.0f}" if usual.megabytes else "|"
            print(f"| {usual.work} | {usual.seconds:.3g} | {large.seconds:.3g} | {memory} |", flush=True)
            if large.seconds > max(GROWTH_ALLOWED * usual.seconds, TOO_QUICK_TO_JUDGE):
                too_slow.append(f"{usual.work} grows faster than its job.")
    sys.exit("\n".join(too_slow) or None)


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    main(sys.argv[1:] or list(PARTS))
