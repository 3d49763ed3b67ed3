"""Plays the cycles of a trace recorded from rcssserver on our kernels."""

import gzip
import json

from soccer_match import CODES, Trained

PRECISION = {"x": 1e-4, "y": 1e-4, "vx": 1e-5, "vy": 1e-5, "body": 1e-3, "neck": 1e-3, "stamina": 0.05}
PRECISION |= {"effort": 1e-5, "recovery": 1e-5, "capacity": 0.5}
BUILD = {"decay": "player_decay", "inertia": "inertia_moment", "dash_rate": "dash_power_rate"}
BUILD |= {"stamina_gain": "stamina_inc_max", "catch_stretch": "catchable_area_l_stretch"}
BUILD |= {name: name for name in ("kickable_margin", "extra_stamina", "effort_max", "effort_min")}


def lines_of(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
        yield from (json.loads(line) for line in file if line.strip())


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


def begin(header, start):
    trained = match_for(header)
    trained.earlier, trained.listening, trained.in_step = 0, {}, set()
    trained.match.mode = CODES[start["mode"]]
    for name, body in {"ball": start["ball"], **start["players"]}.items():
        trained.place(name, **{field: body[field] for field in PRECISION if field in body})
    return trained
