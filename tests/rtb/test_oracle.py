"""Replays traces recorded from the real RealTimeBattle server, and compares every step and message.

ORACLE_TRACES names another folder of traces.
"""

import dataclasses
import gzip
import json
import math
import os
from pathlib import Path

import numpy as np
import pytest
from msgspec import inspect, structs

from fracas import rtb
from fracas_adapters.rtb.commands import Listener
from fracas_adapters.rtb.messages import Narrator
from fracas_games.batch import Batch
from fracas_games.chance import STREAM
from fracas_games.rtb.arena import ARC, LINE, load_arena
from fracas_games.rtb.constants import constants
from fracas_games.rtb.game import GAME
from fracas_games.rtb.kernels import begin_step, finish_step, obey
from fracas_games.rtb.state import empty_state
from fracas_jit import compile_function
from fracas_jit.rows import row_of
from fracas_protocol.layout import dtype
from fracas_protocol.records import packer, reader, writer
from fracas_protocol.rtb import DECLARATION, Event, Rules

FOLDER = Path(os.environ.get("ORACLE_TRACES") or Path(__file__).parent / "traces")
TRACES = sorted(FOLDER.glob("*.jsonl*"))
TOLERANCE = 1e-9
MODES = ["free", "to_up", "to_down", "sweep_up", "sweep_down"]
SHAPES = ["line", "circle", "inner_circle", "arc"]
MOTION = ["alive", "x", "y", "vx", "vy", "energy", "charge", "throttle", "brake"]
PARTS = ["body", "cannon", "radar"]
THINGS = {
    "shots": ["x", "y", "vx", "vy", "energy"],
    "cookies": ["x", "y", "energy"],
    "mines": ["x", "y", "energy"],
}
TURNS = {"Rotate", "RotateTo", "RotateAmount", "Sweep"}

LAYOUT = DECLARATION.layout
ORDER = LAYOUT.order.fields[-1]
pack_order = writer(ORDER)
read_view = reader(LAYOUT.view, inspect.type_info(rtb.View), "view")
read_event = reader(LAYOUT.lists["events"], inspect.type_info(Event))
VIEW_ROWS, EVENT_ROWS = packer(LAYOUT.view), packer(LAYOUT.lists["events"])

# A trace says which cookies and mines appear.
BARREN = dataclasses.replace(
    GAME,
    constants=lambda rules: constants(structs.replace(rules, cookie_rate=0.0, mine_rate=0.0)),
    create_state=empty_state,
)


def obey_in_turn(state, rules, seats, orders, owners, streams):
    """A step in which a robot may give any number of orders, as it may in the original."""
    battle = row_of(state, 0)
    begin_step(battle, seats[0])
    for index in range(len(battle.robots)):
        alive = battle.robots[index].alive
        for number in range(len(orders)):
            if alive and owners[number] == index:
                obey(battle, rules[0], index, orders[number])
    return finish_step(battle, rules[0], streams[0])


def fits_one_order(commands):
    """An order has one shot, and one turn for each part."""
    words = [command.split() for command in commands if command.strip()]
    parts = [int(rest[0]) & bit for word, *rest in words if word in TURNS and rest for bit in (1, 2, 4)]
    named = [*filter(None, parts), *(word for word, *_ in words if word == "Shoot")]
    return len(named) == len(set(named))


class Replay:
    def __init__(self, header):
        self.rules = Rules(arena=header["arena_text"], step_seconds=header["dt"], **header["options"])
        self.seats = seats = range(len(header["seats"]))
        self.batch = batch = Batch(BARREN, self.rules, len(seats))
        batch.open(0, seats)
        batch.advance()
        self.state = type(batch.state)(*(array[0] for array in batch.state))
        self.state.robots["seat"] = self.state.seats["robot"] = seats
        for robot, start in zip(self.state.robots, header["robots"], strict=True):
            robot["start_x"], robot["start_y"], robot["start_heading"] = (
                start["x"],
                start["y"],
                start["body"][0],
            )
        self.memory = rtb.Memory(rules=self.rules)
        self.listeners = [
            Listener(seat["name"], rotations=seat["rotation_reached"]) for seat in header["seats"]
        ]
        self.constants, self.streams = BARREN.constants(self.rules), np.zeros(1, STREAM)
        example = self._arguments([])
        self._obey = compile_function(obey_in_turn, example, subject="the oracle", codes=DECLARATION.codes)

    def _arguments(self, owned):
        orders = np.frombuffer(b"".join(pack_order(order) for _, order in owned), dtype(ORDER))
        owners = np.array([seat for seat, _ in owned], np.int64)
        return self.batch.state, self.constants, self.batch.seats, orders, owners, self.streams

    def load(self, line):
        state, robots = self.state, line["robots"]
        for name in MOTION:
            state.robots[name] = [robot[name] for robot in robots]
        for part in PARTS:
            state.robots[part] = [(*robot[part][:4], MODES.index(robot[part][4])) for robot in robots]
        headings = [robot["body"][0] for robot in robots]
        state.robots["dx"], state.robots["dy"] = list(map(math.cos, headings)), list(map(math.sin, headings))
        state.robots["present"], state.robots["time"] = state.robots["alive"], 0
        for kind, names in THINGS.items():
            rows = getattr(state, kind)[: len(line[kind])]
            rows.view(np.uint8)[:] = 0
            rows[names] = list(map(tuple, line[kind]))
            state.round[f"{kind[:-1]}_count"] = len(line[kind])
        self.living = [seat for seat in self.seats if robots[seat]["alive"]]
        state.round["time"], state.round["living"] = line.get("time", 0), len(self.living)

    def views(self):
        records, (events,) = self.batch.observe_bytes(np.array(self.seats))
        events = list(map(read_event, EVENT_ROWS.iter_unpack(events)))
        return [read_view(row, events) for row in VIEW_ROWS.iter_unpack(records)]

    def order(self, seat, commands, view):
        order = rtb.Order(team=self.listeners[seat].team)
        for command in commands:
            self.listeners[seat].hear(command, view, self.memory, order)
        return order

    def step_by_commands(self, commands):
        """Each command is an order of its own."""
        views = self.views()
        owned = [
            (seat, self.order(seat, [command], views[seat]))
            for seat in self.seats
            for command in ["", *commands[seat]]
        ]
        return self._obey(*self._arguments(owned))

    def step_by_orders(self, commands):
        """As in a match: one order for each robot, through the batch core."""
        orders = map(self.order, self.seats, commands, self.views())
        self.batch.orders[0] = np.frombuffer(b"".join(map(pack_order, orders)), dtype(ORDER))
        self.batch.matches["waiting"] = 0
        return len(self.batch.advance()[1]) > 0

    def narrator(self, seat):
        return Narrator(self.rules, len(self.living), self.listeners[seat].rotations)

    def check(self, line):
        where, state = f"step {line['step']}", self.state
        motions, turns = state.robots[MOTION].tolist(), state.robots[PARTS].tolist()
        robots = [
            [*motion, *([*part[:4], MODES[part[4]]] for part in parts)]
            for motion, parts in zip(motions, turns, strict=True)
        ]
        compare(
            robots, [[robot[name] for name in MOTION + PARTS] for robot in line["robots"]], f"{where}: robots"
        )
        compare(state.round["time"].item(), line["time"], f"{where}: time")
        for kind, names in THINGS.items():
            ours = getattr(state, kind)[: state.round[f"{kind[:-1]}_count"]][names].tolist()
            spawned = [rest for what, *rest in line["spawned"] if f"{what}s" == kind]
            compare(ours + spawned, line[kind], f"{where}: {kind}")
        for seat, view in enumerate(self.views()):
            warnings = self.listeners[seat].take_warnings()
            told = warnings + self.narrator(seat).step(view) if seat in self.living else []
            compare_messages(told, line["messages"][seat], f"{where}: messages to seat {seat}")


def compare(ours, theirs, where):
    if isinstance(theirs, list):
        assert len(ours) == len(theirs), f"{where}: {ours} != {theirs}"
        for index, (one, other) in enumerate(zip(ours, theirs, strict=True)):
            if one != other:
                compare(one, other, f"{where}[{index}]")
    else:
        assert ours == theirs or abs(ours - theirs) <= TOLERANCE, f"{where}: {ours} != {theirs}"


def compare_messages(ours, theirs, where):
    assert len(ours) == len(theirs), f"{where}: {ours} != {theirs}"
    for one, other in zip(ours, theirs, strict=True):
        assert one == other or say_the_same(one.split(), other.split()), f"{where}: {one} != {other}"


def say_the_same(ours, theirs):
    if ours[0] != theirs[0] or len(ours) != len(theirs) or ours[0] == "Warning":
        return False
    pairs = list(zip(map(float, ours[1:]), map(float, theirs[1:]), strict=True))
    if ours[0] == "Collision" and abs(pairs[1][0] - pairs[1][1]) > 6:  # A bearing of pi is also one of -pi.
        one, other = sorted(pairs[1])
        return pairs[0][0] == pairs[0][1] and abs(other - one - math.tau) <= 1e-5 * (abs(one) + abs(other))
    return all(abs(one - other) <= TOLERANCE + 1e-5 * abs(other) for one, other in pairs)


def as_in_traces(wall):
    common = [SHAPES[wall.shape], wall.bounce, wall.hardness, wall.x, wall.y]
    if wall.shape == LINE:
        return [*common, wall.ux, wall.uy, wall.length, wall.radius]
    return [
        *common,
        *([wall.inner_radius, wall.radius, wall.start, wall.end] if wall.shape == ARC else [wall.radius]),
    ]


def telling(walls):
    """Without the lines that are a mere rounding error, and with an arc's ends as directions."""
    return [
        [*wall[:7], *map(math.cos, wall[7:]), *map(math.sin, wall[7:])] if wall[0] == "arc" else wall
        for wall in walls
        if wall[0] != "line" or wall[7] > TOLERANCE
    ]


def read(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        return [json.loads(line) for line in file if line.strip()]


def test_oracle_has_rtb_traces():
    assert TRACES, f"There are no traces in {FOLDER}."


@pytest.mark.parametrize("path", TRACES, ids=lambda path: path.name.partition(".")[0])
def test_oracle_rtb_matches_every_step(path):
    header, *steps, end = read(path)
    replay, in_match = Replay(header), Replay(header)
    arena = load_arena(replay.rules.arena, replay.rules.arena_scale)
    compare(telling(map(as_in_traces, arena.walls)), telling(header["walls"]), "walls")
    replay.load(header)
    for seat, messages in enumerate(header["messages"]):
        opening = messages[messages.index("GameStarts") :]
        compare_messages(replay.narrator(seat).opening(0), opening, f"opening for seat {seat}")

    in_match.state.robots["team"] = [listener.team for listener in in_match.listeners]
    places = {}
    for before, line in zip([header, *steps], steps, strict=False):
        replay.load(before)
        assert replay.step_by_commands(line["commands"]) == (line is steps[-1]), f"step {line['step']}: end"
        replay.check(line)
        places |= dict.fromkeys(replay.living, replay.state.round["living"] + 1)
        if all(map(fits_one_order, line["commands"])):
            in_match.load(before)
            assert in_match.step_by_orders(line["commands"]) == (line is steps[-1])
            in_match.check(line)

    places = [1 if view.me.alive else places[seat] for seat, view in enumerate(replay.views())]
    assert places == end["places"]
    points = [score.score for score in replay.batch.scores(0)]
    assert points == end["points"]
    assert [replay.narrator(seat).closing(view) for seat, view in enumerate(replay.views())] == end[
        "messages"
    ]
