"""The HTTP API and the lobby of a real server on loopback."""

import asyncio
import json
import re

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from serving import serving
from support import RawBot, until
from venue import BRIEF, blaze


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("open") / "data", "--rounds", 1) as served:
        yield served


def start_match(server, *bots, **settings):
    body = {"game": "tanks", "bots": bots, "rounds": 1, "rules": BRIEF, **settings}
    return server.http("POST", "/api/matches", server.token, json=body)


def metric(server, name):
    families = text_string_to_metric_families(server.http("GET", "/metrics").text)
    return sum(sample.value for family in families for sample in family.samples if sample.name == name)


async def leave(server, *bots):
    for bot in bots:
        server.http("POST", "/api/bots/kick", server.token, json={"name": bot.welcome["name"]})
        bot.close()


def test_it_listens_on_loopback_only_and_starts_nothing_until_someone_joins(server):
    assert server.http("GET", "/api/health").json() == {"status": "ok"}
    process = psutil.Process(server.process.pid)
    listening = {one.laddr.ip for one in process.net_connections() if one.status == "LISTEN"}
    assert "127.0.0.1" in listening
    assert listening <= {"127.0.0.1", "::1"}
    assert not process.children()


async def test_every_write_needs_the_organisers_token(server):
    owner = await server.join("owner")
    paths = server.http("GET", "/api/openapi.json").json()["paths"]
    writes = [(method, path) for path, methods in paths.items() for method in methods if method != "get"]
    assert len(writes) >= 10
    for method, path in writes:
        for token in (None, "wrong", server.join_code, owner.welcome["sign_in"].partition("#")[2]):
            response = server.http(method.upper(), re.sub(r"\{.*?\}", "1", path), token, json={})
            assert response.status_code == 401, (method, path)
    await leave(server, owner)


def test_a_request_can_name_no_command_or_path(server, tmp_path):
    (tmp_path / "evil.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (server.data / "evil.py").write_text((tmp_path / "evil.py").read_text())
    for bot in (
        str(tmp_path / "evil.py"),
        "evil.py",
        "./evil.py",
        f"{tmp_path}/*",
        "entries/*",
        "entries/../evil.py",
        "~",
        f"walls:model={tmp_path}/evil.py",
        "walls:model=evil.py",
    ):
        for response in (
            start_match(server, bot, "walls"),
            server.http(
                "POST",
                "/api/events",
                server.token,
                json={"name": "e", "game": "tanks", "bots": [bot, "walls"]},
            ),
        ):
            assert response.status_code == 400, bot
    assert start_match(server, "walls", "crazy", replay=str(tmp_path / "ran")).status_code == 400
    assert not (tmp_path / "ran").exists()


def test_mistakes_are_explained(server):
    assert "'walls'" in start_match(server, "wals", "crazy").json()["detail"]
    assert "runs no path" in start_match(server, "mine.py", "crazy").json()["detail"]
    assert "@nobody is not connected" in start_match(server, "@nobody", "crazy").json()["detail"]
    assert "width" in start_match(server, "walls", "crazy", rules={"width": 1}).json()["detail"]
    assert "rounds" in start_match(server, "walls", "crazy", rounds=0).json()["detail"]
    assert server.http("POST", "/api/matches", server.token, content=b"[" * 100_000).status_code == 400
    assert server.http("POST", "/api/bots/roster", server.token, content=bytes(3_000_000)).status_code == 413
    assert server.http("GET", "/api/nothing").status_code == 404


def test_the_organiser_plays_a_match_and_it_is_counted_and_logged(server):
    before = metric(server, "fracas_ticks_total")
    match_id = start_match(server, "walls", "walls", seed=3).json()["id"]
    result = server.http("GET", f"/api/matches/{match_id}?wait=60", server.token).json()["result"]
    assert (result["seed"], [one["name"] for one in result["players"]]) == (3, ["walls", "walls (2)"])
    assert metric(server, "fracas_ticks_total") >= before + result["ticks"]
    assert (server.data / "replays" / "ranked" / f"{match_id}.fracas").exists()
    lines = [
        json.loads(line)
        for line in server.data.with_suffix(".log").read_text().splitlines()
        if line[0] == "{"
    ]
    assert [line["event"] for line in lines if line.get("match") == match_id] == ["match ended"]


async def test_the_lobby_fills_every_seat_and_goes_on(server):
    alice = await server.join("alice", seats=3)
    await alice.play(blaze, matches=6)
    starts = alice.seen("start")
    assert len({start["seat"] for start in starts}) == len(starts) >= 6
    assert len({name for start in starts[:6] for name in start["players"]}) == 7  # Six different rivals.
    assert not alice.seen("error")
    await leave(server, alice)


async def test_guests_meet_each_other(server):
    async def meet(name, rival):
        bot = await server.join(name)
        while rival not in [one["name"] for one in (await bot.play(blaze))["players"]]:
            pass
        return bot

    await leave(server, *await asyncio.gather(meet("bob", "carol"), meet("carol", "bob")))


async def test_the_lobby_gives_way_to_a_ranked_match(server):
    dave = await server.join("dave")
    assert (await dave.expect("start"))["match"].startswith("lobby-")
    match_id = start_match(server, "@Dave", "walls").json()["id"]
    await dave.skip_to("error", code="abandoned")
    assert (await dave.skip_to("start"))["match"] == match_id
    assert [one["outcome"] for one in (await dave.play(blaze))["players"]] == ["ok", "ok"]
    assert (await dave.expect("start"))["match"].startswith("lobby-")
    await leave(server, dave)


async def test_practice_is_one_match_and_debugging_has_no_deadline(server):
    erin = await server.join("erin", practice={"vs": ["Walls", "crazy"], "rounds": 2, "debug": True})
    start = await erin.expect("start", players=["erin", "walls", "crazy"], rounds=2, deadline_ms=0)
    assert start["match"].startswith("practice-")
    assert "erin" not in [bot["name"] for bot in server.http("GET", "/api/bots").json()]
    await erin.play(blaze)
    await erin.expect("error", code="goodbye", fatal=True)
    lost = await server.join("erin", practice={"vs": ["wals"]})
    assert "'walls'" in (await lost.expect("error", code="bad_practice"))["message"]


async def test_house_bots_that_join_play_guests_but_not_each_other(tmp_path):
    with serving(tmp_path / "data", "--no-house", "--rounds", 1) as server:
        token = (server.data / "house" / "token").read_text()
        house = [await RawBot.join(server.address, name, token=token) for name in ("walls", "crazy")]
        playing = [asyncio.create_task(bot.play(blaze, matches=99)) for bot in house]
        guest = await server.join("alice")
        await guest.play(blaze, matches=2)
        await until(lambda: all(bot.seen("end") for bot in house))
        assert all("alice" in start["players"] for bot in house for start in bot.seen("start"))
        for task in playing:
            task.cancel()


async def test_taking_a_local_bots_name_shows_nothing_of_its_matches(server):
    match_id = start_match(server, "walls", "crazy").json()["id"]
    assert server.http("GET", f"/api/matches/{match_id}?wait=60", server.token).json()["result"]
    namesake = await server.join("walls")
    key = namesake.welcome["sign_in"].partition("#")[2]
    assert server.http("GET", "/api/about", key).json()["owner_of"] == "walls"
    eye = f"/api/replays/{match_id}/eye/0?start=0&count=1"
    assert [server.http("GET", eye, token).status_code for token in (key, server.token)] == [403, 200]
    await leave(server, namesake)


def test_the_organisers_matches_are_still_recent_after_a_restart(tmp_path):
    with serving(tmp_path / "data") as server:
        match_id = start_match(server, "walls", "crazy").json()["id"]
        assert server.http("GET", f"/api/matches/{match_id}?wait=60", server.token).json()["result"]
        server.process.kill()
    with serving(tmp_path / "data") as server:
        assert [one["id"] for one in server.http("GET", "/api/overview").json()["recent"]] == [match_id]
