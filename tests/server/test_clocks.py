"""Deadlines, the time bank, silence and pacing."""

import asyncio
import time

import psutil
import pytest

from fracas_server import clocks
from fracas_server.specs import Timing
from support import until
from venue import DUCK, blaze, builtins, essence, script


async def test_a_late_tank_carries_on_without_firing_and_is_told_its_latency(venue):
    alice, result = await venue.duel(deadline_ms=20)
    while (tick := await alice.expect("tick"))["view"]["me"]["gun_heat"] > 0:
        alice.act(tick)
    alice.act(tick, fire=0.1, gun_turn=3)
    missed = await alice.expect("tick")
    for number in range(5):  # Long enough for the gun to cool.
        await alice.expect("error", code="late", seat=1, tick=missed["tick"] + number)
        now = await alice.expect("tick")
    before, after = missed["view"]["me"], now["view"]["me"]
    assert (after["gun_heading"] - before["gun_heading"]) % 360 == pytest.approx(15)
    assert after["gun_heat"] == 0

    alice.act(missed, speed=8)
    dropped = await alice.skip_to("error", code="dropped", tick=missed["tick"])
    assert dropped["latency_ms"] >= 5 * 20
    await alice.play()
    assert {tick["view"]["me"]["speed"] for tick in alice.seen("tick")} == {0}
    mine = (await result).players[0]
    assert (mine.outcome, mine.stats["shots"]) == ("ok", 1)
    assert mine.missed_ticks == len(alice.seen("error", code="late"))


async def test_the_bank_absorbs_a_hiccup(venue):
    alice, result = await venue.duel(deadline_ms=200)
    tick = await alice.expect("tick")
    await asyncio.sleep(0.45)
    alice.act(tick)
    await alice.play(blaze)
    assert (await result).players[0].missed_ticks == 0


async def test_the_bank_does_not_cover_a_bot_that_is_always_slow(venue):
    alice, _ = await venue.duel(deadline_ms=10)
    for _ in range(10):
        tick = await alice.skip_to("tick")
        await asyncio.sleep(0.04)
        alice.act(tick)
    assert alice.seen("error", code="late")


async def test_a_stall_of_the_server_costs_no_bot_a_tick_or_its_bank(venue):
    alice, result = await venue.duel(deadline_ms=50)
    tick = await alice.expect("tick")
    time.sleep(0.8)  # noqa: ASYNC251 - Bob's answer is left waiting, and Alice has not even begun.
    await asyncio.sleep(0.01)
    alice.act(tick)
    tick = await alice.expect("tick")
    assert min(venue.matches()[0].table.clocks["bank"]) > clocks.full_bank(0.05) / 2
    alice.act(tick)
    await alice.play(blaze)
    assert [player.missed_ticks for player in (await result).players] == [0, 0]


async def test_the_time_allowed_grows_with_the_seats_held(venue):
    alice, bob = await venue.join("alice", seats=32), await venue.join("bob", seats=32)
    for _ in range(32):
        venue.play("alice", "bob", deadline_ms=20)
    await until(lambda: len(venue.matches()) == 32)
    venue.spawn(bob.play(matches=32))
    late = await alice.skip_to("error", code="late")
    alice.act(late)
    assert (await alice.skip_to("error", code="dropped"))["latency_ms"] >= (32 + 10) * 20


async def test_by_default_a_silent_bot_forfeits_within_ten_seconds_however_many_seats_it_has(venue):
    await venue.join("one")
    await venue.join("many", seats=40)
    bob = await venue.join("bob", seats=41)
    venue.spawn(bob.play(matches=41))
    timing = {"deadline_ms": Timing().deadline_ms, "rounds": 2, "rules": {}}
    results = await asyncio.gather(*(venue.play(name, "bob", **timing) for name in ["one"] + ["many"] * 40))
    for result in results:
        silent, rival = result.players
        assert (silent.outcome, silent.rank, rival.wins, rival.missed_ticks) == ("timed_out", 2, 2, 0)
        assert 7 <= result.seconds < 10


@pytest.mark.parametrize("tick", [0, 10**6])
async def test_orders_for_the_wrong_tick_are_as_good_as_silence(venue, tick):
    alice, result = await venue.duel(deadline_ms=10, silence_seconds=0.3, rules={})
    while (message := await alice.receive())["type"] != "end":
        if message["type"] == "tick":
            alice.act({"seat": 1, "tick": tick})
    assert (await result).players[0].outcome == "timed_out"


async def test_a_bot_that_is_always_late_is_not_silent(venue):
    alice, _ = await venue.duel(deadline_ms=5, silence_seconds=0.6, rules={})
    began = time.monotonic()
    while time.monotonic() - began < 1:
        late = await alice.skip_to("error")
        assert late["code"] != "forfeit"
        if late["code"] == "late":
            alice.act(late)


async def test_missing_too_many_ticks_forfeits_and_says_why(venue):
    alice, result = await venue.duel(deadline_ms=20, max_missed=2)
    error = await alice.skip_to("error", code="forfeit")
    mine = (await result).players[0]
    assert (mine.outcome, mine.missed_ticks) == ("timed_out", 3)
    assert mine.reason == "It missed 3 ticks; 2 may be missed, at a deadline of 20 ms."
    assert mine.reason in error["message"]


async def test_with_no_deadline_a_suspended_bot_is_waited_for_and_a_killed_one_is_not(venue, tmp_path):
    sleeper = script(
        tmp_path, "sleeper", "import os\nprint(os.getpid(), file=open('pid', 'w'), flush=True)", DUCK
    )
    bob = await venue.join("bob")
    result = venue.play("bob", sleeper, silence_seconds=0.1, rounds=3)
    tick = await bob.skip_to("tick")
    process = psutil.Process(int((tmp_path / "pid").read_text()))
    process.suspend()
    bob.act(tick)
    venue.spawn(bob.play())
    await asyncio.sleep(0.5)
    assert venue.matches()[0].ticks <= 1
    process.resume()
    await until(lambda: venue.matches()[0].ticks > 20)
    process.kill()
    rival, killed = (await result).players
    assert (killed.outcome, killed.missed_ticks, rival.wins) == ("crashed", 0, 3)
    assert "signal" in killed.reason


async def test_pacing_slows_a_match_and_changes_nothing_else(venue, tmp_path):
    uneven = """
        import time, fracas.tanks

        def tick(view, memory, order):
            order.fire, order.turn, order.speed = 3, 20 * fracas.random(memory), 8
            time.sleep(0.01 * (view.turn % 20 == 0))

        fracas.tanks.bot(tick).run()
    """
    bots = (script(tmp_path, "uneven", uneven), *builtins("spinbot"))
    free, paced = await venue.play(*bots), await venue.play(*bots, pace=200)
    assert essence(paced) == essence(free)
    assert paced.seconds >= 0.95 * paced.ticks / 200


async def test_a_server_that_waits_uses_no_processor(venue):
    alice, _ = await venue.duel(deadline_ms=60_000, pace=100)
    await alice.expect("tick")
    before = time.thread_time()
    await asyncio.sleep(0.4)
    assert time.thread_time() - before < 0.04
