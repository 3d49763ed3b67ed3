"""Bad clients, each beside a healthy match that must not notice."""

import asyncio
import contextlib
import socket

import msgpack
import psutil
import pytest

from fracas_server.connection import Strangers
from packed_client import PackedBot, write_order
from support import until
from venue import DUCK, builtins, script

MOST_GROWTH = 40 * 2**20
POURED = 200 * 2**20


@pytest.fixture(autouse=True)
async def healthy_match(venue):
    venue.play(*builtins("walls", "crazy"), rounds=1000, rules={}, deadline_ms=100, pace=200)
    (match,) = await until(venue.matches)
    memory = psutil.Process().memory_info().rss
    yield
    assert psutil.Process().memory_info().rss - memory < MOST_GROWTH
    ticks = match.ticks
    await until(lambda: match.ticks > ticks + 2)
    assert [(player.outcome, player.missed_ticks) for player in match.standing()] == [("ok", 0)] * 2


async def pour(bot, piece):
    """Send it over and over, until the server stops reading."""
    chunk = piece * max(2**16 // len(piece), 1)
    for _ in range(POURED // len(chunk)):
        bot.send(chunk)
        await bot.writer.drain()
        await asyncio.sleep(0)


def act(**fields):
    return {"type": "act", "seat": 1, "tick": 0, "order": {}, **fields}


FLOODS = {
    "garbage": ("json", b"", bytes(range(256)), "flood"),
    "blank lines": ("json", b"", b"\n", "flood"),
    "an endless line": ("json", b"", b"x", "too_large"),
    "deep JSON": ("json", b"", b"[" * 60_000 + b"\n", "flood"),
    "large nonsense": ("json", b"", b'{"type":"x","y":[' + b"{}," * 20_000 + b"1]}\n", "flood"),
    "repeats": ("json", b"", act(), "flood"),
    "later ticks": ("json", b"", act(tick=99_999), "flood"),
    "bad orders": ("json", b"", act(order={"x": 1}), "flood"),
    "other seats": ("msgpack", b"", act(seat=77), "flood"),
    "hellos": ("msgpack", b"", {"type": "hello"}, "flood"),
    "logs": ("msgpack", b"", {"type": "log", "text": "x" * 8000}, "flood"),
    "drawings": ("msgpack", b"", {"type": "draw", "shapes": []}, "flood"),
    "nils": ("msgpack", b"", b"\xc0", "flood"),
    "not MessagePack": ("msgpack", b"", b"\xc1", "bad_stream"),
    "deep MessagePack": ("msgpack", b"", b"\x91", "bad_stream"),
    "a 4 GB string": ("msgpack", b"\xdb\xff\xff\xff\xff", b"x", "too_large"),
    "4 billion items": ("msgpack", b"\xdd\xff\xff\xff\xff", b"\x00", "too_large"),
}


@pytest.mark.parametrize(("encoding", "opening", "piece", "code"), FLOODS.values(), ids=FLOODS)
async def test_a_flood_is_cut_off_with_a_reason(venue, encoding, opening, piece, code):
    alice, result = await venue.duel(encoding)
    alice.send(opening)
    venue.spawn(pour(alice, piece if isinstance(piece, bytes) else alice.encode(piece)))
    error = await alice.skip_to("error", fatal=True)
    assert error["code"] == code
    assert len(alice.received) < 5000
    mine = (await result).players[0]
    assert (mine.outcome, mine.reason) == ("disconnected", error["message"])


async def test_floods_of_packed_orders_are_cut_off(venue):
    for number, tick in enumerate([None, 0, 99_999]):
        bot = PackedBot(await venue.join(f"packed {number}", "msgpack", packed=True, seats=2))
        venue.play(f"packed {number}", f"packed {number}")
        await bot.next_views()
        orders = b"" if tick is None else write_order(bot.layout, {"seat": 1, "tick": tick}) * 500
        venue.spawn(pour(bot.bot, msgpack.packb({"type": "acts", "game": "tanks", "orders": orders})))
        await bot.bot.skip_to("error", code="flood")


async def test_a_bot_that_never_reads_is_dropped(venue):
    alice, result = await venue.duel(rounds=10_000, rules={})
    alice.writer.transport.pause_reading()
    # Small buffers, or the system would hold tens of megabytes before the server saw any pile up.
    alice.writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    match = venue.matches()[-1]
    session = match.seats[0].session
    session.connection._transport.get_extra_info("socket").setsockopt(
        socket.SOL_SOCKET, socket.SO_SNDBUF, 4096
    )
    answered = -1
    while not session.ended:
        if match.ticks > answered:
            answered = match.ticks
            alice.send(act(tick=answered))
        await asyncio.sleep(0)
    mine = match.standing()[0]
    assert (mine.outcome, mine.reason) == ("disconnected", "The bot does not read what it is sent.")
    result.cancel()


async def test_a_bot_that_prints_without_end_is_held_back_and_its_log_stays_small(venue, tmp_path):
    printer = """
        import os, fracas.tanks

        def tick(view, memory, order):
            while True:
                os.write(1, b"x" * 1_000_000)

        fracas.tanks.bot(tick).run()
    """
    bots = script(tmp_path, "printer", printer), script(tmp_path, "duck", DUCK)
    mine, rival = (await venue.play(*bots, deadline_ms=100, silence_seconds=1)).players
    assert (mine.outcome, rival.outcome) == ("timed_out", "ok")
    assert 0 < sum(map(len, mine.log)) <= 4096


async def test_a_connection_that_says_no_hello_is_told_and_closed(venue, monkeypatch):
    monkeypatch.setattr("fracas_server.connection.HELLO_SECONDS", 0.1)
    mute, unfinished = await venue.connect(), await venue.connect()
    unfinished.send(b'{"type":"hello","protocol":1,"name":"alice","games":["tanks"]}')
    for bot in (mute, unfinished):
        assert "newline" in (await bot.expect("error", code="no_hello"))["message"]
        assert await bot.receive() is None


async def test_a_crowd_that_says_no_hello_keeps_nobody_out(venue, monkeypatch):
    monkeypatch.setattr(Strangers, "LIMIT", 20)
    crowd = [await venue.connect() for _ in range(60)]
    await venue.join("alice")
    assert [await bot.receive() for bot in crowd[:40]] == [None] * 40


async def test_a_crowd_of_huge_hellos_is_not_kept_in_memory(venue):
    huge = b"\x81\xdb\xff\xff\xff\xff" + bytes(200_000)
    with contextlib.ExitStack() as crowd:
        for _ in range(300):
            endpoint = crowd.enter_context(socket.create_connection(venue.address))
            endpoint.setblocking(False)
            await asyncio.get_running_loop().sock_sendall(endpoint, huge)
            assert b"too_large" in await asyncio.get_running_loop().sock_recv(endpoint, 1000)
