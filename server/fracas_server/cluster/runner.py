"""Hands matches to a Dask scheduler in chunks, one for each thread of each worker."""

import asyncio
import contextlib
import itertools
import logging
import secrets
import time
from collections import Counter, deque
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import dask
from distributed import Client, Future, KilledWorker
from msgspec import structs

from fracas_protocol.errors import FracasError
from fracas_server.cluster.parcels import pack
from fracas_server.cluster.station import Chunk, Played, Report, close_station, edition, play_chunk
from fracas_server.replays.archive import notes_path
from fracas_server.specs import Entry, MatchResult, MatchSpec, Workload
from fracas_server.store.files import write_whole

CONNECT_SECONDS = 10.0
WORKERLESS_SECONDS = 30.0
MOST_PARCEL_MEGABYTES = 2000  # All together, since the scheduler holds them.
# A host is fastest with hundreds of matches at once, but a chunk's results come only at its end.
CHUNK_SECONDS, CHUNK_BYTES = 20.0, 64 * 2**20
FIRST_CHUNK, SMALLEST_CHUNK, LARGEST_CHUNK = 128, 4, 1024
_GATHER_SECONDS, _LOOK_SECONDS = 0.05, 1.0


class _Job(NamedTuple):
    spec: MatchSpec
    result: "asyncio.Future[MatchResult]"


class Cluster:
    """A scheduler that is away fails the matches at hand, and is tried again for the next ones."""

    def __init__(self, address: str, workload: Workload) -> None:
        self._address, self._workload = address, workload
        self._waiting: deque[_Job] = deque()
        self._unanswered: set[asyncio.Future[MatchResult]] = set()
        self._stirred = asyncio.Event()

    async def play(self, spec: MatchSpec) -> MatchResult:
        job = _Job(spec, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        self._unanswered.add(job.result)
        self._stirred.set()
        try:
            return await job.result
        finally:
            self._unanswered.discard(job.result)

    async def run(self) -> None:
        while True:
            while not self._unanswered:
                self._stirred.clear()
                await self._stirred.wait()
            try:
                async with _connected(self._address, self._workload) as link:
                    await self._feed(link)
            except* Exception as errors:  # Dask has no base class for what can go wrong in it.
                failure, lost, self._unanswered = self._explain(errors), self._unanswered, set()
                self._waiting.clear()
                for result in lost:
                    _settle(result, failure)

    def _explain(self, error: BaseException) -> FracasError:
        if isinstance(error, BaseExceptionGroup):
            return self._explain(error.exceptions[0])
        if isinstance(error, FracasError):
            return error
        if isinstance(error, KilledWorker):
            return FracasError(f"Worker after worker of {self._address} died on the same matches.")
        return FracasError(
            f"Cannot use the cluster at {self._address}: {str(error).strip() or repr(error)}\n"
            "Its scheduler must be running, and it and every worker need this same version of Fracas."
        )

    async def _feed(self, link: "_Link") -> None:
        busy: Counter[str] = Counter()
        workers_seen = time.monotonic()

        async def send(jobs: list[_Job], worker: str) -> None:
            self._waiting.extendleft(reversed(await link.play(jobs, worker)))
            busy[worker] -= 1
            self._stirred.set()

        async with asyncio.TaskGroup() as chunks:
            while True:
                await asyncio.sleep(_GATHER_SECONDS)
                self._stirred.clear()
                threads = Counter(await link.client.nthreads())
                if threads:
                    workers_seen = time.monotonic()
                elif time.monotonic() - workers_seen > WORKERLESS_SECONDS:
                    raise FracasError(
                        f"{self._address} has no workers. Start one: dask worker {self._address}"
                    )
                free = list((threads - busy).elements())
                while free and (
                    jobs := self._take(min(link.chunk_size, -(-len(self._waiting) // len(free))))
                ):
                    busy[free[-1]] += 1
                    chunks.create_task(send(jobs, free.pop()))
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_SECONDS if self._unanswered else None):
                        await self._stirred.wait()

    def _take(self, most: int) -> list[_Job]:
        jobs: list[_Job] = []
        while self._waiting and len(jobs) < most:
            if not (job := self._waiting.popleft()).result.done():
                jobs.append(job)
        return jobs


class _Link:
    """One connection to the scheduler, and the bots that were sent over it."""

    def __init__(self, client: Any, workload: Workload) -> None:
        self.client, self._workload = client, workload
        self.name = secrets.token_hex(8)
        self.chunk_size = FIRST_CHUNK
        self._numbers = itertools.count()
        self._parcels: dict[Entry, Future[bytes] | FracasError] = {}
        self._parcel_bytes = 0
        self._packing = asyncio.Lock()

    async def play(self, jobs: list[_Job], worker: str) -> list[_Job]:
        """Gives back those still to play. If that worker dies, the scheduler tries another."""
        parcels: dict[Entry, Future[bytes]] = {}
        for job in jobs:
            try:
                parcels |= {entry: await self._parcel(entry) for entry in job.spec.entries}
            except FracasError as error:
                _settle(job.result, error)
        if not (jobs := [job for job in jobs if not job.result.done()]):
            return []
        chunk = Chunk(self._key("matches"), self.name, edition(), self._workload, [job.spec for job in jobs])
        # Dask looks through lists and tuples for futures, which is slow and would undo ours.
        task = partial(play_chunk, chunk, list(parcels))
        future = self.client.submit(
            task, *parcels.values(), key=chunk.key, workers=[worker], allow_other_workers=True
        )
        reporting = asyncio.ensure_future(future)
        abandoned = asyncio.create_task(asyncio.wait([job.result for job in jobs]))
        try:
            await asyncio.wait([reporting, abandoned], return_when=asyncio.FIRST_COMPLETED)
            report: Report | None = reporting.result() if reporting.done() else None
        finally:
            reporting.cancel()
            abandoned.cancel()
            future.release()
        if report is None:
            return jobs
        self._resize(report)
        for job, played in zip(jobs, report.matches, strict=True):
            if isinstance(played, Played) and job.spec.replay and not job.result.done():
                played = await asyncio.to_thread(_keep, played, Path(job.spec.replay))
            _settle(job.result, played.result if isinstance(played, Played) else played)
        return []

    def _key(self, kind: str) -> str:
        return f"{kind}-{self.name}{next(self._numbers):016x}"

    async def _parcel(self, entry: Entry) -> Future[bytes]:
        async with self._packing:
            if entry not in self._parcels:
                try:
                    self._parcels[entry] = self._send(await asyncio.to_thread(pack, entry))
                except FracasError as error:
                    self._parcels[entry] = error
        if isinstance(parcel := self._parcels[entry], FracasError):
            raise parcel
        return parcel

    def _send(self, parcel: bytes) -> Future[bytes]:
        """As a task's result, which unlike scattered data outlives the workers that hold it."""
        self._parcel_bytes += len(parcel)
        if self._parcel_bytes > MOST_PARCEL_MEGABYTES * 2**20:
            raise FracasError(f"The bots' files are more than a cluster takes: {MOST_PARCEL_MEGABYTES:,} MB.")
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
            sent: Future[bytes] = self.client.submit(bytes, parcel, key=self._key("bot"))
        return sent

    def _resize(self, report: Report) -> None:
        size = sum(len(one.replay) + len(one.notes) for one in report.matches if isinstance(one, Played))
        fitting = len(report.matches) / max(report.seconds / CHUNK_SECONDS, size / CHUNK_BYTES, 1e-3)
        self.chunk_size = max(min(int(fitting), 4 * self.chunk_size, LARGEST_CHUNK), SMALLEST_CHUNK)


def _settle(result: "asyncio.Future[MatchResult]", outcome: MatchResult | FracasError) -> None:
    if result.done():
        return
    if isinstance(outcome, FracasError):
        result.set_exception(FracasError(str(outcome)))
    else:
        result.set_result(outcome)


def _keep(played: Played, replay: Path) -> Played:
    """A file appears whole or not at all, and the replay last."""
    try:
        for path, content in ((notes_path(replay), played.notes), (replay, played.replay)):
            if content:
                write_whole(path, content)
            else:
                path.unlink(missing_ok=True)  # It would be an earlier match's.
    except OSError as error:
        failure = f"The replay could not be written: {error.strerror}."
        return Played(structs.replace(played.result, replay_failure=failure))
    return played


@contextlib.asynccontextmanager
async def _connected(address: str, workload: Workload) -> AsyncIterator[_Link]:
    client = Client(address, asynchronous=True, set_as_default=False, timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    async with client:
        link = _Link(client, workload)
        try:
            yield link
        finally:
            with contextlib.suppress(Exception):  # Then the workers close by themselves, a little later.
                async with asyncio.timeout(CONNECT_SECONDS):
                    await client.run(close_station, link.name, on_error="ignore")


@contextlib.asynccontextmanager
async def open_cluster(address: str, workload: Workload) -> AsyncIterator[Cluster]:
    for name in ("distributed", "distributed.client"):  # They log tracebacks for failures that we explain.
        logging.getLogger(name).setLevel(logging.CRITICAL)
    cluster = Cluster(address, workload)
    running = asyncio.create_task(cluster.run())
    try:
        yield cluster
    finally:
        running.cancel()
        await asyncio.wait([running])
