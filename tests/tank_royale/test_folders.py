"""Finding and starting what is in a Tank Royale folder."""

import json
import subprocess
import sys

import pytest

from fracas_adapters.tank_royale import booting
from fracas_adapters.tank_royale.booting import command_for, environment_for
from fracas_adapters.tank_royale.describe import describe
from fracas_adapters.tank_royale.folders import Folder, is_of_tank_royale
from fracas_protocol.errors import FracasError
from fracas_server.cluster.parcels import pack, unpack
from fracas_server.entries import resolve_entries
from fracas_server.tournaments.programs import digest_programs

DETAILS = {"name": "Zoë's", "version": "1.0", "authors": ["A", "B"], "license": "MIT", "homepage": ""}
JSON = json.dumps(DETAILS, ensure_ascii=False, indent=2).replace("\n", "\r\n")
SOURCE = "from robocode_tank_royale.bot_api import Bot"


def folder(parent, files, name="Mine"):
    for file, content in files.items():
        path = parent / name / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return parent / name


def team(*members):
    return {"Mine.json": json.dumps(DETAILS | {"teamMembers": members})}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_may_be_as_windows_saves_them(tmp_path, encoding):
    bot = Folder(folder(tmp_path, {"mine.JSON": JSON.encode(encoding), "MINE.py": SOURCE}))
    settings = environment_for(bot.details, None, "ws://127.0.0.1:1", "word")
    assert (settings["BOT_NAME"], settings["BOT_AUTHORS"], settings["SERVER_SECRET"]) == (
        "Zoë's",
        "A, B",
        "word",
    )
    assert not {"BOT_HOMEPAGE", "TEAM_ID"} & settings.keys()
    assert command_for(bot, stock_api=True) == [sys.executable, str(bot.path / "MINE.py")]


@pytest.mark.parametrize(
    ("files", "ending"),
    [
        ({"Mine.sh": "exit", "Mine.py": SOURCE}, "bash {0}/Mine/Mine.sh"),
        ({"Mine.json": '{"name": "a", "base": "main"}', "main.py": SOURCE}, "start.py {0}/Mine/main.py"),
        ({"Mine.py": SOURCE, "../deps/venv/bin/python": ""}, "{0}/deps/venv/bin/python {0}/Mine/Mine.py"),
        ({"Mine.java": "", "../lib/api.jar": ""}, "java -cp ../lib/* Mine.java"),
        ({"Mine.class": "", "../lib/api.jar": ""}, "java -cp ../lib/*:*:. Mine"),
    ],
)
def test_a_script_comes_first_and_then_the_platforms_own_way(tmp_path, files, ending):
    command = command_for(Folder(folder(tmp_path, files)), stock_api="venv" in ending)
    assert " ".join(command).endswith(ending.format(tmp_path))


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"Mine.json": JSON}, "has nothing to start. It needs Mine.sh"),
        ({"Mine.json": JSON.encode("cp1252")}, "is not in UTF-8"),
        ({"Mine.json": JSON[:-1]}, "is not valid JSON"),
        ({"Mine.json": "[" * 100_000}, "is not valid JSON"),
        ({"Mine.json": '{"name": "a", "authors": "A"}'}, "Expected `array`, got `str` for `authors`"),
        ({"Mine.json": '{"name": "a\\u0000"}'}, "for `name`"),
        ({"Mine.sh": "#!/bin/sh\r\n"}, "has Windows line endings"),
        ({"Mine.rb": "#!/usr/bin/ruby\n"}, "is not executable"),
        ({"Mine.java": ""}, "needs Tank Royale's Java API"),
        (team("Absent"), "needs a folder 'Absent' beside it"),
        (team("Mine"), "Mine is a team, so it cannot be a member"),
        (team(*["Other"] * 17), "has 17 members. The most is 16"),
    ],
)
def test_what_is_wrong_is_named(tmp_path, files, complaint):
    with pytest.raises(FracasError, match=complaint):
        describe(folder(tmp_path, files))


def test_missing_tools_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(booting.importlib.util, "find_spec", lambda name: None)
    with pytest.raises(FracasError, match="pip install robocode-tank-royale"):
        describe(folder(tmp_path, {"Mine.py": SOURCE}))
    with pytest.raises(FracasError, match="Other needs java, but it is not installed"):
        describe(folder(tmp_path, {"Other.java": ""}, "Other"))


def test_only_its_own_folders_are_claimed(tmp_path):
    assert is_of_tank_royale(folder(tmp_path, {"Theirs.py": SOURCE}, "Theirs"))
    assert not is_of_tank_royale(folder(tmp_path, {"Mine.py": "import fracas", "package.json": "{}"}))


def test_a_team_brings_its_own_size_and_a_lone_bot_leaves_that_to_the_rules(tmp_path):
    folder(tmp_path, {"Other.py": SOURCE}, "Other")
    folder(tmp_path, team("Other", "other", "Other"))
    entries = resolve_entries(["./Mine", "./Other"], "tanks", tmp_path)
    assert [(entry.name, entry.team_size) for entry in entries] == [("Mine", 3), ("Other", 0)]


@pytest.mark.parametrize("bot", ["./Mine", "./Other [1]"])
def test_an_event_sees_a_change_in_a_bots_source_and_none_in_its_log(tmp_path, bot):
    other = folder(tmp_path, {"Other [1].py": SOURCE}, "Other [1]")
    folder(tmp_path, team(other.name))
    entries = resolve_entries([bot], "tanks", tmp_path)
    before = digest_programs(entries)
    (other / "Other [1].log").write_text("Won.")
    assert digest_programs(entries) == before
    (other / "Other [1].py").write_text(f"{SOURCE}\nPOWER = 3")
    assert digest_programs(entries) != before


def test_a_lone_bot_starts_on_a_clusters_worker_and_a_team_is_refused(tmp_path):
    folder(tmp_path, {"Other.json": JSON, "Other.sh": "exit 7"}, "Other")
    folder(tmp_path, team("Other"))
    lone, crew = resolve_entries(["./Other", "./Mine"], "tanks", tmp_path)
    copy = unpack(pack(lone), tmp_path / "bot-0")
    done = subprocess.run(copy.command, cwd=copy.folder, capture_output=True, text=True)
    assert "Other exited with code 7" in done.stderr
    with pytest.raises(FracasError, match=r"it needs \.\./Other, which is outside"):
        pack(crew)


def test_a_name_that_no_environment_could_hold_is_refused(tmp_path):
    (tmp_path / "Odd").mkdir()
    (tmp_path / "Odd" / "Odd.json").write_text('{"name": "\\ud800", "version": "1", "authors": ["a"]}')
    with pytest.raises(FracasError, match="name"):
        Folder(tmp_path / "Odd")
