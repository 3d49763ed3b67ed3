"""`fracas check` passes sound bots, and catches each kind of broken one."""

from pathlib import Path

import pytest

import toy_game
from fracas_cli.checking import report
from fracas_cli.checking.checks import CHECKS
from fracas_cli.lone_bot import lone_entry
from support import PATIENCE, fracas, fracas_json

FLAWED = str(Path(__file__).with_name("flawed_bot.py"))
BY_NAME = {check.name: check for check in CHECKS}
# The check that must catch each flaw, and words from its verdict.
FLAWS = {
    "never-connects": ("handshake", "without connecting"),
    "no-newline": ("handshake", "newline"),
    "protocol": ("handshake", "protocol 2"),
    "games-as-text": ("handshake", "`games`"),
    "wrong-game": ("handshake", "Did you mean 'tanks'"),
    "no-token": ("handshake", "FRACAS_TOKEN"),
    "typo": ("orders", "`sped`"),
    "nan": ("orders", "NaN"),
    "ahead": ("orders", "answered tick 1"),
    "no-seat": ("orders", "names none"),
    "strict": ("unknown fields", "Ignore fields"),
    "drops-pieces": ("split packets", "whole message"),
    "first-only": ("joined packets", "several messages"),
    "one-round": ("several rounds", "exited with code 0"),
    "fears-death": ("death", "exited with code 1"),
    "counts": ("death", "Copy `seat` and `tick`"),
    "one-match": ("second match", "after `end`"),
    "fears-errors": ("being late", "not `fatal`"),
    "one-memory": ("several seats", "seat 2"),
    "lingers": ("leaving", "still running"),
    "cannot-pack": ("large events", "must compile"),
    "slow": ("speed", "deadline is 100 ms"),
}
NEVER_ANSWERED = {"no-newline", "first-only", "counts", "lingers"}

pytestmark = pytest.mark.usefixtures("warm_cache")


def test_there_is_a_flaw_for_every_check():
    assert {check for check, _ in FLAWS.values()} == {*BY_NAME, "speed"}


@pytest.mark.parametrize("flaw", FLAWS)
async def test_each_flaw_fails_its_check_with_a_fix(flaw, monkeypatch):
    name, words = FLAWS[flaw]
    checks = [BY_NAME.get(name, BY_NAME["orders"])]
    if checks[0].least_seats > 1:  # Only a hello tells how many it has.
        checks.insert(0, BY_NAME["handshake"])
    monkeypatch.setattr(report, "CHECKS", checks)
    patience = 1.0 if flaw in NEVER_ANSWERED else PATIENCE
    found = await report.examine(lone_entry(f"{FLAWED}:flaw={flaw}", None, False), patience, print)
    (verdict,) = [one for one in found.checks if one.result == "failed"]
    assert (found.ok, verdict.name) == (False, name)
    assert verdict.fix
    assert words in verdict.problem + verdict.fix


def test_the_same_bot_without_a_flaw_passes():
    found = fracas_json("check", FLAWED, "--timeout", PATIENCE)
    assert (found["ok"], found["game"], found["encoding"]) == (True, "tanks", "json")
    assert {one["result"] for one in found["checks"]} == {"passed"}
    assert 0 < found["replies"]["median_ms"] <= found["replies"]["p99_ms"] <= found["replies"]["longest_ms"]


def test_the_starter_passes_with_its_several_seats(tmp_path):
    fracas("new", "mine", cwd=tmp_path)
    found = fracas_json("check", "mine", "--timeout", PATIENCE, cwd=tmp_path)
    assert (found["ok"], found["encoding"]) == (True, "msgpack")
    assert [one["name"] for one in found["checks"]] == [*BY_NAME, "speed"]


def test_a_built_in_passes():
    assert "failed" not in fracas("check", "tracker", "--timeout", PATIENCE).stdout


def test_a_failure_exits_with_1_and_shows_its_fix_and_the_bots_last_lines():
    shown = fracas("check", f"{FLAWED}:flaw=never-connects", code=1).stdout
    assert "failed   handshake" in shown
    assert "Fix: Connect to the host:port in FRACAS_SERVER" in shown
    assert "No idea where to go." in shown
    assert "not run  orders" in shown


def test_a_game_of_teams_in_turn_gets_a_starter_and_a_check(tmp_path):
    installed = {"cwd": tmp_path, "env": {"PYTHONPATH": toy_game.install(tmp_path)}}
    assert "fracas match echo mine mine" in fracas("new", "mine", "--game", "echo", **installed).stdout
    players = fracas_json("match", "echo", "mine", "mine", **installed)["players"]
    assert [one["outcome"] for one in players] == ["ok", "ok"]
    found = fracas_json("check", f"{FLAWED}:game=echo", "--timeout", PATIENCE, **installed)
    assert (found["ok"], found["game"]) == (True, "echo")
