"""Compares every cycle of traces recorded from rcssserver 19.0.0. ORACLE_TRACES names another folder."""

import math
import os
import re
from pathlib import Path

import pytest

from fracas_protocol.pitch import angle_of, project, relative
from soccer_match import CODES
from soccer_traces import PRECISION, begin, lines_of, play

FOLDER = Path(os.environ.get("ORACLE_TRACES") or Path(__file__).parent / "traces")
COLLISIONS = {"ball": 1, "player": 2, "post": 4}


def traces():
    """A folder may also hold other recordings, such as datagrams."""
    return [path for path in sorted(FOLDER.rglob("*.jsonl*")) if "player_types" in next(lines_of(path), {})]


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
    trained = begin(header, start)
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
