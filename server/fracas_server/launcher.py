"""Starts bots as processes, keeps the last of what they print, and ends them."""

import asyncio
import contextlib
import itertools
import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from fracas_protocol.address import Address
from fracas_server import reaper
from fracas_server.arena import Arena
from fracas_server.session import Pool
from fracas_server.specs import Entry

LOG_BYTES, LOG_LINES = 4096, 20
OUTPUT_BYTES_A_SECOND = 20_000_000
EXIT_SECONDS = 2.0  # For a bot to save what it learnt, once its connection has closed.
COMPILING = b"fracas: compiling"


def bot_environment(entry: Entry, settings: Mapping[str, str]) -> dict[str, str]:
    """Our own FRACAS_ variables may be secrets, so a bot inherits none but the cache's place."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("FRACAS_") or name == "FRACAS_CACHE"
    }
    environment |= {"FRACAS_NAME": entry.name, "PYTHONUNBUFFERED": "1", **settings}
    if entry.options:
        environment["FRACAS_OPTIONS"] = msgspec.json.encode(dict(entry.options)).decode()
    if entry.builtin:
        environment["OPENBLAS_NUM_THREADS"] = "1"  # Its idle threads spin at start-up.
    return environment


class BotProcess(asyncio.SubprocessProtocol):
    def __init__(self, entry: Entry, mark: str, on_compile: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()
        self.entry, self.mark = entry, mark
        self.token = secrets.token_urlsafe(18)
        self.pool = Pool(entry.name)
        self.exited: asyncio.Future[int] = loop.create_future()
        self.drained: asyncio.Future[None] = loop.create_future()
        self.compiling = False
        self._on_compile = on_compile
        self._tail = b""
        self._output_until = 0.0

    def connection_made(self, transport: Any) -> None:
        self.transport: asyncio.SubprocessTransport = transport

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._tail = (self._tail + data[-LOG_BYTES:])[-LOG_BYTES:]
        if not self.compiling and not self.pool.sessions and COMPILING in self._tail:
            self.compiling = True
            self._on_compile()
        # A bot that prints without end waits for us, not we for it.
        now = time.monotonic()
        self._output_until = max(self._output_until, now) + len(data) / OUTPUT_BYTES_A_SECOND
        pipe: Any = self.transport.get_pipe_transport(fd)
        if self._output_until > now + 0.02:
            pipe.pause_reading()
            asyncio.get_running_loop().call_later(0.02, lambda: pipe.is_closing() or pipe.resume_reading())

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if not self.drained.done():
            self.drained.set_result(None)

    def process_exited(self) -> None:
        self.exited.set_result(self.transport.get_returncode() or 0)
        reaper.kill_tree(self.transport.get_pid())  # A child may be holding its connection open.
        self.pool.close()

    def last_lines(self) -> list[str]:
        return self._tail.decode(errors="replace").splitlines()[-LOG_LINES:]

    async def last_words(self) -> None:
        """Give a bot that has just failed a moment to finish exiting, and printing why."""
        both: list[asyncio.Future[Any]] = [self.exited, self.drained]
        await asyncio.wait(both, timeout=0.5)

    def how_it_ended(self) -> str:
        code = self.exited.result()
        return (
            f"was ended by a signal ({signal.strsignal(-code)})" if code < 0 else f"exited with code {code}"
        )


class Launcher:
    """No process that it starts outlives it."""

    def __init__(self, arena: Arena, address: Address, notify: Callable[[str], None]) -> None:
        self._arena, self._address, self._notify = arena, address, notify
        self._name = secrets.token_hex(8)
        self._numbers = itertools.count()
        self._reaper: subprocess.Popen[bytes] | None = None
        self._running: set[BotProcess] = set()
        self._ending: set[asyncio.Task[None]] = set()

    async def start(self, entry: Entry, offer: Mapping[str, str]) -> BotProcess:
        """Raises OSError if its command cannot be run."""
        if self._reaper is None:
            self._reaper = subprocess.Popen(  # noqa: ASYNC220
                [sys.executable, "-P", "-m", reaper.__name__, self._name],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                bufsize=0,
                start_new_session=True,
            )
        mark = f"{self._name}-{next(self._numbers)}"
        process = BotProcess(entry, mark, lambda: self._notify("the bots"))
        settings = {"FRACAS_SERVER": str(self._address), "FRACAS_TOKEN": process.token, reaper.MARK: mark}
        self._arena.launched[process.token] = process.pool
        try:
            await asyncio.get_running_loop().subprocess_exec(
                lambda: process,
                *entry.command,
                cwd=entry.folder,
                env=bot_environment(entry, {**offer, **settings}),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except BaseException:
            del self._arena.launched[process.token]
            raise
        self._running.add(process)
        return process

    def stop(self, process: BotProcess, patience: float = EXIT_SECONDS) -> None:
        """Hang up on it, and end it if it does not then go by itself."""
        if process in self._running:
            self._running.remove(process)
            del self._arena.launched[process.token]
            process.pool.close()
            task = asyncio.create_task(self._end(process, patience))
            self._ending.add(task)
            task.add_done_callback(self._ending.discard)

    async def _end(self, process: BotProcess, patience: float) -> None:
        await asyncio.wait([process.exited], timeout=patience)
        if not process.exited.done():
            reaper.kill_tree(process.transport.get_pid())
            await process.exited
        process.transport.close()
        if self._reaper and self._reaper.stdin and not self._reaper.stdin.closed:
            with contextlib.suppress(OSError):
                self._reaper.stdin.write(process.mark.encode() + b"\n")

    async def close(self, patience: float) -> None:
        for process in list(self._running):
            self.stop(process, patience)
        if self._ending and patience:
            await asyncio.wait(self._ending)
        if self._reaper:
            await asyncio.to_thread(self._reaper.communicate)
        if self._ending:
            await asyncio.wait(self._ending)
