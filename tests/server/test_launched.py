"""Bots that the server starts, and the ways in which they fail."""

import asyncio
import json

import pytest
from msgspec import structs

from fracas_server.specs import Entry, Workload
from support import RawBot, until
from venue import DUCK, builtins, essence, open_venue, script

# Notes its process at each start. `mischief()` is called early in the second round.
TEMPLATE = """
    import os, sys, time
    from fracas import tanks

    print(os.getpid(), file=open("starts", "a"), flush=True)

    def tick(view, memory, order):
        order.fire = 3
        if memory.round == 1 and view.turn == 2:
            {mischief}

    tanks.bot(tick, seats={seats}).run()
"""


def bot(folder, mischief="pass", seats=1):
    return script(folder, "mine", TEMPLATE.format(mischief=mischief, seats=seats))


def starts(folder):
    return (folder / "starts").read_text().split()


@pytest.fixture
def duck():
    return builtins("sitting-duck")[0]


@pytest.mark.parametrize(
    ("mischief", "outcome", "reason", "last_line"),
    [
        ("1 / 0", "crashed", "exited with code 1", "ZeroDivisionError: division by zero"),
        ("print('bye'); sys.exit()", "disconnected", "exited with code 0", "bye"),
        ("print('oops'); os.kill(os.getpid(), 9)", "crashed", "signal", "oops"),
        ("print('half', end=''); os.fork() and os._exit(3); time.sleep(99)", "crashed", "code 3", "half"),
        ("print('hmm'); time.sleep(999)", "timed_out", "answered no tick", "hmm"),
    ],
)
async def test_a_failure_in_round_two_is_named_and_all_ten_are_played(
    venue, tmp_path, duck, mischief, outcome, reason, last_line
):
    timing = {"deadline_ms": 100, "silence_seconds": 1} if outcome == "timed_out" else {}
    mine, rival = (await venue.play(bot(tmp_path, mischief), duck, rounds=10, **timing)).players
    assert (mine.outcome, mine.log[-1], mine.rank) == (outcome, last_line, 2)
    assert reason in mine.reason
    assert (rival.outcome, rival.log) == ("ok", [])
    assert rival.wins >= 9


@pytest.mark.parametrize(
    ("source", "outcome", "reason", "log"),
    [
        ("print('no brain'); exit(3)", "crashed", "exited with code 3 before it joined.", ["no brain"]),
        ("pass", "no_show", "exited with code 0 before it joined. Does it call its client's `run`?", []),
    ],
)
async def test_an_exit_before_the_hello(venue, tmp_path, duck, source, outcome, reason, log):
    mine, rival = (await venue.play(script(tmp_path, "mine", source), duck)).players
    assert (mine.outcome, mine.log, rival.wins) == (outcome, log, 1)
    assert mine.reason.startswith(f"It {reason}")


async def test_a_match_of_bots_that_never_come_still_ends(venue, tmp_path):
    idle = structs.replace(script(tmp_path, "idle", "import time; time.sleep(999)"), start_seconds=0.3)
    missing = Entry("missing", ("no-such-program",), str(tmp_path))
    first, second = (await venue.play(idle, missing, rounds=3)).players
    assert (first.outcome, first.reason) == ("no_show", "It did not join within 0.3 s.")
    assert second.outcome == "crashed"
    assert "no-such-program" in second.reason


async def test_a_launched_bots_token_takes_its_own_seat_and_no_other(venue, tmp_path):
    telling = """
        import json, os, time
        with open("t", "w") as file:
            json.dump([os.environ["FRACAS_SERVER"], os.environ["FRACAS_TOKEN"]], file)
        os.rename("t", os.environ["FRACAS_NAME"])
        time.sleep(999)
    """
    secrets = {}
    for name in ("first", "second"):
        (tmp_path / name).mkdir()
        secrets[name] = tmp_path / name / name
    venue.play(*(script(tmp_path / name, name, telling) for name in secrets))
    await until(lambda: all(path.exists() for path in secrets.values()))
    (server, token), (_, other_token) = (json.loads(path.read_text()) for path in secrets.values())
    address = server.rsplit(":", 1)

    for guess in ({}, {"token": "guess"}):
        stranger = await RawBot.connect(address)
        stranger.hello("second", **guess)
        await stranger.expect("error", code="bad_token")
        stranger.close()
    cheats = [await RawBot.join(address, "second", token=token) for _ in range(2)]
    assert [cheat.welcome["name"] for cheat in cheats] == ["first", "first"]
    await venue.join("second", token=token)
    assert not venue.matches()
    honest = await RawBot.join(address, "second", token=other_token)
    assert [(await one.expect("start"))["you"] for one in (cheats[0], honest)] == [0, 1]
    venue.bots += [*cheats, honest]


@pytest.mark.parametrize(("seats", "processes"), [(1, 4), (2, 1)])
async def test_a_script_is_started_afresh_for_each_match_unless_it_holds_several(
    venue, tmp_path, duck, seats, processes
):
    mine = bot(tmp_path, seats=seats)
    results = await asyncio.gather(*(venue.play(mine, duck) for _ in range(4)))
    assert {player.outcome for result in results for player in result.players} == {"ok"}
    assert len(set(starts(tmp_path))) == processes


@pytest.mark.parametrize("failure", ["os._exit(1)", "time.sleep(999)"])
async def test_a_process_that_failed_once_costs_only_the_matches_that_it_held(venue, tmp_path, failure):
    mine = bot(tmp_path, f"os.path.exists('failed') or (open('failed', 'w'), {failure})", seats=2)
    bob = await venue.join("bob", seats=2)
    venue.spawn(bob.play(matches=4))
    timing = {"deadline_ms": 50, "silence_seconds": 0.6}
    # The long match keeps a seat of the failed process taken while the others come and go.
    long = venue.play(mine, "bob", rounds=1_000_000, **timing)
    results = await asyncio.gather(*(venue.play(mine, "bob", rounds=2, **timing) for _ in range(3)))
    long.cancel()
    assert [result.players[0].outcome == "ok" for result in results] == [False, True, True]


async def test_a_seed_gives_one_result_however_the_bots_are_run_and_whoever_joins_first(warm_cache, tmp_path):
    walls, crazy = builtins("walls", "crazy")

    def delayed(entry):
        return structs.replace(entry, command=("sh", "-c", 'sleep 0.3; exec "$@"', "sh", *entry.command))

    ways = [
        (Workload(), [delayed(walls), crazy]),
        (Workload(seats=3), [walls, delayed(crazy)]),
        (Workload(seats=2, compiled=True), [walls, crazy]),
    ]
    outcomes = []
    for workload, entries in ways:
        async with open_venue(workload) as venue:
            playing = [venue.play(*entries, seed=seed, rounds=2) for seed in (5, 6, 5)]
            outcomes.append(list(map(essence, await asyncio.gather(*playing))))
    assert outcomes[0] == outcomes[1] == outcomes[2]
    assert outcomes[0][0] == outcomes[0][2] != outcomes[0][1]


async def test_an_abandoned_match_frees_its_seats_and_its_processes(venue, tmp_path):
    bob = await venue.join("bob")
    result = venue.play(script(tmp_path, "duck", DUCK), "bob")
    await bob.skip_to("tick")
    result.cancel()
    await bob.expect("error", code="abandoned")
    await bob.expect("end")
    assert not venue.matches()
    assert not venue.host.arena.launched
