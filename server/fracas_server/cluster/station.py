"""What runs in a Dask worker. The matches themselves are played in processes that end with it."""

import asyncio
import functools
import hashlib
import importlib.util
import shutil
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from distributed import get_worker
from msgspec import structs

from fracas_protocol.errors import FracasError
from fracas_server.building import build_entries
from fracas_server.cluster.parcels import unpack
from fracas_server.replays.archive import notes_path
from fracas_server.sandbox.submissions import check_sandbox
from fracas_server.specs import Entry, MatchResult, MatchSpec, Workload
from fracas_server.workers import WorkerPool

REST_SECONDS = 30.0  # A station that its client never closed goes after this long without work.
_LOOK_SECONDS = 0.5
_DECIDING_PACKAGES = ("fracas", "fracas_bots", "fracas_games", "fracas_protocol")
_check_sandbox = functools.cache(check_sandbox)


class Chunk(NamedTuple):
    key: str  # Of its Dask task.
    client: str
    edition: str
    workload: Workload
    specs: list[MatchSpec]


class Played(NamedTuple):
    result: MatchResult
    replay: bytes = b""
    notes: bytes = b""


class Report(NamedTuple):
    matches: list[Played | FracasError]
    seconds: float


@functools.cache
def edition() -> str:
    """Differs between two installations of Fracas whose rules or built-in bots could differ."""
    digest = hashlib.sha256()
    for package in map(importlib.util.find_spec, _DECIDING_PACKAGES):
        assert package and package.origin  # noqa: PT018
        for source in sorted(Path(package.origin).parent.rglob("*.py"), key=Path.as_posix):
            digest.update(source.read_text("utf-8").encode())
    return digest.hexdigest()


def _say(text: str) -> None:
    print(text, file=sys.stderr)


class _Station:
    """One client's hosts and bots on this worker, kept from one chunk to the next."""

    def __init__(self, workload: Workload) -> None:
        worker = get_worker()
        # Dask clears its own folder of what a killed worker left.
        self._folder = Path(tempfile.mkdtemp(prefix="fracas-", dir=worker.local_directory))
        self._pool = WorkerPool(worker.state.nthreads, workload, lambda what: _say(f"Compiling {what}."))
        self._installed: dict[Entry, asyncio.Task[Entry]] = {}
        self._matches = 0
        self.chunks: set[asyncio.Future[list[Played | FracasError]]] = set()
        self.closing: asyncio.Task[None] | None = None

    async def play(self, spec: MatchSpec, parcels: dict[Entry, bytes]) -> Played | FracasError:
        self._matches += 1
        replay = self._folder / f"match-{self._matches}"
        try:
            entries = [await self._install(entry, parcels[entry]) for entry in spec.entries]
            result = await self._pool.play(
                structs.replace(spec, entries=entries, replay=spec.replay and str(replay))
            )
        except FracasError as error:
            return FracasError(f"On the worker {get_worker().name}: {error}")
        return Played(result, _take(replay), _take(notes_path(replay)))

    async def _install(self, entry: Entry, parcel: bytes) -> Entry:
        if entry not in self._installed:
            folder = self._folder / f"bot-{len(self._installed)}"
            self._installed[entry] = asyncio.create_task(asyncio.to_thread(_set_up, parcel, folder))
        return await asyncio.shield(self._installed[entry])

    async def close(self) -> None:
        for chunk in self.chunks:
            chunk.cancel()
        await self._pool.close()
        await asyncio.to_thread(shutil.rmtree, self._folder, ignore_errors=True)


def _set_up(parcel: bytes, folder: Path) -> Entry:
    entry = unpack(parcel, folder)
    if entry.sandbox:  # Or else a worker without one would report that every entry had crashed.
        _check_sandbox(entry.sandbox)
    return build_entries([entry], _say)[0]


def _take(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""
    finally:
        path.unlink(missing_ok=True)


_stations: dict[str, _Station] = {}


async def play_chunk(chunk: Chunk, entries: list[Entry], *parcels: bytes) -> Report | None:
    """Gives None if the scheduler stopped wanting it, as when an event is paused or its client dies."""
    worker, began = get_worker(), time.monotonic()
    if chunk.edition != edition():
        raise FracasError(f"The worker {worker.name} has another version of Fracas. Install this one there.")
    if chunk.client not in _stations:
        _stations[chunk.client] = _Station(chunk.workload)
    station, by_entry = _stations[chunk.client], dict(zip(entries, parcels, strict=True))
    if station.closing:
        station.closing.cancel()
    playing = asyncio.gather(*(station.play(spec, by_entry) for spec in chunk.specs))
    station.chunks.add(playing)
    try:
        # Dask never interrupts a task. It only marks it.
        while not playing.done() and worker.state.tasks[chunk.key].state != "cancelled":
            await asyncio.wait([playing], timeout=_LOOK_SECONDS)
    finally:
        playing.cancel()
        station.chunks.remove(playing)
        if not station.chunks:
            station.closing = asyncio.create_task(close_station(chunk.client, after=REST_SECONDS))
    try:
        return Report(await playing, time.monotonic() - began)
    except asyncio.CancelledError:
        return None


async def close_station(client: str, after: float = 0.0) -> None:
    await asyncio.sleep(after)
    if station := _stations.pop(client, None):
        await station.close()
