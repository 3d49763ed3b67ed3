"""Replays traces recorded from real Robocode, and compares every tick.

ORACLE_TRACES names another folder of traces.
"""

import gzip
import json
import math
import os
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from fracas_games.batch import Batch
from fracas_games.chance import STREAM
from fracas_games.game import Inputs, find_game
from fracas_games.tanks.kernels import play_tick
from fracas_jit import compile_function
from fracas_jit.rows import row_of
from fracas_protocol.tanks import DECLARATION, PLACINGS, SCORE_PARTS

FOLDER = Path(os.environ.get("ORACLE_TRACES") or Path(__file__).parent / "traces")
TRACES = sorted(FOLDER.glob("*.jsonl*"))
TOLERANCE = 1e-9
ANGLES = {"body", "gun", "radar", "heading", "bearing"}
KINDS = {code: kind for kind, code in DECLARATION.codes.items()}
EVENT_FIELDS = {
    "hit_wall": ["bearing"],
    "hit_robot": ["robot", "bearing", "energy", "at_fault"],
    "hit_by_bullet": ["bearing", "bullet"],
    "bullet_hit": ["robot", "energy", "bullet"],
    "bullet_hit_bullet": ["bullet", "other"],
    "bullet_missed": ["bullet"],
    "robot_death": ["robot"],
    "scanned": ["robot", "bearing", "distance", "heading", "speed", "energy"],
}


def obey_commands(state, rules, orders, seats, streams):
    """Traces give radians, which would not survive the way through an order's degrees to the last bit."""
    return play_tick(row_of(state, 0), Inputs(rules[0], 0, orders[0], seats[0], streams))


class Replay:
    def __init__(self, header, first):
        game = find_game("tanks")
        rules = game.make_rules(
            {name: header[name] for name in DECLARATION.rules.__struct_fields__ if name in header}
        )
        self.batch = batch = Batch(game, rules, header["robots"])
        batch.open(0, range(header["robots"]))
        batch.advance()
        self.round, self.tanks = batch.state.round[0], batch.state.tanks[0]
        self.round["listed"] = True
        for tank, robot in zip(self.tanks, first["robots"], strict=True):
            for name in ("x", "y", "speed", "body", "gun", "radar", "energy", "heat"):
                tank[name] = robot[name]
            tank["left"], tank["bottom"] = robot["box"]
        streams = np.zeros(header["robots"] + 1, STREAM)
        self.arguments = (batch.state, batch._rules, batch.orders, batch.seats, streams)
        self.kernel = compile_function(
            obey_commands, self.arguments, subject="a test", codes=DECLARATION.codes
        )
        self.fired = defaultdict(int)
        self.ids = {}

    def step(self, commands):
        for tank, command in zip(self.tanks, commands, strict=True):
            for name, value in (command or {}).items():
                tank["command"][name] = value
        over = self.kernel(*self.arguments)
        # Traces number all bullets in one sequence; a tank here numbers only its own.
        for owner, tank in enumerate(self.tanks):
            if tank["fired"] > self.fired[owner]:
                self.ids[owner, self.fired[owner]] = len(self.ids)
                self.fired[owner] += 1
        return over

    def bullet(self, row, to_radians=math.radians):
        seen = {name: row[name].item() for name in ("owner", "power", "x", "y")}
        return {**seen, "id": self.ids[row["owner"], row["id"]], "heading": to_radians(row["heading"])}

    def event(self, kind, row):
        def value(name):
            if name in ("bullet", "other"):
                return self.bullet(row[name])
            return (
                math.radians(row[name])
                if name in ANGLES
                else row["player" if name == "robot" else name].item()
            )

        return {"type": kind, **{name: value(name) for name in EVENT_FIELDS.get(kind, [])}}

    def senses(self, seat):
        """The tank and its events, as its view gives them."""
        tank = self.tanks[seat]
        records, (scans, bullets, events) = self.batch.observe(np.array([seat]))
        view = records[0]["view"]
        assert list(events["kind"]) == sorted(events["kind"])
        assert list(scans["distance"]) == sorted(scans["distance"])
        flying = self.batch.state.bullets[0, : self.round["bullet_count"]]
        assert list(bullets["id"]) == list(flying["id"][flying["owner"] == seat])
        heard = [self.event(KINDS[row["kind"]], row) for row in events]
        heard += [self.event("scanned", row) for row in scans]
        if not tank["alive"]:
            return None, heard if tank["present"] else []
        me = view["me"]
        robot = {name: me[name].item() for name in ("x", "y", "speed", "energy")}
        for name, field in (("body", "heading"), ("gun", "gun_heading"), ("radar", "radar_heading")):
            robot[name] = math.radians(me[field])
        hidden = {"box": [tank["left"].item(), tank["bottom"].item()], "blocked": bool(tank["blocked"])}
        return {**robot, "heat": me["gun_heat"].item(), **hidden}, heard

    def scores(self, names):
        return [{name: score.stats[name] for name in names} for score in self.batch.scores(0)]


def event_order(event):
    return (
        event["type"],
        event.get("robot", -1),
        event.get("bullet", {}).get("id", -1),
        event.get("at_fault", 0),
    )


def compare(ours, theirs, where, name=""):
    if isinstance(theirs, dict):
        assert isinstance(ours, dict), where
        assert ours.keys() == theirs.keys(), where
        for key in theirs:
            compare(ours[key], theirs[key], f"{where}.{key}", key)
    elif isinstance(theirs, list):
        assert len(ours) == len(theirs), f"{where}: {ours} != {theirs}"
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            compare(*pair, f"{where}[{index}]")
    elif isinstance(theirs, float):
        gap = math.remainder(ours - theirs, math.tau) if name in ANGLES else ours - theirs
        assert abs(gap) <= TOLERANCE, f"{where}: {ours} != {theirs}"
    else:
        assert ours == theirs, where


@pytest.mark.parametrize("path", TRACES or [None], ids=lambda path: path and path.name.split(".")[0])
def test_oracle_tanks(path):
    assert path, f"{FOLDER} holds no traces"
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        header, first, *ticks, end = map(json.loads, file)
    replay = Replay(header, first)
    scores, over = first["scores"], False
    for line in ticks:
        assert not over, "the round ended early"
        over = replay.step(line["commands"])
        robots, events = zip(*map(replay.senses, range(header["robots"])), strict=True)
        flying = replay.batch.state.bullets[0, : replay.round["bullet_count"]]
        scores = line.get("scores", scores)
        ours = {
            "tick": replay.round["turn"],
            "robots": robots,
            "bullets": [replay.bullet(row, float) for row in flying],
            "events": [sorted(heard, key=event_order) for heard in events],
            "idle": replay.round["idle"],
            "pool": replay.round["pool"],
            "scores": replay.scores(SCORE_PARTS),
        }
        theirs = {
            **line,
            "scores": scores,
            "events": [sorted(heard, key=event_order) for heard in line["events"]],
        }
        compare(ours, {key: theirs[key] for key in ours}, f"tick {line['tick']}")
    assert over == end["finished"]
    if over:
        totals = replay.batch.scores(0)
        results = [
            {**parts, "total": total.score, "shown": math.floor(total.score + 0.5)}
            for parts, total in zip(replay.scores(SCORE_PARTS + PLACINGS), totals, strict=True)
        ]
        compare(results, end["results"], "results")
        assert [total.wins for total in totals] == [seat == end["winner"] for seat in range(len(totals))]
