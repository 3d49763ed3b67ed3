"""What goes wrong before a command or a bot has begun."""

import signal
import subprocess
import sys

import pytest

from fracas_cli.options import game_of
from fracas_protocol.errors import FracasError

INTERRUPTED = """
import os, runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda kind, of: kind == "import" and of[0] == {!r} and os.kill(os.getpid(), signal.SIGINT))
runpy.run_module("fracas_cli", run_name="__main__")
"""


def run(code, *arguments, **settings):
    return subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, text=True, **settings
    )


@pytest.mark.parametrize(("module", "code"), [("typer", -signal.SIGINT), ("fracas_games.game", 130)])
def test_ctrl_c_during_an_import_prints_nothing(module, code):
    done = run(INTERRUPTED.format(module), "games")
    assert (done.returncode, done.stdout, done.stderr.strip()) == (code, "", "")


@pytest.mark.parametrize(("given", "missing"), [("", "mine.py"), ('{"Gun":"other.py"}', "other.py")])
def test_a_script_whose_bot_does_not_load_says_why_in_one_line(given, missing, tmp_path, monkeypatch):
    monkeypatch.setenv("FRACAS_OPTIONS", given)
    script = "import fracas; fracas.run_bot('fracas_bots.tanks.nemesis.first:bot', {'gun': 'mine.py'})"
    done = run(script, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (
        2,
        f"Cannot read the gun {missing}: No such file or directory.\n",
    )


def test_a_name_that_two_games_have_is_settled_by_its_rival():
    assert (game_of("champion", "walls"), game_of("champion", "scripted")) == ("tanks", "soccer")
    with pytest.raises(FracasError, match="each have a bot called champion"):
        game_of("champion", "champion")
