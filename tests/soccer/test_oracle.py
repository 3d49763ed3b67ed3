"""Compares every cycle of traces recorded from rcssserver 19.0.0. ORACLE_TRACES names another folder."""

import gzip
import json
import math
import os
import re
from pathlib import Path

import pytest

from fracas_protocol.pitch import angle_of, project, relative
from soccer_match import CODES, Trained

FOLDER = Path(os.environ.get("ORACLE_TRACES") or Path(__file__).parent / "traces")
PRECISION = {"x": 1e-4, "y": 1e-4, "vx": 1e-5, "vy": 1e-5, "body": 1e-3, "neck": 1e-3, "stamina": 0.05}
PRECISION |= {"effort": 1e-5, "recovery": 1e-5, "capacity": 0.5}
BUILD = {"decay": "player_decay", "inertia": "inertia_moment", "dash_rate": "dash_power_rate"}
BUILD |= {"stamina_gain": "stamina_inc_max", "catch_stretch": "catchable_area_l_stretch"}
BUILD |= {name: name for name in ("kickable_margin", "extra_stamina", "effort_max", "effort_min")}
COLLISIONS = {"ball": 1, "player": 2, "post": 4}


def lines_of(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
        yield from (json.loads(line) for line in file if line.strip())


def traces():
    """A folder may also hold other recordings, such as datagrams."""
    return [path for path in sorted(FOLDER.rglob("*.jsonl*")) if "player_types" in next(lines_of(path), {})]


def match_for(header):
    options = {name.partition("::")[2]: value for name, value in header["options"].items()}
    half, sides = options.get("half_time", 300), [name[0] for name in header["players"]]
    trained = Trained(
        left=sides.count("l"),
        right=sides.count("r"),
        half_cycles=10 * half if half > 0 else 10**9,
        extra_half_cycles=10 * options.get("extra_half_time", 100) * bool(options.get("nr_extra_halfs", 2)),
        offside=options.get("use_offside", True),
        foul_chance=options.get("foul_detect_probability", 0.5),
        keepaway=options.get("keepaway", False),
        square=options.get("keepaway_length", 20),
        episode_cycles=10**9,
    )
    trained.match.listed, trained.match.unrefereed = True, not header["referee"]
    for name, player in header["players"].items():
        trained[name].goalie = player["goalie"]
        for ours, theirs in BUILD.items():
            trained[name].build[ours] = header["player_types"][str(player["type"])][theirs]
    return trained


def order_for(trained, name, commands):
    """One cycle's commands as one order, as an adapter would make it."""
    order, main = {}, {}
    may_move = trained.mode in (
        "before_kick_off",
        "goal_l",
        "goal_r",
    ) or trained.match.holder == trained.names.index(name)
    for command, *values in commands:
        match command, values:
            case "turn_neck", [moment]:
                order.setdefault("turn_neck", moment)
            case "change_view", [width, *_]:
                order["width"] = width
            case "change_focus", [distance, direction]:
                order |= {"move_focus": distance, "turn_focus": direction}
            case "say", [text]:
                order |= {"say": text} if len(text) <= 10 else {}
            case "attentionto", [*whom]:
                trained.listening[name] = 0 if whom == ["off"] else whom[1] * (1 if whom[0] == "our" else -1)
            case "pointto", _:
                pass
            case "move", [x, y]:
                main = main or ({"action": "move", "x": x, "y": y} if may_move else {})
            case _:
                main = main or {"action": command, **arguments(command, values)}
    return order | main


def arguments(command, values):
    if command == "dash" and isinstance(values[0], list):
        legs = {"l": [0, 0], "r": [0, 0]} | {leg: rest for leg, *rest in values}
        return dict(
            zip(("power", "direction", "right_power", "right_direction"), legs["l"] + legs["r"], strict=True)
        )
    if command in ("dash", "kick"):
        return dict(zip(("power", "direction"), values, strict=False))
    return {"direction": values[0], "foul": values[1:] in (["on"], ["true"], [True])}


def adopt_place(trained, name, step):
    trained.place(name, step["players"][name]["x"], step["players"][name]["y"])


def check_episode_start(trained, step):
    """The places are random, so only their patches are compared."""

    def patches(places):
        return sorted((name[0], round(x / inner), round(y / inner)) for name, x, y in places)

    inner = trained.match.setup.square / 2 - 1.5
    ours = patches((name, trained[name].x, trained[name].y) for name in trained.names)
    assert ours == patches((name, player["x"], player["y"]) for name, player in step["players"].items())
    for name in trained.names:
        adopt_place(trained, name, step)


def play(trained, step):
    """Gives the calls."""
    match, calls = trained.match, []
    for name, place in step.get("place", {}).items():
        trained.place(name, **place)
    starts_keepaway = (
        match.setup.keepaway and trained.mode != "play_on" and step.get("trainer") in ("start", "play_on")
    )
    if starts_keepaway:
        trained.next_round()
        calls = ["play_on"]
    elif "trainer" in step:
        calls = trained.train(step["trainer"])
    commands = step.get("commands", {})
    orders = {name: order_for(trained, name, commands.get(name, [])) for name in trained.names}
    for name, whom in trained.listening.items():
        orders[name]["listen_to"] = whom
    match.turns[: len(orders)] = [trained.names.index(name) for name in commands | orders]
    trained.step(**orders)
    calls += trained.calls
    if match.setup.keepaway and trained.over:
        calls.append("training Keepaway 1")
        trained.earlier += match.time
        trained.next_round()
    elif trained.over:
        trained.batch.matches["phase"] = 2  # rcssserver goes on stepping after the end.
    if starts_keepaway or "training Keepaway 1" in calls:
        check_episode_start(trained, step)
    for name in trained.names if step["mode"] == "before_kick_off" and not match.unrefereed else ():
        ahead, order = 1 if name[0] == "l" else -1, orders[name]
        if order.get("x", ahead * trained[name].last_x + 1.05 * ("time" in "".join(calls))) > 0:
            assert ahead * trained[name].x <= 0  # It was in the wrong half, and has gone to a random spot.
            adopt_place(trained, name, step)
    return calls


def check_state(trained, step):
    assert (trained.mode, trained.earlier + trained.match.time) == (step["mode"], step["time"])
    assert trained.match.teams["goals"].tolist() == step["score"]
    for name, theirs in {"ball": step["ball"], **step["players"]}.items():
        ours = trained[name]
        for field in PRECISION.keys() & theirs.keys():
            error = relative(ours[field] - theirs[field]) if field == "body" else ours[field] - theirs[field]
            assert abs(error) <= PRECISION[field], f"{name}.{field} is {ours[field]}, not {theirs[field]}"
        if name == "ball":
            continue
        assert (ours.tackling, ours.fouled) == (
            theirs.get("tackle_expires", 0),
            theirs.get("foul_charged", 0),
        ), name
        # A catch leaves the goalie just touching the ball, and rounding decides whether that is a collision.
        if "place" not in step and ours.did != CODES["catch"]:
            assert ours.collided == sum(COLLISIONS[hit] for hit in theirs.get("collided", [])), name


def check_sight(view, text, side):
    """The view must give back the very figures of a `see`. Landmarks and lines follow from the pose."""
    me, face = view.me, view.me.body + view.me.neck
    entries = re.findall(r"\(\(([bBpP])([^)]*)\) ([^)]*)\)", text)
    seen = [view.ball] * view.ball.seen + view.others
    assert len(seen) == len(entries)
    for thing, (letter, label, figures) in zip(seen, entries, strict=True):
        theirs = [float(figure) for figure in figures.split() if not figure.isalpha()]
        distance, way = math.hypot(thing.x - me.x, thing.y - me.y), angle_of(thing.x - me.x, thing.y - me.y)
        ours = [distance, relative(way - face)]
        detailed = thing.detailed if thing is view.ball else thing.number > 0
        if detailed:
            along_x, along_y = project(0, 0, way, 1)
            wx, wy = thing.vx - me.vx, thing.vy - me.vy
            ours += [wx * along_x + wy * along_y, math.degrees((wy * along_x - wx * along_y) / distance)]
        if thing is not view.ball:
            team = "none" if letter == "P" else "ours" if label.strip(' "')[0].lower() == side else "theirs"
            assert thing.team == team
            ours += [relative(thing.body - face), relative(thing.face - face)] * detailed
            if detailed and len(theirs) > 2:
                assert thing.number == int(label.split()[1])
                assert thing.doing == {"k": "kick", "t": "tackle"}.get(figures[-1], "none")
        assert detailed == (len(theirs) > 2) or 20 < distance < 40
        assert all(abs(relative(a - b)) < 1e-4 for a, b in zip(ours, theirs, strict=False)), (ours, theirs)


def check_messages(trained, name, messages):
    if not any(text.startswith("(sense_body") for text in messages):
        assert ("(error too_many_moves)" in messages) <= (trained.view(name).me.did == "none")
        return
    sights = [text for text in messages if text.startswith("(see ")]
    if sights and name not in trained.in_step:  # The cycle of the first is random.
        trained.in_step.add(name)
        trained[name].since_look = 0
    view, heard = trained.view(name), []
    assert view.looked == bool(sights) or name not in trained.in_step
    for text in sights:
        check_sight(view, text, name[0])
    for event in view.events:
        if event.kind == "heard":
            me = event.team == "ours" and event.number == int(name[1:])
            who = f"our {event.number}" if event.team == "ours" else "opp"
            heard.append(f'{"self" if me else f"{int(event.direction)} {who}"} "{event.text}"')
    speech = (re.fullmatch(r'\(hear \d+ (.*")\)', text) for text in messages)
    assert sorted(heard) == sorted(found[1] for found in speech if found)
    body = next(text for text in messages if text.startswith("(sense_body"))
    assert f"(view_mode high {view.me.width})" in body
    focus = re.search(r"\(focus_point (\S+) (\S+?)\)", body).groups()
    assert (view.me.focus_distance, view.me.focus_direction) == pytest.approx(
        tuple(map(float, focus)), abs=1e-3
    )


def test_the_oracle_has_soccer_traces():
    assert traces(), f"{FOLDER} holds no trace."


@pytest.mark.parametrize("path", traces(), ids=lambda path: path.name.partition(".")[0])
def test_oracle_soccer(path):
    header, start, *steps = lines_of(path)
    trained = match_for(header)
    trained.earlier, trained.listening, trained.in_step = 0, {}, set()
    trained.match.mode = CODES[start["mode"]]
    for name, body in {"ball": start["ball"], **start["players"]}.items():
        trained.place(name, **{field: body[field] for field in PRECISION if field in body})
    for step in steps:
        try:
            calls = play(trained, step)
            assert calls == step.get("calls", []) or not header["referee"]
            check_state(trained, step)
            for name, messages in step.get("messages", {}).items():
                check_messages(trained, name, messages)
        except AssertionError as error:
            error.add_note(f"At step {step['step']} of {path.name}.")
            raise
