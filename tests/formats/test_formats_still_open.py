"""A file of each stored format, as its first version wrote it. They are never made again.

Models have theirs in `tests/learning`. The replay is of `examples/sumo`, which is not installed.
"""

import asyncio
import contextlib
import itertools
import json
import sqlite3
from pathlib import Path

import msgspec
import pytest
import zstandard

from fracas_bots.rtb.genetic.species import breeder
from fracas_bots.rtb.genetic.text import read_tree, write_tree
from fracas_bots.training.evolution.checkpoint import read_checkpoint
from fracas_protocol.errors import FracasError
from fracas_server.replays import chunks
from fracas_server.replays.export import documents
from fracas_server.replays.notes import read_notes
from fracas_server.replays.replay import open_replay
from fracas_server.specs import MatchResult
from fracas_server.store.database import open_database
from fracas_server.tournaments.plans import Plan, Progress
from serving import serving
from support import fracas, until

HERE = Path(__file__).parent
TOKENS = {"Ada": "BSED-RXY2-BBJN-QRMG", "bob": "REHR-2DCM-GNHV-D6XY", "cy": "GCU4-6BZD-KCLH-22AX"}


def assert_kept(stored, read):
    """Fields may be added. But msgspec passes over one that it no longer knows, which would lose it."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_kept(value, read[key])
    elif isinstance(stored, list):
        for pair in zip(stored, read, strict=True):
            assert_kept(*pair)
    else:
        assert stored == read


def plain(value):
    return msgspec.to_builtins(value, builtin_types=[bytes])


def chunks_of(path):
    with path.open("rb") as file:
        return [chunks.unpack(path, file, chunk) for chunk in list(chunks.scan(path, file))]


def rows(folder, query):
    with contextlib.closing(sqlite3.connect(folder / "fracas.db")) as connection:
        return connection.execute(query).fetchall()


@pytest.fixture
def data(tmp_path):
    """A paused round robin with two of its six matches played, a single match, and three claimed names."""
    (tmp_path / "data").mkdir()
    with contextlib.closing(sqlite3.connect(tmp_path / "data/fracas.db")) as connection:
        connection.executescript((HERE / "database-1.sql").read_text("utf-8"))
    return tmp_path / "data"


def test_the_database_is_upgraded_to_what_a_new_one_is(data, tmp_path):
    schemas = []
    for folder in (data, tmp_path / "new"):
        with open_database(folder):
            schemas.append(rows(folder, "SELECT name, sql FROM sqlite_master ORDER BY name"))
    assert schemas[0] == schemas[1], "Add a step to MIGRATIONS, and leave the earlier ones as they are."


@pytest.mark.parametrize(
    ("query", "kind"),
    [
        ("SELECT plan FROM events", Plan),
        ("SELECT progress FROM progress", Progress),
        ("SELECT result FROM results UNION ALL SELECT result FROM friendlies", MatchResult),
    ],
)
def test_every_stored_field_is_read(data, query, kind):
    with open_database(data):
        found = rows(data, query)
    assert found
    for (stored,) in found:
        assert_kept(json.loads(stored), plain(msgspec.json.decode(stored, type=kind)))


async def test_a_server_knows_its_bots_and_finishes_its_event(data):
    with serving(data, "--no-lobby", "--no-house", "--replay-megabytes", 0) as server:

        def event():
            return server.http("GET", "/api/events/1/standings").json()

        scores = {one["name"]: one["score"] for one in event()["standings"]}
        assert (event()["event"]["name"], scores) == ("Café cup", {"bob": 12, "Ada": 0, "cy": 0})
        refused = await server.refusal("ada", games=["shootout"], token=server.join_code)
        assert refused["code"] == "name_taken"
        bots = [await server.join(name, games=["shootout"], token=token) for name, token in TOKENS.items()]
        server.http("POST", "/api/events/1/resume", server.token).raise_for_status()
        await asyncio.gather(*(bot.play(matches=count) for bot, count in zip(bots, (4, 2, 2), strict=True)))
        await until(lambda: event()["event"]["state"] == "finished")
    results = [json.loads(one) for (one,) in rows(data, "SELECT result FROM results")]
    pairs = [tuple(player["name"] for player in result["players"]) for result in results]
    assert sorted(pairs) == sorted(itertools.permutations(TOKENS, 2))


def test_the_replay():
    replay, stored = open_replay(HERE / "replay-1.fracas"), chunks_of(HERE / "replay-1.fracas")
    assert_kept(msgspec.msgpack.decode(stored[0]), plain(replay.header))
    assert_kept(msgspec.msgpack.decode(stored[-1]), plain(replay.ending))
    _, *ticks, _ = documents(replay)
    assert [one["type"] for one in ticks] == ["start", *["tick"] * 5, "start", *["tick"] * 4]
    assert ticks[1]["seats"][1] == {
        "status": "on_time",
        "order": {"x": 9.092362590873677, "y": 7.864050038940439},
    }
    assert ticks[1]["figures"][2] == {"kind": "wrestler", "player": 0, "x": 3.91, "y": 5.27}
    assert ticks[-1]["marks"] == ["fall"]
    assert {"kind": "status", "player": 1, "score": 2} in ticks[-1]["figures"]


def test_the_notes():
    (notes,) = read_notes(HERE / "replay-1.fracas.notes")
    assert_kept(msgspec.msgpack.decode(*chunks_of(HERE / "replay-1.fracas.notes")), plain(notes))
    assert (notes[2].seat, notes[2].tick, notes[2].text) == (0, 5, "Hakkeyoi! 発気揚々\n")


def test_the_tree():
    written = write_tree(read_tree(HERE / "tree-1.tree"), 4, "Spin, and shoot at mines.")
    assert written == (HERE / "tree-1.tree").read_text()


def test_the_checkpoint():
    checkpoint = read_checkpoint(HERE / "checkpoint-1")
    stored = msgspec.msgpack.decode(zstandard.decompress((HERE / "checkpoint-1").read_bytes()))
    assert_kept(stored, plain(checkpoint))
    decode = breeder(5, 4).decode
    assert [decode(code).size for code in checkpoint.population] == [3, 1, 3, 3, 1, 3]
    best = [str(one.statement) for one in decode(checkpoint.champions[2].code)]
    assert best == ["ifcollision now robot", "brake 1/2", "track steadily"]


def later_container(content):
    return content[:8] + (99).to_bytes(4, "little") + content[12:]


def later_checkpoint(content):
    return zstandard.compress(msgspec.msgpack.encode({"version": 99, "settings": "of another shape"}))


@pytest.mark.parametrize(
    ("name", "later", "read"),
    [
        ("replay-1.fracas", later_container, open_replay),
        ("replay-1.fracas.notes", later_container, lambda path: list(read_notes(path))),
        ("tree-1.tree", lambda content: content.replace(b"fracas-tree 1", b"fracas-tree 99"), read_tree),
        ("checkpoint-1", later_checkpoint, read_checkpoint),
    ],
)
def test_a_later_version_is_named(name, later, read, tmp_path):
    (tmp_path / name).write_bytes(later((HERE / name).read_bytes()))
    with pytest.raises(FracasError, match=rf"{name}.* format 99, and this Fracas reads"):
        read(tmp_path / name)


def test_a_later_database_is_refused_and_left_as_it_is(data):
    rows(data, "PRAGMA user_version = 99")
    before = rows(data, "SELECT * FROM sqlite_master, events, pragma_user_version")
    refusal = fracas("serve", "--data", data, "--port", 0, "--http-port", 0, code=2).stderr
    assert "later Fracas (format 99)" in " ".join(refusal.split())
    assert rows(data, "SELECT * FROM sqlite_master, events, pragma_user_version") == before
