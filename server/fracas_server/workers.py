"""Spreads matches over worker processes, each a host of its own with its own bots."""

import asyncio
import contextlib
import functools
import itertools
import sys
import threading
from collections.abc import AsyncIterator, Callable
from subprocess import PIPE
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from fracas_protocol.errors import FracasError
from fracas_server.running import run
from fracas_server.specs import MatchResult, MatchSpec, Workload

if TYPE_CHECKING:
    from fracas_server.host import Host

MOST_ATTEMPTS = 3
_LONGEST_LINE = 2**24


class _Play(Struct, tag=True):
    job: int
    spec: MatchSpec


class _Abandon(Struct, tag=True):
    job: int


class _Played(Struct, tag=True):
    job: int
    result: MatchResult


class _Failed(Struct, tag=True):
    job: int
    message: str


class _Compiling(Struct, tag=True):
    subject: str


class _WorkerDied(Exception):
    pass


class _Worker:
    """It exits when its input closes, so it cannot outlive us."""

    def __init__(self, workload: Workload, on_compile: Callable[[str], None]) -> None:
        self.jobs: dict[int, asyncio.Future[MatchResult]] = {}
        self.has_finished_any = False
        self._orders: asyncio.Queue[bytes | None] = asyncio.Queue()
        self.task = asyncio.create_task(self._run(workload, on_compile))

    def send(self, message: _Play | _Abandon | None) -> None:
        self._orders.put_nowait(None if message is None else msgspec.json.encode(message) + b"\n")

    async def _run(self, workload: Workload, on_compile: Callable[[str], None]) -> None:
        command = (sys.executable, "-P", "-m", __name__, msgspec.json.encode(workload).decode())
        try:
            process = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_LINE, start_new_session=True
            )
            assert process.stdin and process.stdout  # noqa: PT018
            feeding = asyncio.create_task(self._feed(process.stdin))
            decode = msgspec.json.Decoder(_Played | _Failed | _Compiling).decode
            while (line := await process.stdout.readline()).endswith(b"\n"):
                message = decode(line)
                if isinstance(message, _Compiling):
                    on_compile(message.subject)
                elif (job := self.jobs.get(message.job)) and not job.done():
                    self.has_finished_any = True
                    if isinstance(message, _Failed):
                        job.set_exception(FracasError(message.message))
                    else:
                        job.set_result(message.result)
            feeding.cancel()
            process.stdin.close()
            await process.wait()
        finally:
            for job in self.jobs.values():
                if not job.done():
                    job.set_exception(_WorkerDied())

    async def _feed(self, pipe: asyncio.StreamWriter) -> None:
        while (line := await self._orders.get()) and not pipe.is_closing():
            pipe.write(line)
        pipe.close()


class WorkerPool:
    """A worker that dies is replaced, and its matches are played again."""

    def __init__(self, count: int, workload: Workload, on_compile: Callable[[str], None]) -> None:
        self._new_worker = functools.partial(_Worker, workload, on_compile)
        self._workers = [self._new_worker() for _ in range(count)]
        self._numbers = itertools.count()
        self._last_dealt: tuple[int, _Worker] | None = None  # With that match's seed.

    def _worker_for(self, spec: MatchSpec) -> _Worker:
        """The same bots play a seed from each seat. If one worker gets all those, it starts them once."""
        self._workers = [self._new_worker() if one.task.done() else one for one in self._workers]
        worker = min(self._workers, key=lambda one: len(one.jobs))
        seed, last = self._last_dealt or (spec.seed, worker)
        excess = len(last.jobs) - len(worker.jobs)
        if seed == spec.seed and last in self._workers and excess <= min(len(worker.jobs), 1):
            worker = last
        self._last_dealt = spec.seed, worker
        return worker

    async def play(self, spec: MatchSpec) -> MatchResult:
        attempts = 0
        while attempts < MOST_ATTEMPTS:
            worker, job = self._worker_for(spec), next(self._numbers)
            worker.jobs[job] = asyncio.get_running_loop().create_future()
            worker.send(_Play(job, spec))
            try:
                return await worker.jobs[job]
            except _WorkerDied:
                # A match may be queued through several deaths. Only those that stop all progress count.
                attempts = 0 if worker.has_finished_any else attempts + 1
            except asyncio.CancelledError:
                worker.send(_Abandon(job))
                raise
            finally:
                del worker.jobs[job]
        raise FracasError(f"{MOST_ATTEMPTS} workers in a row died while playing match {spec.id}.")

    async def close(self) -> None:
        for worker in self._workers:
            worker.send(None)
        await asyncio.wait([worker.task for worker in self._workers])


@contextlib.asynccontextmanager
async def open_workers(
    count: int, workload: Workload, on_compile: Callable[[str], None]
) -> AsyncIterator[WorkerPool]:
    pool = WorkerPool(count, workload, on_compile)
    try:
        yield pool
    finally:
        await pool.close()


def _report(message: _Played | _Failed | _Compiling) -> None:
    # If the pipe is broken, our input is about to close too.
    with contextlib.suppress(BrokenPipeError), open(1, "wb", closefd=False) as pipe:
        pipe.write(msgspec.json.encode(message) + b"\n")


async def _serve(host: "Host") -> None:
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes] = asyncio.Queue()

    def read() -> None:  # Not every system lets an event loop read standard input.
        with open(0, "rb", closefd=False) as pipe:
            for line in itertools.chain(pipe, [b""]):
                loop.call_soon_threadsafe(lines.put_nowait, line)

    async def play(order: _Play) -> None:
        try:
            _report(_Played(order.job, await host.play(order.spec)))
        except FracasError as error:
            _report(_Failed(order.job, str(error)))

    threading.Thread(target=read, daemon=True).start()
    playing: dict[int, asyncio.Task[None]] = {}
    decode = msgspec.json.Decoder(_Play | _Abandon).decode
    async with asyncio.TaskGroup() as group:
        while (line := await lines.get()).endswith(b"\n"):
            order = decode(line)
            if isinstance(order, _Play):
                playing[order.job] = group.create_task(play(order))
                playing[order.job].add_done_callback(functools.partial(playing.pop, order.job))
            elif order.job in playing:
                playing[order.job].cancel()
        for task in playing.values():
            task.cancel()


async def _work(workload: Workload) -> None:
    from fracas_server.host import open_host  # Imports numba, which the pool's own process does without.

    async with open_host(workload, lambda subject: _report(_Compiling(subject))) as host:
        await _serve(host)


if __name__ == "__main__":
    sys.stdout = sys.stderr  # What a game prints must not be taken for a report.
    with contextlib.suppress(KeyboardInterrupt):
        run(_work(msgspec.json.decode(sys.argv[1], type=Workload)))
