"""A real Dask scheduler and two workers, on loopback."""

import asyncio
import contextlib
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest
from distributed import Client, Scheduler
from msgspec import structs

from fracas_protocol.errors import FracasError
from fracas_server.cluster import runner
from fracas_server.entries import resolve_entries
from fracas_server.replays.archive import notes_path
from fracas_server.replays.notes import read_notes
from fracas_server.runners import open_runner
from serving import serving
from support import PATIENCE, fracas_json, free_port, started, until
from venue import DUCK, builtins, essence, match_spec, script

DASK = Path(sys.executable).with_name("dask")
SEATED = "from fracas import tanks\ntanks.bot(tick, seats=8).run()"


class Dask(NamedTuple):
    address: str
    workers: dict[int, psutil.Process]  # By id.
    folder: Path

    def children(self):
        return [child for worker in self.workers.values() for child in worker.children(recursive=True)]


@contextlib.contextmanager
def cluster_of(count, folder):
    port, local = free_port(), ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    address, workers = f"127.0.0.1:{port}", {}
    with contextlib.ExitStack() as stack:
        stack.enter_context(started(DASK, "scheduler", "--port", port, *local, cwd=folder))
        for _ in range(count):
            worker = (DASK, "worker", address, "--nthreads=1", "--no-nanny", "--local-directory", folder)
            pid = stack.enter_context(started(*worker, *local, cwd=folder)).pid
            workers[pid] = psutil.Process(pid)
        with Client(address, timeout=PATIENCE, set_as_default=False) as client:
            client.wait_for_workers(count, PATIENCE)
        yield Dask(address, workers, folder)


@pytest.fixture(scope="module")
def dask(tmp_path_factory, warm_cache):
    with cluster_of(2, tmp_path_factory.mktemp("dask")) as running:
        yield running


def opened(address=None):
    return open_runner(8, 1, False, 1, print, address)


async def play_all(address, specs):
    async with opened(address) as playing, asyncio.timeout(PATIENCE):
        return await asyncio.gather(*map(playing.play, specs))


def alive(processes):
    found = []
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            found += [process] * (process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return found


async def test_shipped_bots_give_the_results_and_replays_of_a_local_run(dask, tmp_path):
    (tmp_path / "power.py").write_text("POWER = 2")
    tick = """
        import power
        def tick(view, memory, order):
            order.fire, order.gun_turn = power.POWER, 7
    """
    folder = tmp_path / "built"
    folder.mkdir()
    (folder / "source.txt").write_text("import os\n" + DUCK.replace("None", "print(os.getcwd())"))
    (folder / "bot.toml").write_text('run = "python bot.py"\nbuild = "cp source.txt bot.py"')
    bots = [script(tmp_path, "mine", tick, SEATED), *builtins("walls")]
    specs = [match_spec(*bots, id=f"m{seed}", seed=seed) for seed in range(6)]
    specs.append(match_spec(bots[1], *resolve_entries(["built"], "tanks", tmp_path)))
    replay = tmp_path / "last.fracas"
    there = await play_all(dask.address, [*specs[:-1], structs.replace(specs[-1], replay=str(replay))])
    assert not alive(dask.children())
    assert not list(dask.folder.rglob("fracas-*"))

    shutil.copy(folder / "source.txt", folder / "bot.py")
    assert list(map(essence, there)) == list(map(essence, await play_all(None, specs)))
    assert {player.outcome for result in there for player in result.players} == {"ok"}
    assert fracas_json("replay", "verify", replay)["ticks"] == there[-1].ticks
    assert str(dask.folder) in "".join(note.text for some in read_notes(notes_path(replay)) for note in some)


async def test_bots_stay_from_chunk_to_chunk_and_an_abandoned_match_stops(dask, tmp_path):
    tick = f"""
        import os, time
        open({str(tmp_path / "starts")!r}, "a").write(".")
        def tick(view, memory, order):
            order.fire = 3
            if os.path.exists({str(tmp_path / "hang")!r}):
                open({str(tmp_path / "hung")!r}, "w")
                time.sleep(1000)
    """
    spec = match_spec(script(tmp_path, "mine", tick, SEATED), *builtins("sitting-duck"))
    async with opened(dask.address) as playing, asyncio.timeout(PATIENCE):
        for _ in range(3):
            await playing.play(spec)
        assert (tmp_path / "starts").read_text() == "."
        (tmp_path / "hang").touch()
        stuck = asyncio.create_task(playing.play(spec))
        await until((tmp_path / "hung").exists)
        stuck.cancel()
        other = match_spec(*builtins("fire", "sitting-duck"))
        await asyncio.gather(playing.play(other), playing.play(other))  # Needs both workers' one thread.


async def test_one_bot_that_a_worker_cannot_run_fails_only_its_own_matches(dask, tmp_path):
    (tmp_path / "bot.toml").write_text('run = "no-such-program"')
    odd = match_spec(*resolve_entries([".", "walls"], "tanks", tmp_path))
    async with opened(dask.address) as playing, asyncio.timeout(PATIENCE):
        specs = [odd, *[match_spec(*builtins("fire", "walls"))] * 3]
        failure, *others = await asyncio.gather(*map(playing.play, specs), return_exceptions=True)
    assert "needs no-such-program" in str(failure)
    assert all(result.ticks for result in others)


@pytest.mark.skipif(not shutil.which("bwrap"), reason="Needs bubblewrap.")
async def test_submitted_code_stays_in_its_sandbox(dask, tmp_path):
    (tmp_path / "entries").mkdir()
    (tmp_path / "entries/nosy.py").write_text(
        f"import os\nassert not os.path.exists({str(tmp_path)!r})\n{DUCK}"
    )
    entries = resolve_entries(["entries/*", "fire"], "tanks", tmp_path)
    (result,) = await play_all(dask.address, [match_spec(*entries)])
    assert [player.outcome for player in result.players] == ["ok", "ok"]


async def test_another_version_is_refused(dask, monkeypatch):
    monkeypatch.setattr(runner, "edition", lambda: "another")
    with pytest.raises(FracasError, match="another version of Fracas"):
        await play_all(dask.address, [match_spec(*builtins("fire", "walls"))])


def test_the_command_line_and_a_server_agree_with_a_local_run(dask, tmp_path):
    event = tmp_path / "cup.toml"
    event.write_text(
        'name = "Cup"\ngame = "tanks"\nbots = ["walls", "crazy", "fire"]\nrounds = 1\nrepeats = 2\nseed = 7'
    )
    here = fracas_json("tournament", "run", event, "--data", tmp_path / "here")
    there = fracas_json("tournament", "run", event, "--data", tmp_path / "there", "--cluster", dask.address)
    assert there["standings"] == here["standings"]
    assert len(list(tmp_path.glob("there/replays/*/*.fracas"))) == 6
    with serving(tmp_path / "served", "--cluster", dask.address) as served:
        assert fracas_json("tournament", "run", event, *served.admin)["matches"] == 6
        assert alive(dask.children())


async def test_a_killed_worker_costs_only_a_retry(dask, tmp_path):
    """Last of those that use this cluster, as it leaves one worker fewer."""
    tick = f"""
        import os, subprocess, time
        subprocess.Popen(["sleep", "1000"])
        def tick(view, memory, order):
            order.fire, order.gun_turn = 3, 7
            while view.turn == 20 and not os.path.exists({str(tmp_path / "go")!r}):
                open({str(tmp_path)!r} + f"/waiting-{{os.getpid()}}", "w")
                time.sleep(0.05)
    """
    bots = [script(tmp_path, "mine", tick, SEATED), *builtins("walls")]
    specs = [match_spec(*bots, id=f"m{seed}", seed=seed) for seed in range(8)]
    playing = asyncio.create_task(play_all(dask.address, specs))
    await until(lambda: playing.done() or len(list(tmp_path.glob("waiting-*"))) == 2)
    _, victim = dask.workers.popitem()
    orphans = victim.children(recursive=True)
    assert "sleep" in [process.name() for process in orphans]
    victim.kill()
    await until(lambda: not alive(orphans))
    (tmp_path / "go").touch()
    assert list(map(essence, await playing)) == list(map(essence, await play_all(None, specs)))


async def test_an_absent_scheduler_or_workers_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "WORKERLESS_SECONDS", 0)
    spec = match_spec(*builtins("fire", "walls"))
    async with Scheduler(host="127.0.0.1", port=0, dashboard_address=None) as scheduler:
        with pytest.raises(FracasError, match="has no workers"):
            await play_all(scheduler.address, [spec])
        address = scheduler.address
    monkeypatch.setattr(runner, "CONNECT_SECONDS", 0.2)
    async with opened(address) as playing:
        for _ in range(2):  # It tries again.
            with pytest.raises(FracasError, match="Its scheduler must be running"):
                await playing.play(spec)


def test_without_dask_it_says_what_to_install(tmp_path):
    code = "import sys; sys.modules['distributed'] = None; from fracas_cli.main import main; main()"
    arguments = ("serve", "--port=0", "--http-port=0", "--data", tmp_path, "--cluster", "127.0.0.1:1")
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert (done.returncode, "pip install '.[cluster]'" in done.stderr) == (2, True)
