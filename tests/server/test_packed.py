"""Packed seats, played by a client that knows only the announced layout."""

import asyncio
import math

import pytest

from packed_client import PackedBot, write_order
from support import until
from venue import essence


def hunt(tick):
    """Depends on the view, so that a fault in it changes the match."""
    scans = tick["view"]["scans"]
    return {"fire": 3, "speed": 8, "turn": scans[0]["bearing"] if scans else 9, "rescan": bool(scans)}


def without_zeros(value):
    """An event's record has the fields of every kind. Those that its own kind lacks must be zero."""
    if isinstance(value, dict):
        return {key: kept for key, inner in value.items() if (kept := without_zeros(inner))}
    return list(map(without_zeros, value)) if isinstance(value, list) else value


@pytest.fixture
async def alice(venue):
    bot, _ = await venue.duel("msgpack", hello={"packed": True})
    return PackedBot(bot)


async def test_packed_seats_see_and_do_just_what_plain_ones_do(venue):
    plain, bob = await venue.join("alice", seats=4), await venue.join("bob", seats=4)
    venue.spawn(bob.play(hunt, matches=16))
    rules = {"width": 400, "height": 400, "gun_cooling": 0.7, "inactivity_ticks": 0}

    def begin():
        return asyncio.gather(*(venue.play("alice", "bob", seed=seed, rules=rules) for seed in range(8)))

    expected, _ = await asyncio.gather(begin(), plain.play(hunt, matches=8))
    plain.close()
    await until(lambda: "alice" not in venue.host.arena.guests)
    packed = PackedBot(await venue.join("alice", "msgpack", seats=4, packed=True))
    results, _ = await asyncio.gather(begin(), packed.play(hunt, seats=8))

    assert list(map(essence, results)) == list(map(essence, expected))
    for start, twin in zip(plain.seen("start"), packed.bot.seen("start"), strict=True):
        views = [one["view"] for one in plain.received if "view" in one and one["seat"] == start["seat"]]
        records = [one["view"] for one in packed.views if one["seat"] == twin["seat"]]
        assert without_zeros(records) == without_zeros(views)
    assert len({event["kind"] for one in packed.views for event in one["view"]["events"]}) >= 6
    assert len(packed.bot.seen("ticks")) < len(packed.views) / 2

    for name, row in packed.layout["lists"].items():  # No rows travel but those that its views use.
        sent = sum(len(ticks["lists"][name]) for ticks in packed.bot.seen("ticks"))
        assert sent == row["size"] * sum(len(one["view"][name]) for one in packed.views)


@pytest.mark.parametrize("number", [math.nan, math.inf, -math.inf, b"\xff" * 8])
async def test_a_number_that_is_not_finite_empties_the_order(alice, number):
    (view,) = await alice.next_views()
    alice.act(view, speed=8, gun_turn=number)
    assert "`gun_turn`" in (await alice.bot.expect("error", code="bad_order", seat=1, tick=0))["message"]
    (view,) = await alice.next_views()
    assert (view["tick"], view["view"]["me"]["speed"]) == (1, 0)


async def test_rows_for_other_seats_and_ticks_do_nothing(alice):
    (view,) = await alice.next_views()
    wrong = [{"seat": seat} for seat in (0, 2, -1, 2**63 - 1, -(2**63))] + [{"tick": -1}, {"tick": 1}]
    rows = [write_order(alice.layout, {**view, **change}, speed=-8) for change in wrong]
    alice.send()
    alice.send(*rows, write_order(alice.layout, view, speed=8), write_order(alice.layout, view, speed=-8))
    await alice.bot.expect("error", code="bad_tick", tick=1)
    assert (await alice.next_views())[0]["view"]["me"]["speed"] == 1


async def test_a_packed_session_cannot_act_for_anothers_seat(venue):
    alice, bob = await venue.join("alice"), await venue.join("bob")
    mallory = PackedBot(await venue.join("mallory", "msgpack", packed=True, seats=2))
    await venue.join("carol")
    venue.play("alice", "bob")
    venue.play("mallory", "carol")
    venue.spawn(bob.play())
    hers = await alice.skip_to("tick")
    await mallory.next_views()
    # Its second seat is unused, and so leads to place 0, which is Alice's.
    mallory.send(*(write_order(mallory.layout, {"seat": seat, "tick": 0}, speed=-8) for seat in (1, 2)))
    mallory.send(b"x")
    await mallory.bot.expect("error", code="bad_message")
    alice.act(hers, speed=8)
    assert (await alice.expect("tick"))["view"]["me"]["speed"] == 1


async def test_broken_acts_are_explained(alice):
    await alice.next_views()
    alice.send(bytes(7))
    assert "whole records" in (await alice.bot.expect("error", code="bad_message"))["message"]
    alice.bot.send({"type": "acts", "game": "chess", "orders": b""})
    assert "one of its games" in (await alice.bot.expect("error", code="bad_message"))["message"]
