"""A bot's data files: a change between two runs is refused, and what the bot writes itself is not."""

import pytest

from fracas_server.entries import resolve_entries
from fracas_server.tournaments.programs import data_files_of
from support import fracas

LEARNER = """import atexit, json
from fracas import tanks
power = json.load(open("weights.json"))
open("diary.txt", "a").write(".")
atexit.register(lambda: open("farewell.txt", "a").write("."))
tanks.bot(lambda view, memory, order: setattr(order, "fire", power), seats=2).run()
"""
EVENT = """name = "Cup"\ngame = "tanks"\nbots = ["mine.py", "sitting-duck"]\nrounds = 1\nrepeats = 1
[rules]\ninactivity_ticks = 0\n[timing]\ndeadline_ms = 0\n"""


@pytest.mark.usefixtures("warm_cache")
def test_changed_weights_are_refused_until_they_are_accepted(tmp_path):
    files = {"mine.py": LEARNER, "cup.toml": EVENT, "weights.json": "3", "diary.txt": "", "farewell.txt": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    run = "tournament", "run", "cup.toml", "--workers", 1, "--replay-megabytes", 0
    fracas(*run, cwd=tmp_path)
    assert (tmp_path / "diary.txt").read_text() == "."
    (tmp_path / "diary.txt").unlink()
    (tmp_path / "weights.json").write_text("2")
    assert "changed since: weights.json of mine. " in fracas(*run, cwd=tmp_path, code=2).stderr
    fracas(*run, "--accept-data", cwd=tmp_path)
    assert "It is over" in fracas(*run, cwd=tmp_path).stderr


def test_data_files_are_those_that_the_sources_name_in_any_language(tmp_path):
    files = {
        "bot.toml": 'run = "./built"\nbuild = "make"',
        "src/main.c": """/* It's read */ load("tables/aim.bin", join("models", "net.txt"), "/etc/hosts");""",
        **dict.fromkeys(["tables/aim.bin", "models/net.txt", "models/unused.txt", "README.md", "built"], ""),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (entry,) = resolve_entries([str(tmp_path)], "tanks", tmp_path)
    assert data_files_of(entry) == ["models/net.txt", "tables/aim.bin"]
