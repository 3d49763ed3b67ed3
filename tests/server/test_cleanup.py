"""No process that we start outlives us."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
import uuid

import psutil
import pytest

from support import FRACAS, PATIENCE, fracas, started, until, wait_for
from venue import builtins, script

# Its children and it ignore polite signals. One child leaves its session, and one its parent as well.
STUBBORN = """
    import os, signal, subprocess, time
    from fracas import tanks

    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    subprocess.Popen(["sleep", "999"])
    subprocess.Popen(["sleep", "999"], start_new_session=True)
    subprocess.run(["sh", "-c", "sleep 999 &"], start_new_session=True)

    def tick(view, memory, order):
        order.fire = 3
        if os.environ.get("HANG"):
            open(f"playing-{os.getpid()}", "w")
            time.sleep(999)

    tanks.bot(tick).run()
"""


@pytest.fixture
def descendants(monkeypatch, warm_cache):
    """Lists what was started from this test, whatever became of its parents."""
    mark = uuid.uuid4().hex
    monkeypatch.setenv("TEST_MARK", mark)

    def find():
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                if process.environ().get("TEST_MARK") == mark:
                    found.append(process)
        return found

    yield find
    for process in find():
        with contextlib.suppress(psutil.Error):
            process.kill()


def test_nothing_is_left_after_a_match(tmp_path, descendants):
    script(tmp_path, "stubborn", STUBBORN)
    done = fracas("match", "tanks", "stubborn.py", "walls", "--rounds", 1, "--deadline-ms", 0, cwd=tmp_path)
    assert "forfeited" not in done.stdout
    assert descendants() == []


ON_WORKERS = """
import asyncio, contextlib, pathlib
from fracas_server import entries, running, specs, workers

async def main():
    bots = entries.resolve_entries(["stubborn.py", "walls"], "tanks", pathlib.Path())
    spec = specs.MatchSpec("1", "tanks", bots, 1, 1, timing=specs.Timing(deadline_ms=0))
    async with workers.open_workers(2, specs.Workload(), print) as pool:
        await asyncio.gather(pool.play(spec), pool.play(spec))

with contextlib.suppress(KeyboardInterrupt):
    running.run(main())
exit(130)
"""
COMMANDS = {
    "match": [FRACAS, "match", "tanks", "stubborn.py", "walls", "--deadline-ms", 0],
    "workers": [sys.executable, "-c", ON_WORKERS],
}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda one: one.name)
@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_nothing_is_left_after_a_signal(tmp_path, descendants, command, number):
    script(tmp_path, "stubborn", STUBBORN)
    settings = {"env": {"HANG": 1}, "start_new_session": True, "stderr": subprocess.PIPE}
    with started(*command, cwd=tmp_path, **settings) as process:
        wait_for(lambda: list(tmp_path.glob("playing-*")) or process.poll() is not None)
        assert len(descendants()) >= 7
        os.killpg(process.pid, number)  # As a terminal does.
        assert process.wait(PATIENCE) != 0
        if number == signal.SIGKILL:
            wait_for(lambda: not descendants())
        assert descendants() == []
        assert "Traceback" not in process.stderr.read()


async def test_the_number_of_processes_and_descriptors_stays_flat(tmp_path, descendants, venue):
    bots = script(tmp_path, "stubborn", STUBBORN), *builtins("sitting-duck")
    us = psutil.Process()
    await venue.play(*bots)
    descriptors = us.num_fds()
    for result in await asyncio.gather(*(venue.play(*bots) for _ in range(10))):
        assert [player.outcome for player in result.players] == ["ok", "ok"]
    await until(lambda: len(descendants()) == 1)  # The one that does the sweeping.
    await until(lambda: us.num_fds() <= descriptors)
    assert not [child for child in us.children() if child.status() == psutil.STATUS_ZOMBIE]
