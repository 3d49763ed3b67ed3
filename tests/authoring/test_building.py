"""`bot.toml`: building when sources change, and its mistakes."""

import shutil
from pathlib import Path

import msgspec
import pytest

from fracas_protocol.errors import FracasError
from fracas_server.building import build_entries
from fracas_server.entries import resolve_entries
from fracas_server.specs import Entry
from support import fracas

COUNTING = """run = "./out/bot"
sources = ["**/*.src"]
build = [
    ["python", "-c", "open('../builds', 'a').write('.')"],
    ["mkdir", "-p", "out"],
    "cp /bin/true out/bot",
]
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FRACAS_CACHE", str(tmp_path / "cache"))
    folder = tmp_path / "an awkward: [path]" / "mine"
    (folder / "deep").mkdir(parents=True)
    (folder / "deep" / "a.src").write_text("1")
    return folder


def build(folder, text=None):
    if text is not None:
        (folder / "bot.toml").write_bytes(text.encode())
    return build_entries(resolve_entries([folder.name], "tanks", folder.parent), print)[0]


def test_it_builds_again_only_when_sources_change_or_its_output_is_gone(folder):
    def builds():
        build(folder)
        return len((folder.parent / "builds").read_text())

    (folder / "bot.toml").write_text(COUNTING)
    assert (builds(), builds()) == (1, 1)
    (folder / "notes.txt").write_text("not a source")
    assert builds() == 1
    (folder / "deep" / "a.src").write_text("2")
    assert (builds(), builds()) == (2, 2)
    (folder / "deep" / "a.src").rename(folder / "b.src")
    assert builds() == 3
    shutil.rmtree(folder / "out")
    assert builds() == 4


def test_a_failed_build_is_tried_again_even_with_the_sources_that_last_built(folder):
    build(folder, 'run = "true"\nsources = ["deep/*"]\nbuild = "grep -q 1 deep/a.src"')
    (folder / "deep" / "a.src").write_text("2")
    for _ in range(2):
        with pytest.raises(FracasError, match="failed to build"):
            build(folder)


def test_a_compilers_errors_are_shown_as_they_are_and_stay_off_standard_output(folder):
    (folder / "bot.c").write_text("int main(void) { return undeclared; }\n")
    (folder / "bot.toml").write_text('run = "./bot"\nbuild = ["cc", "bot.c", "-o", "bot"]')
    done = fracas("match", "tanks", folder, "walls", "--json", code=2)
    assert "bot.c:1:25: error:" in done.stderr
    assert "mine failed to build: `cc bot.c -o bot` exited with code 1." in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('run = "true"\nbuild = ["no-such-compiler"]', "needs no-such-compiler, but it is not installed"),
        ('run = "no-such-runtime bot.x"', "needs no-such-runtime, but it is not installed"),
        ('run = "./bot"', "no such executable file"),
        ('run = "true"\nbiuld = "x"', "Did you mean 'build'"),
        ('run = "true"\nbuild = [[]]', "names no program"),
        ('run = "  "', "names no program"),
        ('run = "a \'b"', "No closing quotation"),
        ('run = "true"\ngame = "chess"', "plays chess, not tanks"),
        ('run = "true"\nbuild = "true"\nsources = ["*.jaav"]', "matches the `sources`"),
    ],
)
def test_a_mistake_is_named(folder, text, words):
    with pytest.raises(FracasError, match=words):
        build(folder, text)


def test_a_file_as_windows_saves_it_reads_the_same_and_an_entry_can_travel(folder):
    text = COUNTING + 'game = "tanks"\nstdio = true\n'
    entry = build(folder, text)
    assert build(folder, "\ufeff" + text.replace('game = "t', 'GAME = "T').replace("\n", "\r\n\r\n")) == entry
    assert msgspec.json.decode(msgspec.json.encode(entry), type=Entry) == entry


def test_without_a_base_no_path_is_read(folder):
    (folder / "bot.toml").write_text('run = "true"')
    for bot in (str(folder), f"{folder.parent}/*"):
        with pytest.raises(FracasError, match="Unknown bot"):
            resolve_entries([bot], "tanks", None)
    assert resolve_entries(["builtin:walls"], "tanks", Path())[0].builtin
