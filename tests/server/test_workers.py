"""Matches spread over worker processes."""

import asyncio

import psutil
import pytest

from fracas_protocol.errors import FracasError
from fracas_server.specs import Entry, Workload
from fracas_server.workers import open_workers
from support import PATIENCE, until
from venue import DUCK, builtins, essence, match_spec, script

pytestmark = pytest.mark.usefixtures("warm_cache")


def workers(count):
    return open_workers(count, Workload(seats=4), lambda subject: None)


async def test_one_worker_or_two_give_the_same_results(venue):
    specs = [match_spec(*builtins("walls", "crazy"), id=str(seed), seed=seed) for seed in range(4)]
    here = await asyncio.gather(*map(venue.host.play, specs))
    async with workers(2) as pool:
        spread = await asyncio.gather(*map(pool.play, specs))
    assert list(map(essence, spread)) == list(map(essence, here))
    assert [result.id for result in spread] == ["0", "1", "2", "3"]


async def test_the_matches_of_one_seed_share_a_worker_but_leave_none_idle(tmp_path):
    names_its_worker = "import os; print(os.getppid(), file=open('workers', 'a'), flush=True)"
    specs = []
    for seed in range(3):
        (folder := tmp_path / str(seed)).mkdir()
        mine = script(folder, "mine", names_its_worker, DUCK)
        specs += [match_spec(mine, *builtins("walls"), id=f"{seed}-{turn}", seed=seed) for turn in range(2)]
    async with workers(2) as pool:
        await asyncio.gather(*map(pool.play, specs))
    first, second, third = (set((tmp_path / f"{seed}/workers").read_text().split()) for seed in range(3))
    assert len(first) == 2
    assert len(second) == len(third) == 1
    assert second != third


async def test_a_killed_worker_costs_only_a_retry(tmp_path):
    waits_once = """
        import os, time
        if not os.path.exists("pids"):
            print(os.getpid(), os.getppid(), file=open("new", "w"), flush=True)
            os.rename("new", "pids")
            time.sleep(999)
    """
    spec = match_spec(script(tmp_path, "mine", waits_once, DUCK), *builtins("walls"))
    async with workers(1) as pool:
        playing = asyncio.create_task(pool.play(spec))
        await until((tmp_path / "pids").exists)
        bot, worker = (psutil.Process(int(pid)) for pid in (tmp_path / "pids").read_text().split())
        assert worker.ppid() == psutil.Process().pid
        worker.kill()
        retried = await asyncio.wait_for(playing, PATIENCE)
        assert essence(retried) == essence(await pool.play(spec))
    assert [player.outcome for player in retried.players] == ["ok", "ok"]
    await until(lambda: not bot.is_running() or bot.status() == psutil.STATUS_ZOMBIE)


async def test_workers_that_cannot_start_end_in_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.executable", "/bin/false")
    async with workers(1) as pool:
        with pytest.raises(FracasError, match="3 workers in a row died"):
            await pool.play(match_spec(Entry("a"), Entry("b")))


async def test_a_mistake_or_a_cancelled_match_does_not_harm_the_worker():
    async with workers(1) as pool:
        waiting = asyncio.create_task(pool.play(match_spec("absent", "away")))
        with pytest.raises(FracasError, match="Did you mean 'width'"):
            await pool.play(match_spec("a", "b", rules={"widht": 500}))
        waiting.cancel()
        result = await pool.play(match_spec("absent", "away", patience=0))
    assert [player.outcome for player in result.players] == ["no_show", "no_show"]
