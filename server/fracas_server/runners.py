"""Chooses how to play a given amount of work: in this process, in workers or on a cluster."""

import asyncio
import contextlib
import importlib.util
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from fracas_protocol.cores import usable_cores
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import MAX_SEATS
from fracas_server.specs import MatchResult, MatchSpec, Runner, Workload
from fracas_server.workers import open_workers

# Below these numbers of rounds, starting up would cost more than it saves.
ROUNDS_WORTH_COMPILING = 600
ROUNDS_WORTH_A_WORKER = 25_000
PLAIN_ROUNDS_WORTH_A_WORKER = 50
MOST_WORKERS = 8  # By default. Each has a process of its own for every bot.
PLAIN_SEATS = 32


def require_cluster() -> None:
    """Imports Dask, which takes long enough to hold up a server's ticks if it were left until later."""
    if not importlib.util.find_spec("distributed"):
        raise FracasError("--cluster needs Dask. In Fracas's folder, run: pip install '.[cluster]'")
    importlib.import_module("fracas_server.cluster.runner")


def _open_cluster(address: str, workload: Workload) -> AbstractAsyncContextManager[Runner]:
    require_cluster()
    from fracas_server.cluster.runner import open_cluster

    return open_cluster(address, workload)


def open_background(
    workers: int | None, cluster: str | None, on_compile: Callable[[str], None]
) -> AbstractAsyncContextManager[Runner]:
    """For a server's matches that need no guest. They leave its process, and a core, to the guests."""
    workload = Workload(MAX_SEATS // 4, True, 1)
    if cluster:
        return _open_cluster(cluster, workload)
    return open_workers(workers or min(max(usable_cores() - 1, 1), MOST_WORKERS), workload, on_compile)


def open_runner(
    matches: int,
    rounds: int,
    all_builtin: bool,
    workers: int | None,
    on_compile: Callable[[str], None],
    cluster: str | None = None,
) -> AbstractAsyncContextManager[Runner]:
    """For `matches` of `rounds` each. One worker means this process."""
    compiled = matches * rounds >= ROUNDS_WORTH_COMPILING and matches > 1
    worth = ROUNDS_WORTH_A_WORKER if compiled and all_builtin else PLAIN_ROUNDS_WORTH_A_WORKER
    workers = workers or min(usable_cores(), MOST_WORKERS, matches, 1 + matches * rounds // worth)
    seats = min(matches, MAX_SEATS // 4 if compiled else PLAIN_SEATS)
    if cluster:
        return _open_cluster(cluster, Workload(seats, compiled, 1))
    workload = Workload(seats, compiled, max(usable_cores() // workers, 1))
    if workers > 1:
        return open_workers(workers, workload, on_compile)
    from fracas_server.host import open_host  # Imports numba, which a pool's own process does without.

    return open_host(workload, on_compile)


class OnDemand:
    """A runner that is opened when there is work, and closed after a while without any."""

    REST_SECONDS = 20.0

    def __init__(self, open: Callable[[], AbstractAsyncContextManager[Runner]]) -> None:
        self._open = open
        self._runner: asyncio.Future[Runner] = asyncio.get_running_loop().create_future()
        self._playing = 0
        self._busy, self._idle = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        while True:
            await self._busy.wait()
            async with self._open() as runner:
                self._runner.set_result(runner)
                while self._playing:
                    await self._idle.wait()
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(self._busy.wait(), self.REST_SECONDS)
                self._runner = asyncio.get_running_loop().create_future()

    async def play(self, spec: MatchSpec) -> MatchResult:
        self._count(+1)
        try:
            return await (await asyncio.shield(self._runner)).play(spec)
        finally:
            self._count(-1)

    def _count(self, change: int) -> None:
        self._playing += change
        now, no_longer = (self._busy, self._idle) if self._playing else (self._idle, self._busy)
        now.set()
        no_longer.clear()


class Split:
    """Plays a match `here` if it has remote bots, or is paced to be watched. Any other goes `elsewhere`."""

    def __init__(self, here: Runner, elsewhere: Runner) -> None:
        self._here, self._elsewhere = here, elsewhere

    async def play(self, spec: MatchSpec) -> MatchResult:
        stays = spec.timing.pace or any(entry.remote for entry in spec.entries)
        return await (self._here if stays else self._elsewhere).play(spec)
