"""`fracas match` with --log, --debug, --listen and --server, and bots on their standard streams."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from serving import serving
from support import FRACAS, PATIENCE, fracas, fracas_json, started

ROOT = Path(__file__).parents[2]
BRIEF = ("--rounds", 1, "--set", "inactivity_ticks=0")
TALKER = """from fracas import tanks
print("waking \\x1b[2J")
tanks.bot(lambda view, memory, order: print("turn", view.turn)).run()
"""
STOPPER = """import time
from fracas import tanks

def tick(view, memory, order):
    if view.turn == 3:
        time.sleep(1.2)
        breakpoint()

time.sleep(0.3)
tanks.bot(tick).run()
"""

pytestmark = pytest.mark.usefixtures("warm_cache")


def test_log_labels_each_line_with_the_tick_that_printed_it(tmp_path):
    (tmp_path / "talker.py").write_text(TALKER)
    done = fracas(
        "match", "tanks", tmp_path / "talker.py", "walls", *BRIEF, "--log", "--deadline-ms", 0, "--json"
    )
    assert "[talker] waking \\x1b[2J\n" in done.stderr
    labels = re.findall(r"^\[talker (\d+)\] turn (\d+)$", done.stderr, re.MULTILINE)
    assert labels == [(str(tick), str(tick)) for tick in range(json.loads(done.stdout)["ticks"])]


def test_debug_waits_for_a_slow_start_and_for_a_debugger_on_our_terminal(tmp_path):
    (tmp_path / "bot.py").write_text(STOPPER)
    (tmp_path / "bot.toml").write_text('name = "mine"\nrun = "python bot.py"\nstart_seconds = 0.1')
    command = (
        FRACAS,
        "match",
        "tanks",
        tmp_path,
        "walls",
        *BRIEF,
        "--debug",
        "--silence-seconds",
        0.1,
        "--json",
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with started(*command, **pipes) as match:
        shown = ""
        while not shown.endswith("[mine 3] (Pdb) "):  # A prompt ends no line.
            letter = match.stderr.read(1)
            assert letter, shown
            shown += letter
        result, shown = match.communicate("p view.turn * 111\ncontinue\n", timeout=PATIENCE)
    mine = json.loads(result)["players"][0]
    assert "333" in shown
    assert (mine["outcome"], mine["missed_ticks"]) == ("ok", 0)


def test_listen_waits_for_a_bot_that_is_started_by_hand(tmp_path):
    command = (
        FRACAS,
        "match",
        "tanks",
        "@ide",
        "walls",
        *BRIEF,
        "--debug",
        "--listen",
        "127.0.0.1:0",
        "--json",
    )
    with started(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as match:
        address = re.search(r"--server (\S+) --name ide", match.stderr.readline())[1]
        settings = {"FRACAS_SERVER": address, "FRACAS_NAME": "ide", "FRACAS_HOME": tmp_path}
        by_hand = (sys.executable, ROOT / "examples/first_bot.py")
        with started(*by_hand, env=settings | {"FRACAS_NAME": "idea"}):
            assert "idea has joined, but is not in this match" in match.stderr.readline()
        with started(*by_hand, env=settings) as bot:
            assert bot.wait(PATIENCE) == 0
        ide = json.loads(match.communicate(timeout=PATIENCE)[0])["players"][0]
    assert (ide["name"], ide["outcome"]) == ("ide", "ok")
    assert "--listen" in fracas("match", "tanks", "@ide", "walls", code=2).stderr


def test_a_server_plays_the_same_match_as_this_machine(tmp_path):
    match = ("match", "tanks", "walls", "crazy", *BRIEF, "--seed", 5, "--deadline-ms", 0)
    with serving(tmp_path / "data") as server:
        there = fracas_json(*match, *server.admin)
    assert there["players"] == fracas_json(*match)["players"]


def test_the_shell_loop_in_the_manual_plays(tmp_path):
    manual = (ROOT / "docs/bots.md").read_text(encoding="utf-8")
    script = re.search(r"```sh\n(#!/bin/sh\n.*?)```", manual, re.DOTALL)[1]
    (tmp_path / "bot.sh").write_text(script.replace("\n", "\necho for people\necho on error >&2\n", 1))
    (tmp_path / "bot.toml").write_text('name = "loop"\nrun = "sh bot.sh"\nstdio = true')
    done = fracas("match", "tanks", tmp_path, "sitting-duck", *BRIEF, "--debug", "--json")
    loop = json.loads(done.stdout)["players"][0]
    assert loop["outcome"] == "ok"
    assert loop["stats"]["shots"] > 0
    assert "] for people\n" in done.stderr
    assert "] on error\n" in done.stderr


def test_a_program_that_fails_behind_the_bridge_has_crashed(tmp_path):
    (tmp_path / "bot.toml").write_text("run = ['sh', '-c', 'read a; read b; read c; exit 7']\nstdio = true")
    failed = fracas_json("match", "tanks", tmp_path, "walls", *BRIEF)["players"][0]
    assert (failed["outcome"], failed["reason"]) == ("crashed", "It exited with code 7.")
