"""Small robots in the old protocol, run through the adapter."""

import json
import sys
import textwrap
from pathlib import Path

import psutil
import pytest

from fracas import rtb
from fracas_adapters.rtb.commands import Listener
from fracas_protocol.errors import FracasError
from fracas_server.entries import game_of, resolve_entries
from support import fracas_json, wait_for

# It keeps all that it hears, and answers each step's Info by asking for a throttle that tells the time.
BRAIN = """
import os, signal, sys, time
heard, pending = open(sys.argv[0] + ".heard", "a", buffering=1), b""
open(sys.argv[0] + ".pid", "w").write(str(os.getpid()))

def say(*lines):
    os.write(1, "".join(line + "\\n" for line in lines).encode())

def gulp():
    global pending
    try:
        pending += os.read(0, 65536)
    except BlockingIOError:
        pass
    *lines, pending = pending.split(b"\\n")
    return [line.decode() for line in lines]

def think(line):
    heard.write(line + "\\n")
    word, *values = line.split()
    if word == "Initialize":
        say("Name Probe", "Colour ff0000 00ff00", "RobotOption 1 1")
    elif word == "Info":
        say(f"Rotate 2 {values[0]}")
    elif word == "ExitRobot":
        os._exit(0)
"""
KINDS = {
    "signal": """
        say("RobotOption 2 %d" % signal.SIGUSR1)
        sum(range(500_000))  # It asks before it has a handler.
        signal.signal(signal.SIGUSR1, lambda *_: [think(line) for line in gulp()])
        while True:
            signal.pause()
    """,
    "blocking": """
        say("RobotOption 3 0")
        for line in sys.stdin:
            think(line.rstrip("\\n"))
    """,
    "napping": """
        while True:
            for line in gulp():
                think(line)
                time.sleep(0.001)
            time.sleep(0.002)
    """,
}
SPINNING = "while True:\n    [think(line) for line in gulp()]"
DEAF = 'say("Name Deaf", "Colour 0 0")\ntime.sleep(600)'


def robot(folder, name, code):
    path = folder / f"{name}.robot"
    path.write_text(f"#!{sys.executable} -S\n{BRAIN}\n{textwrap.dedent(code)}")
    path.chmod(0o755)
    return f"rtb:{path}"


def heard(bot):
    return Path(bot.removeprefix("rtb:") + ".heard").read_text().splitlines()


def play(*bots, timeout=1, rounds=1):
    rules = ["--set", f"timeout={timeout}", "--set", "arena=hangar", "--set", "mine_rate=0"]
    return fracas_json("match", "rtb", *bots, *rules, "--rounds", rounds, "--seed", 1, "--deadline-ms", 0)


def test_every_kind_of_robot_hears_each_step_and_is_obeyed_in_the_next(tmp_path):
    bots = [robot(tmp_path, kind, code) for kind, code in KINDS.items()]
    wrapped = robot(tmp_path, "wrapped", KINDS["blocking"])
    wrapper = tmp_path / "wrapper.robot"
    wrapper.write_text("#!/bin/sh\n./wrapped.robot\nexit 0\n")
    wrapper.chmod(0o755)
    result = play(*bots, f"rtb:{wrapper}", rounds=2)
    assert [player["name"] for player in result["players"]] == [*KINDS, "wrapper"]
    for bot in (*bots, wrapped):
        wait_for(lambda bot=bot: heard(bot)[-1] == "ExitRobot ")
        lines = heard(bot)
        assert lines[:4] == ["Initialize 1 ", "GameStarts ", "RobotsLeft 4 ", "GameOption 0 0.785398 "]
        assert lines[-3:] == ["Dead ", "GameFinishes ", "ExitRobot "]
        angles = [float(line.split()[3]) for line in lines if line.startswith("Info")]
        assert angles == pytest.approx([0.05 * 0.05 * sum(range(step + 1)) for step in range(20)] * 2), bot


def test_a_robot_that_never_rests_is_paced_and_one_that_never_reads_is_ended(tmp_path):
    spinning, deaf = robot(tmp_path, "spinning", SPINNING), robot(tmp_path, "deaf", DEAF)
    arguments = ["match", "rtb", spinning, deaf, "--rounds", 1, "--set", "timeout=0.5"]
    result = fracas_json(*arguments, "--silence-seconds", 90)
    assert [player["outcome"] for player in result["players"]] == ["ok", "ok"]
    assert any(line.startswith("Info") for line in heard(spinning))
    pid = int((tmp_path / "deaf.robot.pid").read_text())
    wait_for(lambda: not psutil.pid_exists(pid) or psutil.Process(pid).status() == "zombie")


def test_a_crash_is_reported_and_a_robot_that_merely_exits_drives_on(tmp_path):
    failing = KINDS["blocking"] + '        if line.startswith("Energy"): {}\n'
    bots = [
        robot(tmp_path, "aborts", failing.format("sys.exit(3)")),
        robot(tmp_path, "leaves", failing.format("sys.exit(0)")),
        robot(tmp_path, "stays", KINDS["blocking"]) + ":paced=true",
        robot(tmp_path, "nameless", "pass"),
    ]
    result = play(*bots)
    assert [player["outcome"] for player in result["players"]] == ["crashed", "ok", "ok", "crashed"]
    assert "The robot exited with code 3." in json.dumps(result["players"][0])
    assert "before it gave its name" in json.dumps(result["players"][3])
    assert result["seconds"] >= 0.9  # Pacing can only make it longer.


def hear(*lines, charge=30.0):
    listener, order = Listener(), rtb.Order()
    view = rtb.View(
        1.0, 2, rtb.Me(0, 0, 0, 0, 0, 100, charge, True), rtb.Radar("wall", 1, 0, 0, False, 0), []
    )
    for line in lines:
        listener.hear(line, view, rtb.Memory(), order)
    return order, listener.take_warnings()


def test_the_commands_of_a_step_make_one_order():
    order, warnings = hear(
        "Rotate 7 9", "RotateAmount 1 0.5\r", "", "Shoot 10", "Shoot 0.1", "Shoot 10", charge=10.4
    )
    spinning = rtb.Turn("rotate", rtb.Options().body_turn_limit)
    assert order == rtb.Order(None, None, 10.0, rtb.Turn("rotate_by", 0.5), spinning, spinning)
    assert warnings == []


def test_nonsense_is_ignored_or_earns_the_original_warning():
    order, warnings = hear(
        "Accelerate nan", "Rotate x 1", "shoot 1", "Name Late", "DebugCircle 0 1 1", "Break 1"
    )
    assert order == rtb.Order(brake=1.0)
    assert warnings == ["Warning 0 shoot", "Warning 2 Name", "Warning 2 DebugCircle", "Warning 4 Break"]


def test_a_prefix_names_its_game_and_is_never_taken_from_a_request(tmp_path):
    bot = robot(tmp_path, "old", "")
    (tmp_path / "notes.txt").touch()
    assert game_of("RTB:old.robot:paced=true", tmp_path) == "rtb"
    for written, game, base, words in [
        (bot, "rtb", None, "starts no rtb: program on request"),
        (bot, "tanks", tmp_path, "plays rtb, not tanks"),
        ("rtb:gone.robot", "rtb", tmp_path, "There is none at"),
        ("rtb:notes.txt", "rtb", tmp_path, "not executable"),
    ]:
        with pytest.raises(FracasError, match=words):
            resolve_entries([written], game, base)
