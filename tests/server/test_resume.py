"""A remote bot that loses its connection."""

import asyncio
import socket

import pytest

from support import until
from venue import blaze


def is_away(venue):
    return not venue.host.arena.guests["alice"].sessions[0].connection


async def test_the_key_gets_the_start_and_the_tick_again_at_no_cost(venue):
    alice, result = await venue.duel(deadline_ms=50, silence_seconds=0.1)
    assert alice.welcome["grace_ms"] == 10_000
    tick = await alice.expect("tick")
    alice.close()
    await asyncio.sleep(0.8)  # Past the deadline, the bank and the silence.

    again = await venue.join("alice", "msgpack", resume=alice.welcome["resume"])
    assert [await again.receive(), await again.receive()] == [*alice.seen("start"), tick]
    again.act(tick)
    await again.play(blaze)
    mine = (await result).players[0]
    assert (mine.outcome, mine.missed_ticks) == ("ok", 0)


async def test_the_key_replaces_a_connection_that_still_seems_alive(venue):
    alice, _ = await venue.duel()
    await alice.expect("tick")
    again = await venue.join("alice", resume=alice.welcome["resume"])
    await alice.expect("error", code="replaced", fatal=True)
    alice.send({"type": "act", "tick": 0, "order": {"speed": -8}})
    again.act(await again.skip_to("tick"), speed=8)
    assert (await again.expect("tick"))["view"]["me"]["speed"] == 1


async def test_a_wrong_key_gets_no_seat(venue):
    alice, _ = await venue.duel()
    alice.close()
    await until(lambda: is_away(venue))
    guesser = await venue.join("alice", resume="guess")
    guesser.send({"type": "act", "seat": 1, "tick": 0, "order": {}})
    await guesser.expect("error", code="bad_seat")


async def test_an_end_that_was_missed_is_sent_on_return(venue):
    alice, result = await venue.duel()
    alice.close()
    await until(lambda: is_away(venue))
    result.cancel()
    await until(lambda: not venue.matches())
    await (await venue.join("alice", resume=alice.welcome["resume"])).expect("end", seat=1)


async def test_when_the_grace_runs_out_the_rest_of_the_match_is_played_without_it(venue, monkeypatch):
    monkeypatch.setattr("fracas_server.arena.GRACE_SECONDS", 0.2)
    alice, result = await venue.duel(rounds=10)
    alice.close()
    gone, rival = (await result).players
    assert (gone.outcome, gone.reason, rival.wins) == ("disconnected", "Its connection was lost.", 10)
    again = await venue.join("alice", resume=alice.welcome["resume"])
    assert again.welcome["resume"] != alice.welcome["resume"]


async def test_hanging_up_again_and_again_uses_up_the_grace(venue):
    alice, result = await venue.duel()
    venue.matches()[0].seats[0].grace_left = 0.3
    key = alice.welcome["resume"]
    for _ in range(5):
        alice.close()
        await asyncio.sleep(0.1)
        alice = await venue.join("alice", resume=key)
    assert (await result).players[0].outcome == "disconnected"


async def test_a_bot_that_stops_sending_and_leaves_its_input_unread_is_let_go(venue):
    alice = await venue.join("alice")
    (session,) = venue.host.arena.guests["alice"].sessions
    alice.writer.transport.pause_reading()
    transport = session.connection._transport
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    while transport.get_write_buffer_size() < 500_000:
        session.send(["x" * 10_000])
    alice.writer.write_eof()
    await until(lambda: session.ended, seconds=20)


@pytest.mark.parametrize("hello", [None, {"seats": 1}])
async def test_a_remote_bot_that_does_not_come_is_a_no_show(venue, hello):
    bob = await venue.join("bob")
    venue.spawn(bob.play())
    if hello:
        (await venue.join("alice", **hello)).close()
        await until(lambda: "alice" not in venue.host.arena.guests)
    result = await venue.play("alice", "bob", patience=0.1)
    assert [player.outcome for player in result.players] == ["no_show", "ok"]
