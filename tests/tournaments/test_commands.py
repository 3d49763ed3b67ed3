"""The real command, with real bots: crashes, full disks, exports and comparisons."""

import asyncio
import contextlib
import csv
import json
import os
import random
import resource
import signal
import sqlite3
import subprocess

import pytest

from serving import serving
from support import FRACAS, PATIENCE, RawBot, fracas, fracas_json, free_port, started, wait_for

pytestmark = pytest.mark.usefixtures("warm_cache")
# No deadline, so that no tick is missed on a busy machine and the seed decides everything.
COMMON = {"name": "Cup", "game": "tanks", "rounds": 1, "seed": 7, "timing.deadline_ms": 0}
LEAN = "--workers", 1, "--replay-megabytes", 0
SITTER = "from fracas import tanks\ntanks.bot(lambda view, memory, order: None, seats=8).run()\n"


def write_event(folder, **keys):
    path = folder / "cup.toml"
    path.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in (COMMON | keys).items()))
    return path


def saved(data):
    """Results by match number, each with the time that it was played."""
    address = f"file:{data}/fracas.db?mode=ro"
    with (
        contextlib.suppress(sqlite3.Error),
        contextlib.closing(sqlite3.connect(address, uri=True)) as database,
    ):
        return dict(database.execute("SELECT number, result FROM results"))
    return {}


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """The file, the data folder and the report of an event that nothing went wrong with."""
    folder = tmp_path_factory.mktemp("undisturbed")
    event = write_event(folder, bots=["walls", "fire", "spinbot"], repeats=12, at_once=2)
    return event, folder / "fracas-data", fracas_json("tournament", "run", event, *LEAN, cwd=folder)


def test_after_kills_at_random_moments_the_standings_are_the_same(undisturbed, tmp_path):
    event, data, report = undisturbed
    command, dice, seen = ("tournament", "run", event, "--data", tmp_path, *LEAN), random.Random(1), {}
    for goal in (0, 3, 9):
        with started(FRACAS, *command) as process:
            wait_for(lambda goal=goal: (tmp_path / "fracas.db").exists() and len(saved(tmp_path)) >= goal)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(dice.random() / 10)
            seen |= saved(tmp_path)
            process.kill()
    assert 9 <= len(seen) < report["matches"] == 36
    assert fracas_json(*command)["standings"] == report["standings"]
    assert seen.items() <= saved(tmp_path).items()
    pairs = [fracas("tournament", "export", "cup", "pairs", "--data", one).stdout for one in (data, tmp_path)]
    assert pairs[0] == pairs[1]
    assert pairs[0].splitlines()[0] == "name,rival,wins,draws,losses"
    assert len(pairs[0].splitlines()) == 7


@contextlib.contextmanager
def small_disk(folder):
    """Gives the settings for a process that is to run out of room there, and a way to make more."""
    mounted = os.geteuid() == 0 and not subprocess.call(
        ["mount", "-t", "tmpfs", "-o", "size=200k", "none", folder]
    )
    if not mounted:
        yield (
            {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (160_000, 160_000))},
            lambda: None,
        )
        return
    try:
        yield {}, lambda: subprocess.check_call(["mount", "-o", "remount,size=50m", folder])
    finally:
        subprocess.check_call(["umount", "--lazy", folder])


def test_a_full_disk_stops_the_event_and_loses_nothing(undisturbed, tmp_path):
    event, _, report = undisturbed
    command = "tournament", "run", event, "--data", tmp_path, *LEAN
    with small_disk(tmp_path) as (cramped, make_room):
        with started(FRACAS, *command, stderr=subprocess.PIPE, **cramped) as process:
            complaint = process.communicate(timeout=PATIENCE)[1]
        assert process.returncode == 2
        assert f"Cannot save to {tmp_path}" in complaint
        assert "to resume" in complaint
        assert "Traceback" not in complaint
        make_room()
        before = saved(tmp_path)
        assert 0 < len(before) < 36
        assert fracas_json(*command)["standings"] == report["standings"]
        assert before.items() <= saved(tmp_path).items()


def test_a_finished_event_is_not_played_again_and_a_match_reruns_from_its_seed(undisturbed):
    event, data, report = undisturbed
    assert fracas_json("tournament", "run", event, "--data", data) == report
    match = fracas_json("tournament", "matches", "1", "fire", "spinbot", "--data", data)[3]
    names = [player["name"] for player in match["players"]]
    again = fracas_json("match", "tanks", *names, "--rounds", 1, "--seed", match["seed"], "--deadline-ms", 0)
    assert again["ticks"] == match["ticks"]
    assert [one["score"] for one in again["players"]] == [one["score"] for one in match["players"]]
    shown = [
        line.split()[:2]
        for line in fracas("tournament", "standings", "Cup", "--data", data).stdout.splitlines()
    ]
    assert shown[2:] == [[str(row["rank"]), row["name"]] for row in report["standings"]]


def test_a_changed_bot_is_refused_a_forfeit_is_explained_and_a_formula_stays_text(tmp_path):
    bot = tmp_path / "=1+1.py"
    bot.write_text("raise SystemExit('out of ideas')")
    run = "tournament", "run", write_event(tmp_path, bots=["./=1+1.py", "fire"], repeats=1), *LEAN
    assert "out of ideas" in fracas(*run, cwd=tmp_path).stdout
    bot.write_text(SITTER)
    assert "changed since: the bot =1+1" in fracas(*run, cwd=tmp_path, code=2).stderr
    assert fracas_json(*run, "--restart", cwd=tmp_path)["event"] == 2
    fracas("tournament", "export", "1", "--out", "old.csv", cwd=tmp_path)
    rows = csv.DictReader((tmp_path / "old.csv").read_text("utf-8-sig").splitlines())
    assert [(row["rank"], row["name"], row["forfeits"]) for row in rows] == [
        ("1", "fire", "0"),
        ("2", "'=1+1", "1"),
    ]


def test_a_change_in_an_imported_module_is_refused_but_not_one_in_a_bot_s_own_log(tmp_path):
    (tmp_path / "mine.py").write_text("from brain import aim\nopen('diary', 'a').write('.')\n" + SITTER)
    (tmp_path / "brain").mkdir()
    (tmp_path / "brain/aim.py").write_text("from . import tuning")
    (tmp_path / "brain/tuning.py").write_text("LEAD = 1")
    run = "tournament", "run", write_event(tmp_path, bots=["./mine.py", "fire"], repeats=1), *LEAN
    report = fracas_json(*run, cwd=tmp_path)
    assert (tmp_path / "diary").exists()
    assert fracas_json(*run, cwd=tmp_path) == report
    (tmp_path / "brain/tuning.py").write_text("LEAD = 2")
    assert "changed since: the bot mine" in fracas(*run, cwd=tmp_path, code=2).stderr


async def test_everyone_who_joins_is_entered_and_any_name_can_be_printed(tmp_path):
    port, data = free_port(), ("--data", tmp_path / "data")
    event = write_event(tmp_path, bots=["@*", "fire"], repeats=1)
    run = "tournament", "run", event, *data, *LEAN, "--listen", f"127.0.0.1:{port}"
    assert "--wait-for N" in fracas(*run, code=2).stderr
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with started(FRACAS, *run, "--wait-for", 2, "--json", **pipes) as process:
        assert any("Join with" in line for line in process.stderr)
        guests = [await RawBot.join(("127.0.0.1", port), name) for name in ("ann", "Łucja")]
        await asyncio.gather(*(guest.play(matches=2) for guest in guests))
        report = json.loads(process.communicate(timeout=PATIENCE)[0])
        for guest in guests:
            guest.close()
    played = {row["name"]: (row["played"], row["forfeits"]) for row in report["standings"]}
    assert played == {"ann": (2, 0), "Łucja": (2, 0), "fire": (2, 0)}
    narrow = {"PYTHONIOENCODING": "cp1252"}
    assert r"\u0141ucja" in fracas("tournament", "standings", "cup", *data, env=narrow).stdout


async def test_a_second_process_can_read_but_not_play_and_an_absentee_plays_later(tmp_path):
    port, data = free_port(), ("--data", tmp_path / "data")
    event = write_event(tmp_path, bots=["@ann", "fire"], repeats=1, patience_seconds=0)
    listen = "--listen", f"127.0.0.1:{port}"
    assert "--listen" in fracas("tournament", "run", event, *data, code=2).stderr
    assert fracas_json("tournament", "run", event, *data, *listen)["standings"][1]["no_shows"] == 1
    command = "tournament", "absentee", "cup", "ann", *data, *listen, "--json"
    with started(FRACAS, *command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert any("Join with" in line for line in process.stderr)
        assert "Another Fracas is using" in fracas("tournament", "run", event, *data, code=2).stderr
        assert fracas_json("tournament", "list", *data)[0]["to_replay"] == 1
        ann = await RawBot.join(("127.0.0.1", port), "ann")
        await ann.play()
        report = json.loads(process.communicate(timeout=PATIENCE)[0])
        ann.close()
    assert [(row["played"], row["forfeits"]) for row in report["standings"]] == [(1, 0), (1, 0)]


def test_an_interrupted_comparison_says_how_to_resume_and_then_gives_its_verdict(tmp_path):
    (tmp_path / "old.py").write_text(SITTER)
    command = "compare", "track-fire", "old.py", "--rounds", 1, "--elo1", 100, "--seed", 1, "--deadline-ms", 0
    with started(FRACAS, *command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        wait_for(lambda: saved(tmp_path / "fracas-data"))
        process.send_signal(signal.SIGTERM)
        assert "To resume, run the same command" in process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 130
    before = saved(tmp_path / "fracas-data")
    done = fracas(*command, cwd=tmp_path)
    assert f"Resuming after {len(before)} matches" in done.stderr
    assert "track-fire is better than old.py" in done.stdout
    assert "log-likelihood ratio is 2.96, above 2.94" in done.stdout
    assert "nan" not in done.stdout.lower()


async def test_a_server_s_event_survives_a_kill_and_is_steered_by_its_organiser_alone(tmp_path):
    event = write_event(tmp_path, bots=["fire", "@*"], repeats=2)
    with serving(tmp_path / "data", "--no-lobby") as server:
        ann = await server.join("ann")
        with started(FRACAS, "tournament", "run", event, *server.admin, stderr=subprocess.PIPE) as submitter:
            await ann.play()
            wait_for(lambda: server.http("GET", "/api/events/1").json()["played"])
            assert server.http("GET", "/api/results/1-1").json()["seed"] is None
            for path in (
                "events",
                *(f"events/1/{order}" for order in ("pause", "resume", "cancel", "absentee")),
            ):
                assert server.http("POST", f"/api/{path}", json={}).status_code == 401
            assert server.http("GET", "/api/results/1-1/full").status_code == 401
            server.process.kill()
            assert "goes on" in submitter.communicate(timeout=PATIENCE)[1]
        ann.close()
    with serving(tmp_path / "data", "--no-lobby") as server:
        paused = fracas_json("tournament", "pause", "cup", *server.admin)
        assert (paused["state"], paused["played"], paused["total"]) == ("paused", 1, 2)
        ann = await server.join("ann", token=ann.welcome.get("token"))
        playing = asyncio.create_task(ann.play())
        report = await asyncio.to_thread(fracas_json, "tournament", "run", event, *server.admin)
        await playing
        assert (report["event"], report["matches"], report["seed"]) == (1, 2, None)
        assert not any(row["forfeits"] for row in report["standings"])
        matches = fracas_json("tournament", "export", "cup", "matches", "--server", server.url)
        assert matches[0]["seed"] == matches[1]["seed"] is not None
        for path in (
            "events/1/cross-table",
            "events/1/bracket",
            "events/1/bot?name=ann",
            "events/1/standings.csv",
            "results",
        ):
            assert server.http("GET", f"/api/{path}").status_code == 200, path
        for path in ("events/2", "events/1/bot?name=nobody", "results/1-3", "results?event=" + "9" * 30):
            assert server.http("GET", f"/api/{path}").status_code == 404, path
        assert "/api/events/{event}/standings" in server.http("GET", "/api/openapi.json").json()["paths"]
        ann.close()


@pytest.mark.parametrize("option", [("--cluster", "127.0.0.1:1"), ("--accept-data",), ("--workers", 1)])
def test_an_option_for_a_local_event_is_refused_with_a_server(tmp_path, option):
    event = write_event(tmp_path, bots=["walls", "crazy"])
    done = fracas("tournament", "run", event, "--server", f"127.0.0.1:{free_port()}", *option, code=2)
    assert f"{option[0]} is for an event played here" in done.stderr
