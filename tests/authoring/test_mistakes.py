"""A new author's mistakes are each named, without frames of ours."""

import pytest

from fracas_protocol.address import parse_address
from fracas_protocol.errors import FracasError
from fracas_server.building import build_entries
from fracas_server.entries import resolve_entries
from support import PATIENCE, fracas

BOT = """import fracas, json
from fracas import tanks

class Undecorated(tanks.Memory):
    seen: list = []

def tick(view, memory, order):
    {tactics}

tanks.bot(tick, {settings}).run()
"""

pytestmark = pytest.mark.usefixtures("warm_cache")


def write(path, tactics="pass", settings=""):
    path.write_text(BOT.format(tactics=tactics, settings=settings))
    return path


def play(path):
    return fracas("match", "tanks", path, "track-fire", "--rounds", 1, "--deadline-ms", 0)


@pytest.mark.parametrize("value", ["None", "float('nan')"])
def test_the_first_bad_order_is_shown_without_asking_for_the_log(tmp_path, value):
    *_, speed, _, line = play(write(tmp_path / "mine.py", f"order.fire = {value}")).stdout.splitlines()
    assert line.startswith(f"mine sent {speed.split()[0]} bad orders, which count as empty")
    assert "`fire`" in line


@pytest.mark.parametrize(
    ("tactics", "settings", "words"),
    [
        ("1 / 0", "", 'mine.py", line 8, in tick'),
        ("order.turn = tanks.turn", "", "turn=<function turn"),
        ("return {'speed': 8}", "", "`tick` returned an order"),
        ("pass", "fracas.Memory", "extends fracas.tanks.Memory"),
        ("pass", "tanks.Memory()", "must be a class"),
        ("pass", "Undecorated", "@dataclass above the class Undecorated"),
    ],
)
def test_a_mistake_with_the_sdk(tmp_path, tactics, settings, words):
    shown = play(write(tmp_path / "mine.py", tactics, settings)).stdout
    assert words in shown
    assert "link.py" not in shown


def test_a_script_that_hides_a_module(tmp_path):
    assert "socket.py hides Python's module" in play(write(tmp_path / "socket.py")).stdout


@pytest.mark.parametrize(
    ("tactics", "words"),
    [("json.dumps(1)", 'mine.py", line 8'), ("memory.seen = 1", "'seen' is not a field")],
)
def test_check_finds_that_a_bot_does_not_compile(tmp_path, tactics, words):
    mine = write(tmp_path / "mine.py", tactics, "compiled=True")
    shown = fracas("check", mine, "--timeout", PATIENCE, code=1).stdout
    assert "failed   large events" in shown
    assert words in shown
    assert "Traceback" not in shown


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"#!/bin/sh\r\n", "Windows line endings"),
        (b"\xef\xbb\xbf#!/bin/sh\n", "byte-order mark"),
        (b"echo\n", "must begin with"),
        (b"#! /no/such/lua -W\n", "needs /no/such/lua"),
    ],
)
def test_a_script_that_the_system_cannot_start(tmp_path, text, words):
    (tmp_path / "mine").write_bytes(text)
    (tmp_path / "mine").chmod(0o755)
    with pytest.raises(FracasError, match=words):
        build_entries(resolve_entries(["mine"], "tanks", tmp_path), print)


def test_other_ways_to_name_a_bot(tmp_path):
    (tmp_path / "bot.toml").write_text('name = "mine"\nrun = "python bot.py"')
    entries = resolve_entries(["BUILTIN:Walls", "bot.toml"], "tanks", tmp_path)
    assert [entry.name for entry in entries] == ["walls", "mine"]


def test_a_host_with_a_doubled_dot():
    with pytest.raises(FracasError, match="not an address"):
        parse_address("arena..test:7411")
