"""A bot that fails to start again, and replays, output and compiled code with no room on the disk."""

import asyncio
import errno
import shutil
import socket
import subprocess
from pathlib import Path

import numba.core.caching
import pytest

from fracas_jit import compile_function
from fracas_protocol.address import keep_alive
from fracas_server.replays.archive import Archive
from fracas_server.session import GRACE_SECONDS
from fracas_server.specs import Workload
from made_up import result_of
from support import FRACAS, environment
from venue import builtins, match_spec, open_venue, script

# Its first process dies in its second match, and its second before it has joined.
UNSTEADY = """
    import os
    from fracas import tanks

    print(file=open("starts", "a"), flush=True)
    start, seen = os.path.getsize("starts"), set()
    if start == 2:
        os._exit(1)

    def tick(view, memory, order):
        order.fire = 3
        seen.add(memory.start.match)
        if start == 1 and "fatal" in seen:
            os._exit(1)

    tanks.bot(tick, seats=8).run()
"""


async def test_one_failed_start_does_not_start_a_process_for_every_waiting_match(tmp_path, warm_cache):
    bots = script(tmp_path, "mine", UNSTEADY), *builtins("sitting-duck")
    async with open_venue(Workload(seats=8)) as venue:
        await venue.host.play(match_spec(*bots, id="fatal"))
        results = await asyncio.gather(*(venue.play(*bots) for _ in range(8)))
        results += await asyncio.gather(*(venue.play(*bots) for _ in range(8)))
    assert [one.players[0].outcome for one in results].count("ok") == 15
    assert (tmp_path / "starts").stat().st_size == 3


class Recording:
    failure = None

    async def play(self, spec):
        result = result_of(spec, [1, 2])
        result.replay_failure = self.failure
        if spec.replay and not self.failure:
            Path(spec.replay).write_text("A replay")
        return result


@pytest.mark.parametrize("megabytes", [0, 1])
async def test_a_match_played_again_never_shows_its_earlier_replay(tmp_path, megabytes):
    await Archive(runner := Recording(), tmp_path, 1, print).play(match_spec("a", "b"))
    runner.failure = "No room."
    await (archive := Archive(runner, tmp_path, megabytes, print)).play(match_spec("a", "b"))
    assert (archive.find("test"), list(tmp_path.rglob("*.fracas"))) == (None, [])


async def test_replays_leave_room_for_results_and_say_so_once(tmp_path, monkeypatch):
    archive, usage = Archive(Recording(), tmp_path, 1, (told := []).append), shutil.disk_usage(tmp_path)
    for name, free in {"a": 10**9, "b": 10**6, "c": 10**6, "d": 10**9}.items():
        monkeypatch.setattr(shutil, "disk_usage", lambda path, free=free: usage._replace(free=free))
        await archive.play(match_spec("a", "b", id=name))
    assert sorted(path.stem for path in tmp_path.rglob("*.fracas")) == ["a", "d"]
    assert len(told) == 1


def test_output_with_no_room_ends_in_one_message():
    with open("/dev/full", "w") as full:
        done = subprocess.run([FRACAS, "games"], stdout=full, stderr=subprocess.PIPE, env=environment())
    assert (done.returncode, done.stderr) == (2, b"Cannot write the output: No space left on device.\n")


def test_compiled_code_that_cannot_be_kept_still_runs(tmp_path, monkeypatch):
    def save(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setenv("FRACAS_CACHE", str(tmp_path))
    monkeypatch.setattr(numba.core.caching.IndexDataCacheFile, "save", save)
    assert compile_function(double, (1,), subject="a test")(21) == 42


def double(number):
    return 2 * number


def test_a_bot_can_find_its_connection_gone_within_its_grace_even_if_a_probe_is_lost():
    with socket.socket() as connection:
        keep_alive(connection)
        waits = [
            connection.getsockopt(socket.IPPROTO_TCP, x) for x in (socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL)
        ]
    assert sum(waits) < GRACE_SECONDS - 1
