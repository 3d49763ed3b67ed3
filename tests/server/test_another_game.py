"""Another package adds a game of teams that take turns, and the server and SDK play it unchanged."""

import asyncio
from pathlib import Path

import pytest

import toy_game
from fracas_server.specs import Workload
from packed_client import PackedBot
from support import ENCODINGS, fracas
from venue import essence, open_venue, script

EMPTY = {"move": "pass", "side": None, "bid": None, "say": "", "loud": False}
FULL = {"move": "raise", "side": "right", "bid": 0.0, "say": "😀é😀a", "loud": True}
ECHO = {"game": "echo", "rules": {}}
BIDDER = """
    import fracas

    def tick(view, memory, order):
        order.move = "raise"
        order.bid = fracas.random(memory) + (view.totals[0] / 8 if view.last.move == "raise" else 0.0)

    fracas.Bot("echo", tick, compiled=True).run()
"""


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", toy_game.install(tmp_path / "site"))
    monkeypatch.syspath_prepend(tmp_path / "site")


async def join(venue, name, encoding="json", seats=2, **hello):
    return await venue.join(name, encoding, games=["echo"], seats=seats, **hello)


@pytest.mark.parametrize("encoding", ENCODINGS)
async def test_a_team_may_be_one_connection_or_several_and_only_the_mover_is_asked(venue, encoding):
    reds = [await join(venue, "red", encoding, seats=1) for _ in range(3)]
    blue = await join(venue, "blue", encoding, seats=3)
    result = venue.play("red", "blue", game="echo", rules={"runners": 2})
    playing = [red.play(lambda tick: {"move": "raise", "bid": 1.5}) for red in reds]
    await asyncio.gather(*playing, blue.play(lambda tick: FULL, matches=3))

    members = [(one["you"], one["role"], one["number"], one["players"]) for one in blue.seen("start")]
    roles = enumerate(["captain", "runner", "runner"], 1)
    assert members == [(1, role, number, ["red", "blue"]) for number, role in roles]
    assert sorted([tick["tick"] for tick in red.seen("tick")] for red in reds) == [[0, 6], [2, 8], [4, 10]]
    assert all(red.seen("tick")[1]["view"]["last"] == FULL for red in reds)
    assert blue.seen("round_end")[0]["view"]["totals"] == [9, 0]
    assert [(one.name, one.score, one.rank) for one in (await result).players] == [
        ("red", 9, 1),
        ("blue", 0, 2),
    ]


async def test_plain_orders_are_held_to_their_declaration(venue):
    red, blue = await join(venue, "red"), await join(venue, "blue")
    venue.play("red", "blue", **ECHO)
    for name, value in [("move", "fold"), ("move", None), ("side", "pass"), ("say", "hello"), ("bid", "1")]:
        red.act(await red.skip_to("tick"), **{**FULL, name: value})
        assert f"`{name}`" in (await red.expect("error", code="bad_order"))["message"]
        tick = await blue.skip_to("tick")
        assert tick["view"]["last"] == {}
        blue.act(tick)


@pytest.mark.parametrize(
    ("order", "applied", "named"),
    [
        (FULL, FULL, None),
        (EMPTY, EMPTY, None),
        ({**FULL, "loud": b"\x02" + b"\xaa" * 7}, FULL, None),
        ({**EMPTY, "loud": b"\x00" + b"\xaa" * 7}, EMPTY, None),
        ({**FULL, "move": b"\x63"}, EMPTY, "move"),
        ({**FULL, "move": b"\xff" * 8}, EMPTY, "move"),
        ({**FULL, "side": bytes(8)}, EMPTY, "side"),  # The code of a word of another enum.
        ({**FULL, "side": b"\xfe" + b"\xff" * 7}, EMPTY, "side"),
        ({**FULL, "bid": float("nan")}, EMPTY, "bid"),
        ({**FULL, "say": "hello"}, EMPTY, "say"),
        ({**FULL, "say": b"hi\0hidden"}, EMPTY, "say"),
        ({**FULL, "say": b"\xff"}, EMPTY, "say"),
    ],
)
async def test_packed_orders_are_held_to_it_too(venue, order, applied, named):
    red, blue = [PackedBot(await join(venue, name, "msgpack", packed=True)) for name in ("red", "blue")]
    venue.play("red", "blue", **ECHO)
    red.act(*await red.next_views(), **order)
    (view,) = await blue.next_views()
    assert view["view"]["last"] == applied
    blue.act(view, **EMPTY)
    await red.next_views()
    assert [f"`{named}`" in error["message"] for error in red.bot.seen("error")] == [True] * bool(named)


async def test_only_the_mover_can_be_late_and_the_game_says_what_it_then_does(venue):
    red, blue = await join(venue, "red"), await join(venue, "blue")
    result = venue.play("red", "blue", game="echo", rules={"turns": 5}, deadline_ms=20)
    venue.spawn(blue.play(matches=2))
    for _ in range(2):
        red.act(await red.skip_to("tick"), move="raise", bid=2)
    await red.skip_to("error", code="late", tick=4)
    assert (await red.skip_to("round_end"))["view"]["last"] == {"bid": 2}
    assert [(one.score, one.missed_ticks) for one in (await result).players] == [(4, 1), (0, 0)]


async def test_the_sdk_plays_it_alike_plain_and_compiled(tmp_path, warm_cache):
    entries = [script(tmp_path, name, BIDDER) for name in ("red", "blue")]
    results = []
    for workload in (Workload(seats=1), Workload(seats=4, compiled=True)):
        async with open_venue(workload) as venue:
            results.append(essence(await venue.play(*entries, rounds=2, **ECHO)))
    assert results[0] == results[1]
    assert all(score > 0 and outcome == "ok" for _, score, _, _, outcome in results[0][1])


def broken_game(folder, change, groups=("declarations", "games")):
    """The toy game again as `faulty`, with one change. Gives the settings under which it is installed."""
    source = Path(toy_game.__file__).read_text().replace('"echo"', '"faulty"')
    assert change[0] in source
    (folder / "faulty.py").write_text(source.replace(*change))
    (folder / "faulty-1.dist-info").mkdir()
    (folder / "faulty-1.dist-info" / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    points = "".join(f"[fracas.{group}]\nfaulty = faulty:{group[:-1].upper()}\n" for group in groups)
    (folder / "faulty-1.dist-info" / "entry_points.txt").write_text(points)
    (folder / "idle.py").write_text("import fracas\nfracas.Bot('faulty', lambda *_: None, seats=8).run()\n")
    return {"cwd": folder, "env": {"PYTHONPATH": folder}}


@pytest.mark.parametrize(
    ("change", "groups", "complaint"),
    [
        (('{"totals": 2}', '{"totals": 0}'), ("declarations", "games"), "tick of faulty failed: IndexError"),
        (('{"totals": 2}', '{"total": 2}'), ("declarations", "games"), "give none for `totals`"),
        (("import sys", "import nonesuch"), ("declarations", "games"), "No module named 'nonesuch'"),
        (("import sys", "import sys"), ("declarations",), "no entry point in the group fracas.games"),
    ],
)
def test_a_faulty_game_is_named_and_no_bot_is_blamed(tmp_path, change, groups, complaint):
    settings = broken_game(tmp_path, change, groups)
    assert complaint in fracas("match", "faulty", "idle.py", "idle.py", code=2, **settings).stderr


def test_a_game_that_cannot_be_loaded_leaves_the_others_alone(tmp_path):
    settings = broken_game(tmp_path, ("import sys", "import nonesuch"))
    assert "walls" in fracas("bots", **settings).stdout


def test_no_starter_is_written_for_a_client_that_lacks_the_game(tmp_path):
    settings = broken_game(tmp_path, ("import sys", "import sys"))
    refused = fracas("new", "mine", "--game", "faulty", "--language", "go", code=2, **settings)
    assert "no types for faulty" in refused.stderr
    assert not (tmp_path / "mine").exists()
