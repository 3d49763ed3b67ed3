"""Which of a bot's files go to a cluster."""

import sys

import pytest

from fracas_protocol.errors import FracasError
from fracas_server.cluster import parcels
from fracas_server.entries import resolve_entries

PRIVATE = {".env": "", ".git/config": "", "tls.KEY": "", "data/fracas.db": "", "data/join-code": ""}


@pytest.fixture
def send(tmp_path):
    """Writes the files, sends the bot, and gives it with the names that arrived."""

    def send(bot, files):
        for name, text in files.items():
            (tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "mine" / name).write_text(text)
        there = tmp_path / "there"
        entry = parcels.unpack(parcels.pack(*resolve_entries([bot], "tanks", tmp_path)), there)
        return entry, {str(path.relative_to(there)) for path in there.rglob("*") if path.is_file()}

    return send


def test_a_script_takes_only_what_it_names(send, tmp_path):
    (tmp_path / "outside.txt").touch()
    wanted = {
        "bot.py": "import os, aim\nfrom kit.moves import dodge\n'.env', 'data/join-code', '../outside.txt'",
        "aim.py": "import bot\nTABLE = 'tables/aim.csv'\nLONG = '" + "x" * 5000 + "\\0'",
        "tables/aim.csv": "",
        "kit/__init__.py": "",
        "kit/moves.py": "from . import angles",
        "kit/angles.py": "not Python (",
        "model.npz": "",
    }
    bot = f"mine/bot.py:model={tmp_path}/mine/model.npz"
    entry, names = send(bot, wanted | PRIVATE | {"diary.txt": "", "other.py": ""})
    assert names == set(wanted)
    assert entry.command == (sys.executable, f"{tmp_path}/there/bot.py")
    assert entry.options == (("model", f"{tmp_path}/there/model.npz"),)


def test_a_folder_takes_all_but_what_is_private_or_built(send):
    wanted = {"bot.toml": 'run = "./bot"\nbuild = "make"', "Makefile": "", "src/bot.c": ""}
    assert send("mine", wanted | PRIVATE | {"venv/pyvenv.cfg": "", "target/bot": ""})[1] == set(wanted)


def test_a_built_in_runs_on_the_workers_own_python(tmp_path, monkeypatch):
    parcel = parcels.pack(*resolve_entries(["walls"], "tanks", None))
    monkeypatch.setattr(sys, "executable", "/other/python")
    assert parcels.unpack(parcel, tmp_path / "there").command[0] == "/other/python"


@pytest.mark.parametrize(
    ("bot", "files", "cause"),
    [
        ("mine/bot.py:key=.env", {"bot.py": "", ".env": ""}, "it names .env"),
        ("mine", {"bot.toml": 'run = "python ../far.py"', "../far.py": ""}, "it names ../far.py"),
        ("mine/bot.py", {"bot.py": "", "fracas.db": ""}, "also a data folder"),
        ("mine", {"bot.toml": 'run = "x"', "big": "x" * 2**20}, "more than 1 MB"),
    ],
)
def test_a_bot_that_would_arrive_incomplete_is_refused(send, monkeypatch, bot, files, cause):
    monkeypatch.setattr(parcels, "MOST_MEGABYTES", 1)
    with pytest.raises(FracasError, match=cause):
        send(bot, files)


def test_empty_folders_links_and_odd_names_arrive(send, tmp_path):
    (tmp_path / "mine/logs").mkdir(parents=True)
    (tmp_path / "mine/latest").symlink_to(tmp_path / "mine/logs")
    assert "caf\udce9" in send("mine", {"bot.toml": 'run = "x"', "caf\udce9": ""})[1]
    assert (tmp_path / "there/latest").resolve(strict=True) == tmp_path / "there/logs"


@pytest.mark.parametrize("secret", ["secret", "mine/.env"])
def test_a_link_to_a_secret_is_not_followed(send, tmp_path, secret):
    (tmp_path / "mine").mkdir()
    (tmp_path / secret).touch()
    (tmp_path / "mine/link").symlink_to(tmp_path / secret)
    with pytest.raises(FracasError, match="outside its folder"):
        send("mine", {"bot.toml": 'run = "x"'})
