import asyncio
import itertools
import json
import random
import struct
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fracas_games.film import FIRST_SEAT, LATE, OUT, TICK
from fracas_protocol.errors import FracasError
from fracas_server.replays import chunks, notes
from fracas_server.replays.archive import Archive, notes_path
from fracas_server.replays.notes import read_notes
from fracas_server.replays.replay import encode_rows, open_replay
from fracas_server.replays.rerun import Differs, Rerun, verify
from fracas_server.specs import Workload
from support import fracas, fracas_json, until
from venue import blaze, builtins, match_spec, open_venue, script

SAMPLES = [
    "corners",
    "crazy",
    "fire",
    "ram-fire",
    "sitting-duck",
    "spinbot",
    "track-fire",
    "tracker",
    "walls",
]
FORMAT_1 = Path(__file__).parent / "format-1.fracas"


def recorded(path, *bots, **settings):
    return msgspec.structs.replace(match_spec(*bots, **settings), replay=str(path))


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    """A replay made by the command, and its result."""
    path = tmp_path_factory.mktemp("replay") / "duel.fracas"
    return path, fracas_json(
        "match", "tanks", "walls", "spinbot", "--rounds", 3, "--seed", 5, "--replay", path
    )


def rewritten(source, target, change):
    """A copy with sound checksums, whose rows `change(rows, first_row)` has altered."""
    writer, replay, first = chunks.ChunkWriter(target), open_replay(source), 0
    writer.append(chunks.HEADER, msgspec.msgpack.encode(replay.header))
    for rows in replay.blocks():
        change(rows, first)
        writer.append(chunks.ROWS, encode_rows(rows), len(rows))
        first += len(rows)
    writer.append(chunks.RESULT, msgspec.msgpack.encode(replay.ending))
    writer.finish()
    return target


def test_a_replay_verifies(duel):
    path, result = duel
    report = fracas_json("replay", "verify", path)
    assert (report["ok"], report["ticks"]) == (True, result["ticks"])
    assert not notes_path(path).exists()


def test_a_replay_of_the_first_format_still_opens_and_verifies():
    replay = open_replay(FORMAT_1)
    assert replay.header.players == ["tracker", "track-fire"]
    assert verify(replay) == replay.ending.ticks == len(replay) - 2


def test_verify_names_the_first_tick_that_differs(duel, tmp_path):
    def swerve(rows, first):
        """A different turn for the second tank, late in the match."""
        column = FIRST_SEAT + open_replay(duel[0]).header.seat_width + 3
        rows[rows[:, TICK] == duel[1]["ticks"] - 200, column : column + 2] = np.array([-5.0]).view(np.int32)

    report = fracas_json("replay", "verify", rewritten(duel[0], tmp_path / "bent.fracas", swerve), code=1)
    assert (report["ok"], report["first_difference"]) == (False, duel[1]["ticks"] - 200)
    assert "round 3" in report["message"]


def test_an_order_that_is_not_a_number_never_reaches_the_rules(duel, tmp_path):
    def poison(rows, first):
        rows[:, FIRST_SEAT + 1 : FIRST_SEAT + 3] = np.array([np.nan]).view(np.int32)

    with pytest.raises(Differs, match="not valid"):
        verify(open_replay(rewritten(duel[0], tmp_path / "nan.fracas", poison)))


def test_export_ends_with_the_final_blow_and_the_result(duel):
    path, result = duel
    header, *rows, end = map(json.loads, fracas("replay", "export", path).stdout.splitlines())
    assert (header["players"], header["seed"]) == (["walls", "spinbot"], 5)
    assert [row["round"] for row in rows if row["type"] == "start"] == [0, 1, 2]
    assert [row["tick"] for row in rows if row["type"] == "tick"] == list(range(1, result["ticks"] + 1))
    assert "death" in rows[-1]["marks"]
    assert "explosion" in [figure["kind"] for figure in rows[-1]["figures"]]
    shown = [figure["score"] for figure in rows[-1]["figures"] if figure["kind"] == "status"]
    assert shown == pytest.approx([player["score"] for player in result["players"]], abs=0.051)
    assert [player["score"] for player in end["players"]] == [player["score"] for player in result["players"]]
    assert {row["seats"][1]["order"]["speed"] for row in rows if row["type"] == "tick"} >= {5.0}


def test_feed_gives_a_bot_the_same_views_again(duel):
    path, result = duel
    same = fracas_json("replay", "feed", path, "spinbot")
    assert (same["ticks"], same["different"]) == (result["ticks"], 0)
    other = fracas_json("replay", "feed", path, "sitting-duck", "--player", "Spinbot")
    assert (other["first_difference"], other["recorded"]["speed"], other["given"].get("speed", 0)) == (
        0,
        5,
        0,
    )
    assert "'spinbot'" in fracas("replay", "feed", path, "walls", "--player", "spinbto", code=2).stderr


def test_feed_reports_a_bot_that_fails(duel, tmp_path):
    (tmp_path / "bad.py").write_text(
        "import sys\nfrom fracas import tanks\n"
        "tanks.bot(lambda view, memory, order: view.turn == 7 and sys.exit('broken')).run()\n"
    )
    complaint = fracas("replay", "feed", duel[0], tmp_path / "bad.py", code=2).stderr
    assert "broken" in complaint
    assert "left at tick 7" in complaint


@given(st.data())
def test_any_damage_is_named(tmp_path_factory, data):
    whole = bytearray(FORMAT_1.read_bytes())
    at = data.draw(st.integers(0, len(whole) - 1))
    if data.draw(st.booleans()):
        del whole[at:]
    else:
        whole[at] ^= data.draw(st.integers(1, 255))
    path = tmp_path_factory.getbasetemp() / "damaged.fracas"
    path.write_bytes(whole)
    with pytest.raises(FracasError, match=r"damaged|cut off|not a Fracas replay|has format|would unpack"):
        list(open_replay(path).blocks())


def test_the_command_explains_bad_files(duel, tmp_path):
    (tmp_path / "half.fracas").write_bytes(duel[0].read_bytes()[:5000])
    (tmp_path / "text.fracas").write_text("hello, this is not one")
    for name, complaint in (("half", "cut off"), ("text", "not a Fracas replay"), ("none", "Cannot read")):
        assert complaint in fracas("replay", "verify", tmp_path / f"{name}.fracas", code=2).stderr
    assert (
        "No such file"
        in fracas("match", "tanks", "walls", "crazy", "--replay", tmp_path / "a/b", code=2).stderr
    )
    assert (
        "left alone"
        in fracas("match", "tanks", "walls", "crazy", "--replay", tmp_path / "text.fracas", code=2).stderr
    )


def test_a_file_that_unpacks_to_a_huge_size_is_refused_unread(tmp_path):
    writer = chunks.ChunkWriter(tmp_path / "bomb.fracas")
    writer.append(chunks.HEADER, msgspec.msgpack.encode(open_replay(FORMAT_1).header))
    for _ in range(4):
        writer.append(chunks.ROWS, bytes(chunks.LARGEST_CHUNK), 1024)
    writer.finish()
    with pytest.raises(FracasError, match="would unpack to far more"):
        open_replay(writer.path)


def test_a_chunk_that_understates_its_size_is_refused(tmp_path):
    chunk, encoded = chunks.pack(0, chunks.ROWS, bytes(10**7), 1)
    chunk = chunk._replace(unpacked=100)
    chunk = chunk._replace(checksum=chunks._checksum(chunk, encoded[-chunk.size :]))
    (tmp_path / "liar").write_bytes(struct.pack("<cIIII", *chunk[1:]) + encoded[-chunk.size :])
    with (tmp_path / "liar").open("rb") as file, pytest.raises(FracasError, match="size that it states"):
        chunks.unpack(tmp_path / "liar", file, chunk)


async def test_every_pair_of_samples_verifies_and_takes_under_100_bytes_a_tick(tmp_path):
    pairs = list(itertools.combinations_with_replacement(SAMPLES, 2))
    async with open_venue(Workload(seats=32)) as venue:
        specs = [
            recorded(tmp_path / str(seed), *builtins(*pair), seed=seed, rules={})
            for seed, pair in enumerate(pairs)
        ]
        results = await asyncio.gather(*map(venue.host.play, specs))
    for spec, result in zip(specs, results, strict=True):
        assert verify(open_replay(Path(spec.replay))) == result.ticks
        assert Path(spec.replay).stat().st_size <= 100 * result.ticks, spec.entries


async def test_a_melee_at_the_busiest_rules_verifies(tmp_path):
    rules = {"gun_cooling": 0.7, "width": 400, "height": 400}
    async with open_venue() as venue:
        bots = [await venue.join(f"b{number}") for number in range(32)]
        for bot in bots:
            venue.spawn(
                bot.play(
                    lambda tick: {"fire": 0.1 + tick["tick"] // 40, "gun_turn": 9, "speed": 8, "turn": 3}
                )
            )
        result = await venue.host.play(
            recorded(tmp_path / "m", *(f"b{number}" for number in range(32)), rules=rules)
        )
    assert verify(open_replay(tmp_path / "m")) == result.ticks


async def test_late_and_forfeited_seats_replay_as_they_were_played(tmp_path):
    async with open_venue() as venue:
        alice, bob = await venue.join("alice"), await venue.join("bob")
        venue.spawn(bob.play(lambda tick: {"speed": 3, "turn": 2, "radar_turn": 45}))
        spec = recorded(tmp_path / "r", "alice", "bob", rounds=2, rules={}, deadline_ms=50, max_missed=2)
        playing = venue.spawn(venue.host.play(spec))
        alice.act(await alice.skip_to("tick"), speed=8, fire=1)
        result = await playing
    replay = open_replay(tmp_path / "r")
    assert result.players[0].outcome == "timed_out"
    assert verify(replay) == result.ticks
    moments = Rerun(replay).moments(0, 10)
    assert [(one.status, one.order.speed, one.order.fire) for one in moments[1:5]] == [
        (0, 8, 1),
        (LATE, 8, 0),
        (LATE, 8, 0),
        (OUT, 0, 0),
    ]
    again = [msgspec.to_builtins(one.message) for one in Rerun(replay).moments(1, 10)]
    assert again == [message for message in bob.received if message["type"] in ("tick", "round_end")]


def test_a_rerun_jumps_both_ways_and_senses_the_same(duel, monkeypatch):
    monkeypatch.setattr("fracas_server.replays.rerun.COPY_ROWS", 100)
    replay = open_replay(duel[0])
    rerun = Rerun(replay)
    moments = [moment for _ in range(0, len(replay), 50) for moment in rerun.moments(1, 50)]
    for row in (530, 0, len(replay) - 10, 99):
        rerun.jump_towards(row)
        assert rerun.row == row // 100 * 100
        list(rerun.skip_to(row))
        assert rerun.moments(1, 10) == moments[row : row + 10]
    list(rerun.skip_to(len(replay)))
    rerun.check_ending()


async def test_a_live_match_can_be_read_and_its_notes_are_kept_apart(tmp_path, monkeypatch):
    monkeypatch.setattr(notes, "BYTES_A_SEAT", 4000)
    async with open_venue() as venue:
        alice, bob = await venue.join("alice"), await venue.join("bob")
        playing = venue.spawn(venue.host.play(recorded(tmp_path / "r", "alice", "bob")))
        venue.spawn(bob.play(blaze))
        assert (await alice.expect("start"))["notes"]
        for _ in range(3):
            tick = await alice.expect("tick")
            alice.send({"type": "log", "text": f"secret plan {tick['tick']}\n", "tick": tick["tick"]})
            alice.send({"type": "draw", "shapes": [{"kind": "circle", "x": 1, "y": 2, "radius": 3}]})
            alice.act(tick)
        tick = await alice.expect("tick")
        assert venue.matches()[0].recorder.replay.rows(0, 100)[:, TICK].tolist() == [0, 1, 2, 3]
        alice.send(*[{"type": "log", "text": "x" * 1000}] * 10)
        alice.act(tick)
        await alice.play(blaze)
        await playing
    kept = list(itertools.chain(*read_notes(notes_path(tmp_path / "r"))))
    assert [(note.seat, note.tick, note.text, len(note.shapes)) for note in kept[2:4]] == [
        (0, 1, "secret plan 1\n", 0),
        (0, 1, "", 1),
    ]
    assert "No more are kept" in kept[-1].text
    assert sum(len(note.text) for note in kept) < 4000
    with (tmp_path / "r").open("rb") as file:
        assert chunks.NOTES not in [chunk.kind for chunk in chunks.scan(tmp_path / "r", file)]


async def test_the_sdk_logs_and_draws_plain_and_does_neither_compiled(tmp_path):
    source = """
        import fracas
        from fracas import tanks

        def tick(view, memory, order):
            order.fire = 3.0
            if view.turn == 2:
                fracas.log(memory, "hello")
                fracas.line(memory, 0.0, 0.0, view.me.x, view.me.y, color="#ff0000")
                fracas.circle(memory, 1.0, 2.0, 3.0)
                fracas.label(memory, 1.0, 2.0, "here")

        tanks.bot(tick, compiled=True).run()
    """
    for compiled in (False, True):
        async with open_venue(Workload(seats=2, compiled=compiled)) as venue:
            bots = [script(tmp_path, "artist", source), *builtins("sitting-duck")]
            result = await venue.host.play(recorded(tmp_path / "r", *bots))
        assert result.players[0].outcome == "ok", result.players[0].log
        kept = [note for note in itertools.chain(*read_notes(notes_path(tmp_path / "r"))) if note.tick == 2]
        assert [(note.text, len(note.shapes)) for note in kept] == (
            [] if compiled else [("hello\n", 0), ("", 3)]
        )


async def test_a_replay_that_cannot_be_written_or_is_abandoned_harms_nothing(tmp_path):
    async with open_venue() as venue:
        result = await venue.host.play(recorded(tmp_path / "gone" / "r", *builtins("walls", "crazy")))
        assert "could not be written" in result.replay_failure
        assert [player.outcome for player in result.players] == ["ok", "ok"]
        await venue.join("alice")
        playing = venue.spawn(venue.host.play(recorded(tmp_path / "r", "alice", *builtins("walls"))))
        await until(venue.matches)
        playing.cancel()
        await until(lambda: not venue.matches())
    assert not list(tmp_path.iterdir())


class FixedSize:
    """Stands in for a host, whose replays would take long to fill an archive."""

    async def play(self, spec):
        Path(spec.replay).write_bytes(random.randbytes(150_000))
        notes_path(Path(spec.replay)).write_bytes(bytes(50_000))
        return type("Result", (), {"replay_failure": None})


async def test_the_archive_prunes_unranked_replays_first_and_says_so(tmp_path):
    told = []
    archive = Archive(FixedSize(), tmp_path, 1, told.append)
    names = ["1-1", "lobby-a", "1-2", "lobby-b", "1-3", "1-4", "1-5"]
    for name in names:
        await archive.play(msgspec.structs.replace(match_spec(id=name), ranked=name[0] == "1"))
    assert [name for name in names if archive.find(name)] == ["1-2", "1-3", "1-4", "1-5"]
    assert ["lobby-a" in told[0], "lobby-b" in told[1], "1-1" in told[2]] == [True] * 3
    (archive.find("1-2").parent / "1-6.fracas.part").write_bytes(b"left by a crash")
    again = Archive(FixedSize(), tmp_path, 1, told.append)
    assert again.find("1-5") == archive.find("1-5")
    assert again.find("../lock") is None
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.*")) == 4 * 200_000
