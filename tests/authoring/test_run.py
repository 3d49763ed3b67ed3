"""`fracas run`, against a scripted server and a real one."""

import contextlib
import json
import re
import socket
import subprocess

import psutil
import pytest

from fracas_server.entries import builtin_bots
from mock_arena import MockArena
from serving import serving
from support import FRACAS, PATIENCE, fracas, free_port, started, wait_for

# It knows nothing of tokens, resuming or logs, and orders the number of `start`s that it has seen.
SIMPLE = """import json, os, socket, subprocess
child = subprocess.Popen(["sleep", "600"], start_new_session=True)
with open("seen", "w") as file:
    json.dump([child.pid, os.environ["FRACAS_SERVER"], os.environ["FRACAS_TOKEN"]], file)
link = socket.create_connection(os.environ["FRACAS_SERVER"].split(":"))
send = lambda message: link.sendall(json.dumps(message).encode() + b"\\n")
send({"type": "hello", "protocol": 1, "name": "x", "games": ["tanks"], "token": os.environ["FRACAS_TOKEN"]})
starts = ends = 0
for message in map(json.loads, link.makefile("rb")):
    starts += message["type"] == "start"
    ends += message["type"] == "end"
    assert "SECRET" not in str(message)
    if message["type"] == "tick":
        print("thinking of", message["tick"])
        print("done")
        assert message["tick"] != 13, "unlucky"
        send({"type": "act", "tick": message["tick"], "order": {"speed": starts, "turn": ends}})
"""
GOODBYE = {"type": "error", "code": "goodbye", "message": "", "fatal": True}


def welcome(resume="key", **more):
    return {"type": "welcome", "protocol": 1, "name": "simple", "resume": resume, "grace_ms": 10_000, **more}


def start(seat=1, **more):
    fields = {"match": f"m{seat}", "game": "tanks", "you": 0, "players": ["simple"], "rounds": 1, "seed": 0}
    return {"type": "start", "seat": seat, "deadline_ms": 0, "rules": {}, **fields, **more}


def tick(number, seat=1):
    return {"type": "tick", "seat": seat, "tick": number, "round": 0, "view": {}}


def end(seat=1):
    player = {"name": "simple", "score": 42, "wins": 1, "outcome": "ok", "missed_ticks": 0, "stats": {}}
    return {"type": "end", "seat": seat, "players": [player]}


@pytest.fixture
def arena():
    with contextlib.closing(MockArena()) as opened:
        yield opened


@pytest.fixture
def run(arena, tmp_path):
    """Starts `fracas run`. Afterwards the child that the bot started must be gone."""
    (tmp_path / "simple.py").write_text(SIMPLE)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = (FRACAS, "run", "simple.py", "--server", arena.address)
    with contextlib.ExitStack() as stack:
        yield lambda *more: stack.enter_context(
            started(*command, *more, cwd=tmp_path, env={"FRACAS_HOME": tmp_path}, **pipes)
        )
    wait_for(lambda: is_gone(seen(tmp_path)[0]))


def seen(folder):
    return json.loads((folder / "seen").read_text())


def is_gone(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def ended(process, code=0):
    shown = process.communicate(timeout=PATIENCE)[0]
    assert process.returncode == code, shown
    return shown


def test_it_claims_a_name_keeps_its_token_and_hides_secrets_from_the_bot(arena, run, tmp_path):
    first = run("--token", "CODE", "--seats", 3)
    hello = arena.receive()
    assert (hello["name"], hello["token"], hello["seats"]) == ("simple", "CODE", 3)
    arena.send(welcome(token="SECRET", sign_in="http://example.test/SECRET"), start(), end(), GOODBYE)
    shown = ended(first)
    assert "http://example.test/SECRET" in shown
    assert "m1: simple 42" in shown
    assert seen(tmp_path)[2] != "CODE"
    arena.hang_up()
    second = run()
    assert arena.receive()["kept_token"] == "SECRET"
    arena.send({"type": "error", "code": "revoked", "message": "That name was withdrawn.", "fatal": True})
    assert ended(second, 2) == "That name was withdrawn.\n"


def test_output_goes_up_once_a_tick_and_only_if_it_is_kept(arena, run):
    process = run()
    arena.receive()
    arena.send(welcome(), start(), tick(0))
    assert arena.receive()["type"] == "act"
    arena.send(end(), start(2, notes=True))
    for number in range(13):
        arena.send(tick(number, 2))
        text = f"thinking of {number}\ndone\n"
        assert arena.receive() == {"type": "log", "seat": 2, "tick": number, "text": text}
        assert arena.receive()["type"] == "act"
    arena.send(tick(13, 2))
    last = arena.receive()
    assert last["tick"] == 13
    assert last["text"].endswith("AssertionError: unlucky\n")
    shown = ended(process, 1)
    assert "[simple 7] thinking of 7\n" in shown
    assert "simple exited with code 1." in shown


def test_it_comes_back_for_a_bot_that_cannot(arena, run):
    process = run()
    arena.receive()
    arena.send(welcome(), start(), tick(0))
    assert arena.receive()["order"] == {"speed": 1, "turn": 0}
    arena.hang_up()
    assert arena.receive()["resume"] == "key"
    arena.send(welcome(), start(), tick(1))
    assert arena.receive()["order"] == {"speed": 1, "turn": 0}  # It saw no second start.
    arena.hang_up()
    arena.receive()
    arena.send(welcome("restarted"), start(), tick(0))
    assert arena.receive()["order"] == {"speed": 2, "turn": 1}  # Its old seat ended first.
    arena.send(GOODBYE)
    ended(process)


def test_nobody_else_can_use_the_relay_and_nothing_outlives_a_kill(arena, run, tmp_path):
    process = run("--token", "CODE")
    arena.receive()
    arena.send(welcome())
    with socket.create_connection(seen(tmp_path)[1].split(":")) as intruder:
        intruder.sendall(b'{"type":"hello","protocol":1,"name":"x","games":["tanks"],"token":"CODE"}\n')
        assert json.loads(intruder.makefile().readline())["code"] == "bad_token"
    process.kill()


def test_practice_over_tls_with_a_certificate_that_must_be_named(tmp_path, warm_cache):
    certificate, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    here = {"cwd": tmp_path, "env": {"FRACAS_HOME": tmp_path}}
    fracas("new", "mine", **here)
    with serving(tmp_path / "data", "--tls-cert", certificate, "--tls-key", key) as server:
        practice = ("run", "mine", "--vs", "sitting-duck", "walls", "--rounds", 1, "--debug", "--server")
        address = f"127.0.0.1:{server.port}"
        assert "--ca-file" in fracas(*practice, f"tls://{address}", code=2, **here).stderr
        assert "TLS" in fracas(*practice, address, code=2, **here).stderr
        table = fracas(*practice, f"tls://{address}", "--ca-file", certificate, **here).stdout
    assert sorted(re.findall(r"^ +\d +(\S+) .* ok", table, re.MULTILINE)) == ["mine", "sitting-duck", "walls"]


def test_the_house_joins_directly_with_a_token_from_a_file(tmp_path):
    (tmp_path / "token").write_bytes(b"\xef\xbb\xbfHOUSE\r\n")
    with contextlib.closing(MockArena()) as arena:
        options = (
            "--all-builtins",
            "--game",
            "rtb",
            "--direct",
            "--seats",
            5,
            "--token-file",
            tmp_path / "token",
        )
        with started(
            FRACAS, "run", *options, "--server", arena.address, env={"FRACAS_HOME": tmp_path}
        ) as house:
            hellos = []
            for _ in builtin_bots("rtb"):
                hellos.append(arena.receive())
                arena.send(welcome(), GOODBYE)
                arena.hang_up()
            assert house.wait(PATIENCE) == 0
    assert sorted(hello["name"] for hello in hellos) == list(builtin_bots("rtb"))
    assert {(hello["token"], hello["seats"]) for hello in hellos} == {("HOUSE", 5)}


def test_a_program_on_its_standard_streams_plays_through_the_relay(arena, tmp_path):
    program = tmp_path / "loop"
    program.write_text(
        """#!/bin/sh\nread a; read b; read c; echo '{"type":"act","tick":0,"order":{}}'; cat"""
    )
    program.chmod(0o755)
    with started(FRACAS, "run", program, "--stdio", "--server", arena.address, env={"FRACAS_HOME": tmp_path}):
        assert "tanks" in arena.receive()["games"]
        arena.send(welcome(), start(), tick(0))
        assert arena.receive() == {"type": "act", "tick": 0, "order": {}}


def test_a_server_that_is_not_there_is_named_once():
    address = f"127.0.0.1:{free_port()}"
    (line,) = fracas("run", "walls", "--server", address, code=2).stderr.splitlines()
    assert line.startswith(f"Cannot join {address}")
