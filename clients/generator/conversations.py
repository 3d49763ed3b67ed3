"""What a client must say to a scripted server. `protocol/README.md` describes the echo bot that it runs."""

from typing import Any

Json = dict[str, Any]

BLANK: Json = {"power": 1.5, "brake": False, "gear": "low", "towards": {"x": 0, "y": 2}, "say": ""}
FULL: Json = {
    "power": -0.25,
    "brake": True,
    "gear": "4-wheel",
    "towards": {"x": 1e-07, "y": 1e21},
    "aim": 0.0,
    "target": 0,
    "side": "right",
    "say": 'é"\\\n😀😀😀😀',
}
BUMP: Json = {"kind": "bump", "force": 2.5, "at": {"x": 1, "y": -1}}
CALL: Json = {"kind": "call", "force": 0.125, "caller": 3}
TIME_UP: Json = {"kind": "time_up"}
GOODBYE: Json = {"type": "error", "code": "goodbye", "message": "There are no more matches.", "fatal": True}


def view(**changes: Any) -> Json:
    plain = {"default": False, "type": 0, "heard": "", "repeat": 0, "marks": [], "readings": [], "events": []}
    return plain | {"obey": False, "wish": BLANK | {"ticks_seen": 0, "final_events": 0}} | changes


def hello(**more: Any) -> Json:
    return {"type": "hello", "protocol": 1, "name": "echo", "games": ["sampler"], "seats": 2, **more}


def welcome(key: str = "key-1", grace_ms: int = 10_000, **more: Any) -> Json:
    return {"type": "welcome", "protocol": 1, "name": "echo", "resume": key, "grace_ms": grace_ms, **more}


def start(seat: int, **more: Any) -> Json:
    match = {"match": "m1", "game": "sampler", "you": 1, "players": ["rival", "echo"], "rounds": 3}
    settings = {"seed": 2**31 - 1, "deadline_ms": 100, "rules": {"size": 40, "weather": "storm"}}
    return {"type": "start", "seat": seat, **match, **settings, **more}


def tick(seat: int, number: int, seen: Json | None = None, round: int = 0) -> Json:
    return {"type": "tick", "seat": seat, "tick": number, "round": round, "view": seen or view()}


def round_end(seat: int, *events: Json) -> Json:
    return {"type": "round_end", "seat": seat, "round": 0, "view": view(events=list(events))}


def end(seat: int) -> Json:
    rival = {"name": "rival", "score": 0.0, "wins": 0, "outcome": "timed_out", "missed_ticks": 9, "rank": 2}
    echo = {"name": "echo", "score": 12.5, "wins": 3, "outcome": "ok", "missed_ticks": 0, "rank": 1}
    players = [player | {"stats": {"calls": 4, "share": 0.5}, "reason": ""} for player in (rival, echo)]
    return {"type": "end", "seat": seat, "players": players}


def act(seat: int, number: int, ticks_seen: int, final_events: int = 0, order: Json = BLANK) -> Json:
    counts = {"ticks_seen": ticks_seen, "final_events": final_events}
    return {"type": "act", "seat": seat, "tick": number, "order": order | counts}


def log(seat: int, number: int, seen: Json, *lines: str) -> Json:
    return {"type": "log", "seat": seat, "tick": number, "text": {"view": seen, "lines": list(lines)}}


def server(*messages: Json) -> Json:
    return {"server": list(messages)}


def client(*messages: Json) -> Json:
    return {"client": list(messages)}


HANG_UP: Json = {"hang_up": True}
JOIN = [client(hello()), server(welcome())]


def conversation(name: str, *steps: Json, exit: int = 0, **printed: list[str]) -> Json:
    return {"name": name, "steps": list(steps), "exit": exit, **printed}


def _every_kind_of_field() -> Json:
    wish = FULL | {"ticks_seen": 0, "final_events": 0}
    full = view(default=True, type=-(2**31), heard="日本語 <&>\t\u2028", range=0.0, obey=True, wish=wish)
    full |= {"marks": [{"x": 0.1, "y": 123456.789}, {"x": -3, "y": 0}], "readings": [1, -2.5e-300]}
    full |= {"events": [CALL, TIME_UP, BUMP]}
    return conversation(
        "every kind of field",
        *JOIN,
        server(start(1, notes=True), tick(1, 0, full)),
        client(log(1, 0, full), act(1, 0, 1, order=FULL)),
        server(tick(1, 1, view(range=None))),
        client(log(1, 1, view()), act(1, 1, 2)),
        server(GOODBYE),
    )


def _seats_have_separate_memory() -> Json:
    return conversation(
        "seats have separate memory",
        *JOIN,
        server(start(1), tick(1, 0)),
        client(act(1, 0, 1)),
        server(start(2), tick(2, 0), tick(1, 1)),
        client(act(2, 0, 1), act(1, 1, 2)),
        server(round_end(1, BUMP, TIME_UP), tick(1, 2, round=1)),
        client(act(1, 2, 3, final_events=2)),
        server(end(1), start(3), tick(3, 0), tick(2, 1)),
        client(act(3, 0, 1), act(2, 1, 2)),
        server(GOODBYE),
        stdout=["echo ok 3 0.5"],
    )


def _behind() -> Json:
    late = {"type": "error", "code": "late", "message": "No order for tick 0.", "seat": 1, "tick": 0}
    newest = view(type=2, events=[TIME_UP])
    return conversation(
        "behind, it answers only the newest tick",
        *JOIN,
        server(
            start(1, notes=True),
            tick(1, 0, view(events=[BUMP], readings=[1])),
            late,
            tick(1, 1, view(events=[CALL])),
            tick(1, 2, newest),
        ),
        client(log(1, 2, newest | {"events": [BUMP, CALL, TIME_UP]}), act(1, 2, 1)),
        server(tick(1, 3, view(events=[CALL])), round_end(1, TIME_UP), tick(1, 4, round=1)),
        client(log(1, 4, view()), act(1, 4, 2, final_events=2)),
        server(tick(1, 5), end(1), start(2), tick(2, 0)),
        client(act(2, 0, 1)),
        server(GOODBYE),
        stderr=["No order for tick 0."],
    )


def _unknown_things() -> Json:
    new: Json = {"novelty": {"nested": [1, None, "x"]}}
    events = [{"kind": "eclipse", "force": "total"}, BUMP | new]
    return conversation(
        "unknown fields, messages and events are ignored",
        client(hello()),
        server(welcome(**new), {"type": "weather", "seat": "all", "view": 7}),
        server(
            start(1, notes=True, **new) | {"rules": {"size": 1, "weather": "calm", **new}},
            tick(1, 0, view(events=events, **new)) | new,
        ),
        client(log(1, 0, view(events=[BUMP])), act(1, 0, 1)),
        server(GOODBYE),
    )


def _notes() -> Json:
    seen = view(heard="hé", repeat=2)
    shapes = [
        {"kind": "line", "x1": 0, "y1": 1, "x2": 40, "y2": 2, "color": "#ff8000"},
        {"kind": "circle", "x": 2, "y": 3, "radius": 1},
        {"kind": "label", "x": 4, "y": 5, "text": "hé"},
    ]
    draw = {"type": "draw", "seat": 1, "tick": 7, "shapes": shapes * 2}
    return conversation(
        "notes are gathered, and sent only when they are kept",
        *JOIN,
        server(start(1, notes=True), start(2), tick(2, 0, seen)),
        client(act(2, 0, 1)),
        server(tick(1, 7, seen, round=2)),
        client(log(1, 7, seen, "hé", "hé"), draw, act(1, 7, 1)),
        server(tick(1, 8, round=2)),
        client(log(1, 8, view()), act(1, 8, 2)),
        server(GOODBYE),
    )


def _resume() -> Json:
    return conversation(
        "a resume keeps memory, and a new session does not",
        *JOIN,
        server(start(1), tick(1, 0)),
        client(act(1, 0, 1)),
        HANG_UP,
        client(hello(resume="key-1")),
        server(welcome(), start(1), tick(1, 1)),
        client(act(1, 1, 2)),
        HANG_UP,
        client(hello(resume="key-1")),
        HANG_UP,
        client(hello(resume="key-1")),
        server(welcome("key-2"), start(1), tick(1, 0)),
        client(act(1, 0, 1)),
        HANG_UP,
        client(hello(resume="key-2")),
        server(GOODBYE),
    )


def _endings() -> list[Json]:
    refusal = {"type": "error", "code": "bad_token", "message": "That join code is wrong.", "fatal": True}
    return [
        conversation("a fatal error ends it", client(hello()), server(refusal), exit=2, stderr=["is wrong."]),
        conversation("without grace, closing ends it", client(hello()), server(welcome(grace_ms=0)), HANG_UP),
        conversation("no welcome is a failure", client(hello()), HANG_UP, exit=2, stderr=["Cannot join"]),
    ]


def conversations() -> list[Json]:
    scripts = (_every_kind_of_field, _seats_have_separate_memory, _behind, _unknown_things, _notes, _resume)
    return [*(script() for script in scripts), *_endings()]
