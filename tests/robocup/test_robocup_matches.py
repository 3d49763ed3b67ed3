"""Whole matches through the command line, with a small team of our own."""

import contextlib
import gzip
import json
import re
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from fracas_adapters.robocup.squad import Options, Squad, team_command
from fracas_protocol.errors import FracasError
from fracas_server.entries import resolve_entries
from fracas_server.tournaments.programs import digest_programs
from support import FRACAS, fracas, fracas_json, free_port, started, wait_for

TEAM = Path(__file__).parents[1] / "robocup_team.py"
SHORT = ("--set", "team_size=2", "--set", "half_cycles=2", "--set", "kick_off_wait=3", "--deadline-ms", "0")


def team_folder(folder, body, script="start.sh"):
    folder.mkdir(exist_ok=True)
    (folder / script).write_text(f"#!/bin/sh\n# Starts the players.\n{body}\n")
    (folder / script).chmod(0o755)
    return folder


def has_ended(pid_file):
    try:
        return psutil.Process(int(pid_file.read_text())).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Two rounds as the second team. The script exits at once, and leaves a stray process too."""
    folder = tmp_path_factory.mktemp("played")
    team_folder(folder / "little", f'sleep 600 & echo $! > stray-$$\n"{sys.executable}" "{TEAM}" "$@" &')
    settings = ("--set", "team_size=2", "--set", "half_cycles=200", "--deadline-ms", "0", "--seed", "1")
    arguments = ("match", "soccer", "idle", "little", "--rounds", "2", "--replay", "match.fracas", "--log")
    done = fracas(*arguments, *settings, "--json", cwd=folder)
    return folder, json.loads(done.stdout), done.stderr


def test_a_teams_folder_is_a_bot_that_finds_the_far_goal_by_its_flag(played):
    _, report, log = played
    little = report["players"][1]
    assert (little["name"], little["outcome"], little["missed_ticks"]) == ("little", "ok", 0)
    assert little["wins"] == 2
    assert little["stats"]["conceded"] == 0
    assert log.count("Little 2 plays on side r") == 2
    assert not re.search("lost a command|was told", log)


def test_each_round_has_fresh_processes_and_none_is_left(played):
    strays = list((played[0] / "little").glob("stray-*"))
    assert len(strays) == 2
    wait_for(lambda: all(map(has_ended, strays)))


def test_a_round_is_exported_as_an_rcg_file(played):
    folder, report, _ = played
    assert "round 1 of 2" in fracas("replay", "export", "match.fracas", "1.RCG", cwd=folder).stderr
    fracas("replay", "export", "match.fracas", "2.rcg.gz", "--round", "2", cwd=folder)
    goals = 0
    for text in (
        (folder / "1.RCG").read_text(),
        gzip.decompress((folder / "2.rcg.gz").read_bytes()).decode(),
    ):
        lines = text.splitlines()
        kinds = [line.split()[0] for line in lines[:21]]
        assert kinds == ["ULG5", "(server_param", "(player_param", *["(player_type"] * 18]
        assert lines[-2] == "(playmode 400 time_over)"
        shows = [line for line in lines if line.startswith("(show")]
        assert {int(line.split()[1]) for line in shows} == set(range(401))
        states = re.findall(r"\(\(([lr] \d+)\) \d+ (\w+) ", shows[0])
        assert len(states) == 22
        assert {who: state for who, state in states if state != "0x0"} == {
            "l 1": "0x9",
            "l 2": "0x1",
            "r 1": "0x9",
            "r 2": "0x1",
        }
        scored = int(re.findall(r"\(team \d+ idle little 0 (\d+)\)", text)[-1])
        after_goals = re.findall(r"goal_r\)\n.*\n\(show \d+ \(\(b\) (\S+)", text)
        assert len(after_goals) == scored
        assert all(float(x) < -52.5 for x in after_goals)
        goals += scored
    assert goals == report["players"][1]["score"]


def test_an_export_that_cannot_be_made_says_why_and_writes_nothing(played):
    folder = played[0]
    refusal = fracas("replay", "export", "match.fracas", "no.rcg", "--round", "3", cwd=folder, code=2)
    assert "no round 3" in refusal.stderr
    assert not (folder / "no.rcg").exists()


def test_a_team_started_by_hand_plays_in_real_time_under_its_own_name():
    address = f"127.0.0.1:{free_port()}"
    match = (FRACAS, "match", "soccer", "@Little", "idle", "--listen", address, "--json", *SHORT)
    adapter = (sys.executable, "-m", "fracas_adapters.robocup", "--port=0", "--players=2", "--real-time=true")
    with (
        started(*match, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server,
        started(*adapter, env={"FRACAS_SERVER": address}, stderr=subprocess.PIPE) as waiting,
    ):
        next(line for line in server.stderr if address in line)
        port = next(
            filter(None, (re.search(r"127.0.0.1, on the UDP ports (\d+)", one) for one in waiting.stderr))
        )
        with started(sys.executable, TEAM, "-h", "127.0.0.1", "-p", port[1], "-n", 2) as team:
            report = json.loads(server.stdout.read())
            assert team.wait() == waiting.wait() == 0
    assert [player["outcome"] for player in report["players"]] == ["ok", "ok"]
    assert report["seconds"] >= 0.08 * report["ticks"]


def test_a_script_that_fails_is_a_crash_with_its_own_words(tmp_path):
    folder = team_folder(tmp_path / "broken", "echo no such library; exit 7")
    broken = fracas_json("match", "soccer", f"robocup:{folder}", "idle", *SHORT, code=None)["players"][0]
    assert broken["outcome"] == "crashed"
    assert "no such library" in broken["log"]
    assert "with code 7, before any player joined" in broken["log"][-1]


def test_the_leagues_script_starts_each_member_in_turn_at_an_address_of_its_own(tmp_path):
    folder = team_folder(tmp_path / "league", 'echo "$@" >> "$2/calls"; exec sleep 600', "start")
    squad, other = (Squad(team_command([str(folder)]), Options(players=2)) for _ in range(2))
    try:
        assert squad.gate.host != other.gate.host
        for count, number in enumerate((1, 2, 12), 1):
            squad.tend(0)
            calls = folder / "calls"
            wait_for(lambda: calls.exists() and calls.read_text().count("\n") == count)  # noqa: B023
            assert calls.read_text().splitlines()[-1] == f"{squad.gate.host} {folder} {number}"
            with socket.socket(type=socket.SOCK_DGRAM) as member:
                member.sendto(b"(init League (version 18))\0", (squad.gate.host, squad.gate.port))
                squad.gate.poll(10)
        assert squad.has_gathered(11, coach=False)
    finally:
        squad.close()
        other.close()


@pytest.mark.parametrize(
    ("spoil", "options", "message"),
    [
        (lambda script: script.chmod(0o644), Options(), "Permission denied. It needs chmod"),
        (lambda script: script.write_bytes(b"#!/bin/sh\r\n"), Options(), "LF line endings"),
        (lambda script: script.unlink(), Options(), "has no start.sh"),
        (lambda script: None, Options(args="{address}"), "It may use {host}, {port}"),
    ],
)
def test_a_team_that_cannot_be_started_gets_a_message_that_names_the_cause(tmp_path, spoil, options, message):
    spoil(team_folder(tmp_path, "") / "start.sh")
    with (
        pytest.raises(FracasError, match=re.escape(message)),
        contextlib.closing(Squad(team_command([str(tmp_path)]), options)) as squad,
    ):
        squad.tend(0)


def test_another_bots_start_script_is_not_taken_for_a_teams(tmp_path):
    (tmp_path / "start.sh").write_text("#!/bin/sh\nexec ./my-tank\n")
    assert subprocess.check_output([sys.executable, "-m", "fracas_adapters.robocup.folder", tmp_path]) == b""


@pytest.mark.parametrize("prefix", ["", "robocup:"])
def test_an_event_sees_a_change_in_a_teams_program_and_none_in_its_log(tmp_path, prefix):
    folder = team_folder(tmp_path / "bin", "exit", "player")
    team_folder(folder, "exec ./player")
    entries = resolve_entries([f"{prefix}{tmp_path}"], "soccer", tmp_path)
    before = digest_programs(entries)
    (folder / "player.log").write_text("Won.")
    assert digest_programs(entries) == before
    team_folder(folder, "exit 1", "player")
    assert digest_programs(entries) != before
