"""A team is one process, one process with a connection for each member, or a process for each."""

import asyncio
import json
import subprocess

import pytest

from fracas_server.specs import Workload
from support import FRACAS, fracas, fracas_json, free_port, started, wait_for
from venue import essence, open_venue, script

BRIEF = {"game": "soccer", "rules": {"team_size": 3, "coaches": True, "half_cycles": 5, "kick_off_wait": 2}}
NOTE_START = """
import os
with open("started", "a") as file:
    print(os.environ["FRACAS_SEATS"], file=file)
"""
ONE_SEAT = "from fracas import soccer\nsoccer.bot(lambda view, memory, order: None).run()"
OFFERED = "from fracas import soccer\nsoccer.bot(lambda view, memory, order: None, compiled=True).run()"
# It leaves after one match, as a script may that asked for one seat on each connection.
CONNECTION_EACH = """
import json, socket, threading
def member():
    link = socket.create_connection(os.environ["FRACAS_SERVER"].split(":"))
    send = lambda **message: link.sendall(json.dumps(message).encode() + b"\\n")
    send(type="hello", protocol=1, name="x", games=[GAME], token=os.environ["FRACAS_TOKEN"])
    for message in map(json.loads, link.makefile("rb")):
        if message["type"] == "tick":
            send(type="act", tick=message["tick"], order={})
        elif message["type"] == "end":
            return
for _ in range(MEMBERS):
    threading.Thread(target=member).start()
"""


def starts(folder):
    return (folder / "started").read_text().split()


@pytest.mark.parametrize(
    ("source", "matches_at_once", "expected"),
    [
        (OFFERED, 1, ["4"]),
        (OFFERED, 2, ["8"]),
        (OFFERED, 4096, ["1024"]),
        (f"GAME, MEMBERS = 'soccer', 4\n{CONNECTION_EACH}", 1, ["4"] * 2),
        (ONE_SEAT, 1, ["4"] * 8),
    ],
    ids=["one process", "two matches at once", "a bounded offer", "a connection each", "a process each"],
)
async def test_a_team_is_started_as_often_as_it_needs_for_two_matches(
    tmp_path, source, matches_at_once, expected
):
    team = script(tmp_path, "team", NOTE_START, source)
    async with open_venue(Workload(seats=matches_at_once, cores=2)) as venue:
        rival = await venue.join("rival", games=["soccer"], seats=8)
        venue.spawn(rival.play(matches=8))
        results = await asyncio.gather(*(venue.play(team, "rival", **BRIEF) for _ in range(2)))
    assert [(player.outcome, player.missed_ticks) for one in results for player in one.players] == [
        ("ok", 0)
    ] * 4
    assert starts(tmp_path) == expected


async def test_twelve_connections_get_their_numbers_in_the_order_that_they_joined():
    async with open_venue() as venue:
        members = [await venue.join("twelve", games=["soccer"]) for _ in range(12)]
        rival = await venue.join("one", games=["soccer"], seats=12)
        result = venue.play("one", "twelve", game="soccer", rules={**BRIEF["rules"], "team_size": 11})
        told = [await member.expect("start") for member in members]
        venue.spawn(rival.play(matches=12))
        await asyncio.gather(*(member.play() for member in members))
        assert [(start["you"], start["role"], start["number"]) for start in told] == [
            (1, "goalie", 1),
            *((1, "player", number) for number in range(2, 12)),
            (1, "coach", 0),
        ]
        assert essence(await result)[0] == 14


@pytest.mark.parametrize(
    ("source", "processes"),
    [
        (f"GAME, MEMBERS = 'keepaway', 3\n{CONNECTION_EACH}", 1),
        (ONE_SEAT.replace(".bot", ".keepaway_bot"), 3),
    ],
    ids=["a connection each", "a process each"],
)
def test_fracas_run_brings_a_whole_team(tmp_path, source, processes):
    script(tmp_path, "team", NOTE_START, source)
    address, home = f"127.0.0.1:{free_port()}", {"FRACAS_HOME": tmp_path}
    match = (
        "match",
        "keepaway",
        "@team",
        "idle",
        "--set",
        "episode_cycles=3",
        "--rounds",
        "1",
        "--deadline-ms",
        "0",
    )
    with (tmp_path / "said").open("w") as said:
        pipes = {"stdout": subprocess.PIPE, "stderr": said}
        with started(FRACAS, *match, "--listen", address, "--json", **pipes) as server:
            wait_for(lambda: "Waiting for" in (tmp_path / "said").read_text())
            with started(FRACAS, "run", "team.py", "--server", address, cwd=tmp_path, env=home):
                result = json.loads(server.stdout.read())
    assert ([player["outcome"] for player in result["players"]], len(starts(tmp_path))) == (
        ["ok", "ok"],
        processes,
    )


def test_the_soccer_starter_plays_and_its_replay_is_true(tmp_path):
    fracas("new", "mine", "--game", "soccer", cwd=tmp_path)
    short = ("--set", "half_cycles=300", "--set", "coaches=true", "--seed", 1, "--deadline-ms", 0)
    result = fracas_json("match", "soccer", "mine", "mine", *short, "--replay", "m.fracas", cwd=tmp_path)
    assert all(player["stats"]["kicks"] > 3 and not player["bad_orders"] for player in result["players"])
    assert fracas_json("replay", "verify", "m.fracas", cwd=tmp_path)["ticks"] == result["ticks"]


def test_the_keepaway_starter_passes_and_takes(tmp_path):
    fracas("new", "mine", "--game", "keepaway", cwd=tmp_path)
    result = fracas_json("match", "keepaway", "mine", "mine", "--seed", 1, "--deadline-ms", 0, cwd=tmp_path)
    keepers = result["players"][0]["stats"]
    assert (keepers["episodes"], keepers["kicks"] > 200, 3 < keepers["mean_seconds"] < 30) == (20, True, True)
