"""Bots written with the SDK, against a real server."""

import asyncio
import json
import socket
import subprocess
import sys

import pytest

from fracas_server.specs import Workload
from support import environment, free_port, started, until
from venue import DUCK, builtins, open_venue, script

# Checks the ticks that it is given, and writes what it counted when its match ends.
COUNTER = """
    import json, time
    from dataclasses import dataclass
    import fracas

    @dataclass
    class Memory(fracas.Memory):
        ticks: int = 0
        turn: int = 0
        gaps: int = 0
        rounds_ended: int = 0
        verdicts: int = 0

    def tick(view, memory, order):
        memory.ticks += 1
        memory.gaps += view.turn != memory.turn or memory.round != memory.rounds_ended
        memory.turn = view.turn + 1
        order.fire = 3.0

    def round_end(view, memory):
        memory.turn = 0
        memory.rounds_ended += 1
        for event in view.events:
            memory.verdicts += event.kind == "win" or event.kind == "death"

    def match_end(end, memory):
        counts = [memory.ticks, memory.gaps, memory.rounds_ended, memory.verdicts]
        print(json.dumps(counts), file=open("counts", "a"), flush=True)

    fracas.Bot("tanks", tick, Memory, round_end, match_end, compiled=True).run()
"""


def counts(folder):
    return sorted(map(json.loads, (folder / "counts").read_text().splitlines()))


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """The SDK keeps the tokens that it is given."""
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))


@pytest.mark.parametrize(("compiled", "matches", "rounds"), [(False, 4, 100), (True, 50, 100)])
async def test_flat_out_no_tick_or_event_is_lost(warm_cache, tmp_path, compiled, matches, rounds):
    bots = [script(tmp_path, "counter", COUNTER), *builtins("sitting-duck")]
    async with open_venue(Workload(seats=32, compiled=compiled)) as venue:
        playing = [venue.play(*bots, rounds=rounds, seed=seed, deadline_ms=100) for seed in range(matches)]
        results = await asyncio.gather(*playing)
    assert {(one.outcome, one.missed_ticks) for result in results for one in result.players} == {("ok", 0)}
    assert counts(tmp_path) == sorted([result.ticks, 0, rounds, rounds] for result in results)


async def test_a_bot_that_stops_to_think_catches_up_at_once(venue, tmp_path):
    thinker = """
        import time, fracas.tanks

        def tick(view, memory, order):
            print(view.turn, file=open("turns", "a"), flush=True)
            time.sleep(0.8 * (view.turn == 3))
            order.fire = 3

        fracas.tanks.bot(tick).run()
    """
    result = await venue.play(script(tmp_path, "thinker", thinker), *builtins("sitting-duck"), deadline_ms=30)
    turns = list(map(int, (tmp_path / "turns").read_text().split()))
    assert turns[:4] == [0, 1, 2, 3]
    assert turns[4] > 5
    assert result.players[0].outcome == "ok"
    assert result.players[0].missed_ticks >= turns[4] - 3


async def test_a_game_that_is_not_installed_is_played_with_plain_maps(venue, tmp_path):
    stranger = """
        import fracas, fracas.bot

        fracas.bot.declarations = dict  # No games are installed.

        def tick(view, memory, order):
            if view["me"]["gun_heat"] == 0:
                order["fire"] = 3

        fracas.Bot("tanks", tick).run()
    """
    mine, _ = (await venue.play(script(tmp_path, "stranger", stranger), *builtins("sitting-duck"))).players
    assert mine.outcome == "ok"
    assert mine.stats["shots"] > 10


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "[::1]"])
async def test_it_joins_by_name_and_by_either_address_or_says_why_not(warm_cache, tmp_path, host):
    command = script(tmp_path, "duck", DUCK).command
    async with open_venue(host_name="localhost") as venue:
        server = f"{host}:{venue.address.port}"
        with started(*command, env={"FRACAS_SERVER": server}, stderr=subprocess.PIPE) as bot:
            await until(lambda: "duck" in venue.host.arena.guests or bot.poll())
            if host == "[::1]" and not has_ipv6():
                assert f"Cannot join {server}" in bot.stderr.read()
            else:
                venue.host.arena.close(goodbye=True)
                await until(lambda: bot.poll() is not None)
                assert bot.returncode == 0


@pytest.mark.parametrize(
    ("server", "words"), [("127.0.0.1:{}", "Cannot join"), ("http://x/", "not an address")]
)
def test_a_server_that_cannot_be_reached_is_one_clear_message(server, words):
    settings = environment({"FRACAS_SERVER": server.format(free_port())})
    done = subprocess.run([sys.executable, "-c", DUCK], env=settings, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert words in done.stderr


@pytest.mark.parametrize("packed", [0, 1])
async def test_it_resumes_a_lost_connection_with_its_memory_and_sees_no_tick_twice(venue, tmp_path, packed):
    command = script(tmp_path, "counter", COUNTER).command
    bob = await venue.join("bob")
    with started(*command, cwd=tmp_path, env={"FRACAS_SERVER": venue.address, "FRACAS_PACKED": packed}):
        playing = venue.play("counter", "bob", rounds=2)
        bob.act(await bob.skip_to("tick"))
        tick = await bob.skip_to("tick")
        (match,) = venue.matches()
        session = match.seats[0].session
        # Its answer to the next tick is lost on the way, along with the connection.
        await until(lambda: not match.table.batch.desk.seats["asked"][0])
        receive = session.receive

        def lose(frames):
            session.receive = receive
            session.connection.abort()

        session.receive = lose
        bob.act(tick)
        await bob.play()
        result = await playing
        await until(lambda: (tmp_path / "counts").exists() and counts(tmp_path))
    assert counts(tmp_path) == [[result.ticks, 0, 2, 2]]
