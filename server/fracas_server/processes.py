"""Starts bots as processes, keeps the last of what they print, and ends them."""

import asyncio
import codecs
import contextlib
import itertools
import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from fracas_protocol.errors import FracasError
from fracas_server import reaper
from fracas_server.programs import located
from fracas_server.specs import Entry

LOG_BYTES, LOG_LINES = 4096, 20
OUTPUT_BYTES_A_SECOND = 20_000_000
EXIT_SECONDS = 2.0  # For a bot to save what it learnt, once its connection has closed.
SECOND_CONNECTION_SECONDS = 1.5  # A program that has opened no other by then is taken to have just one.


def bot_environment(entry: Entry, settings: Mapping[str, str]) -> dict[str, str]:
    """Our own FRACAS_ variables may be secrets, so a bot inherits none but the cache's place."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("FRACAS_") or name == "FRACAS_CACHE"
    }
    environment |= {
        "FRACAS_NAME": entry.name,
        "PYTHONUNBUFFERED": "1",
        "PYTHONIOENCODING": "utf-8",
        **settings,
    }
    if entry.options:
        environment["FRACAS_OPTIONS"] = msgspec.json.encode(dict(entry.options)).decode()
    if entry.builtin:
        environment["OPENBLAS_NUM_THREADS"] = "1"  # Its idle threads spin at start-up.
    return environment


def launch_command(entry: Entry) -> list[str]:
    """Raises FileNotFoundError."""
    bridge = [sys.executable, "-P", "-m", "fracas_server.stdio", entry.game] if entry.stdio else []
    if entry.sandbox and not entry.fault:
        from fracas_server.sandbox.job import Job

        return Job(entry.sandbox, entry.folder, [[*bridge, *entry.command]]).command()
    return [*bridge, *located(entry.command, entry.folder)]


class Process(asyncio.SubprocessProtocol):
    """`on_output` is given what the bot prints, as it comes."""

    def __init__(self, entry: Entry, on_output: Callable[[str], None] | None = None) -> None:
        loop = asyncio.get_running_loop()
        self.entry, self.mark = entry, ""
        self.token = secrets.token_urlsafe(18)
        self.exited: asyncio.Future[int] = loop.create_future()
        self.drained: asyncio.Future[None] = loop.create_future()
        self.tail = b""
        self._on_output = on_output
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._output_until = 0.0

    def connection_made(self, transport: Any) -> None:
        self.transport: asyncio.SubprocessTransport = transport
        pipe = transport.get_pipe_transport(1)
        pipe.set_protocol(_Undelayed(self, pipe.get_protocol()))

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self.tail = (self.tail + data[-LOG_BYTES:])[-LOG_BYTES:]
        if self._on_output and (text := self._decode(data)):
            self._on_output(text)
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

    def last_lines(self) -> list[str]:
        return self.tail.decode(errors="replace").splitlines()[-LOG_LINES:]

    async def last_words(self) -> None:
        """Give a bot that has just failed a moment to finish exiting, and printing why."""
        both: list[asyncio.Future[Any]] = [self.exited, self.drained]
        # A sandbox has to be taken down first.
        await asyncio.wait(both, timeout=2.0 if self.entry.sandbox else 0.5)

    def how_it_ended(self) -> str:
        code = self.exited.result()
        if self.entry.sandbox:
            from fracas_server.sandbox.job import breach

            if fault := self.entry.fault or breach(code, self.entry.sandbox):
                return fault
        return (
            f"was ended by a signal ({signal.strsignal(-code)})" if code < 0 else f"exited with code {code}"
        )

    def why_it_never_joined(self) -> str:
        """A sentence on the likely cause, with a space before it, or nothing."""
        entry = self.entry
        if entry.sandbox or entry.stdio or not entry.folder or not self.exited.done():
            return ""
        if not self.exited.result():
            return " Does it call its client's `run`? If it speaks on its standard streams, it needs `stdio`."
        if entry.command[0] == sys.executable:
            for script in sorted(Path(entry.folder).glob("*.py")):
                if script.stem in sys.stdlib_module_names or script.stem == "fracas":
                    return f" {script.name} hides Python's module of that name, so rename it."
        return ""


class _Undelayed(asyncio.Protocol):
    """A subprocess's own protocol hears of output a turn of the loop late, when the next tick has begun."""

    def __init__(self, process: Process, usual: asyncio.Protocol) -> None:
        self._process, self._usual = process, usual

    def data_received(self, data: bytes) -> None:
        self._process.pipe_data_received(1, data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._usual.connection_lost(exc)


class Processes:
    """No process that it starts outlives it."""

    def __init__(self) -> None:
        self._name = secrets.token_hex(8)
        self._numbers = itertools.count()
        self._reaper: subprocess.Popen[bytes] | None = None
        self._running: set[Process] = set()
        self._ending: set[asyncio.Task[None]] = set()

    async def start(self, process: Process, settings: Mapping[str, str]) -> None:
        """`settings` join its environment. Raises OSError if its command cannot be run."""
        if self._reaper and self._reaper.poll() is not None:  # It was killed, and another takes over.
            self._reaper.communicate()
            self._reaper = None
        if self._reaper is None:
            self._reaper = subprocess.Popen(  # noqa: ASYNC220
                [sys.executable, "-P", "-m", reaper.__name__, self._name],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                bufsize=0,
                start_new_session=True,
            )
        entry, process.mark = process.entry, f"{self._name}-{next(self._numbers)}"
        await asyncio.get_running_loop().subprocess_exec(
            lambda: process,
            *launch_command(entry),
            cwd=None if entry.sandbox else entry.folder,  # A warden must never import a stranger's files.
            env=bot_environment(
                entry, {"FRACAS_TOKEN": process.token, **settings, reaper.MARK: process.mark}
            ),
            stdin=None if entry.debug and not entry.sandbox else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        self._running.add(process)
        process.exited.add_done_callback(lambda _: self._sweep_after(process))

    async def start_or_refuse(self, process: Process, settings: Mapping[str, str]) -> None:
        """For a command that has this one bot to run. Raises FracasError."""
        try:
            await self.start(process, settings)
        except OSError as error:
            raise FracasError(f"Cannot run {process.entry.command[0]}: {error.strerror}.") from None

    def stop(self, process: Process, patience: float) -> None:
        """End it, if it does not go by itself in that time."""
        if process in self._running:
            self._running.remove(process)
            task = asyncio.create_task(self._end(process, patience))
            self._ending.add(task)
            task.add_done_callback(self._ending.discard)

    async def _end(self, process: Process, patience: float) -> None:
        await asyncio.wait([process.exited], timeout=patience)
        if not process.exited.done():
            reaper.kill_tree(process.transport.get_pid())
            await process.exited
        await asyncio.wait([process.drained], timeout=0.2)
        process.transport.close()

    def _sweep_after(self, process: Process) -> None:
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
