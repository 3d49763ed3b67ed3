"""Stands outside one sandbox: carries its connections and output, and ends it if it breaks a limit."""

import contextlib
import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
import psutil

from fracas_protocol.address import Address, parse_address
from fracas_protocol.errors import FracasError
from fracas_server.sandbox import bubblewrap
from fracas_server.sandbox.copying import copy_folder
from fracas_server.sandbox.job import OUT_OF_MEMORY, OUT_OF_TIME, Job

assert sys.platform == "linux"

MOST_CONNECTIONS = 32
LOOK_SECONDS = 0.05
# Rough costs to the kernel, which no process's own figures include.
_SOCKET_KB, _FILE_KB = 1024, 1
_PIECE = 2**16
_OWN_MEMORY = re.compile(rb"^(?:RssAnon|VmSwap|VmPTE):\s+(\d+)", re.MULTILINE)


def _in_background(work: Callable[..., object], *arguments: Any) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _carry(source: socket.socket, destination: socket.socket) -> None:
    with contextlib.suppress(OSError):
        destination.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(_PIECE):
            destination.sendall(data)
    with contextlib.suppress(OSError):
        destination.shutdown(socket.SHUT_WR)


def _connect_to_arena(listener: socket.socket, arena: Address) -> None:
    with contextlib.suppress(OSError), listener:
        for _ in range(MOST_CONNECTIONS):
            inner, outer = listener.accept()[0], socket.create_connection(arena)
            _in_background(_carry, inner, outer)
            _in_background(_carry, outer, inner)


def _pass_output(pipe: int, bytes_a_second: int) -> None:
    """A bot that prints faster than it may has to wait, so nothing is lost."""
    clear_at = 0.0
    with contextlib.suppress(OSError):
        while data := os.read(pipe, min(_PIECE, bytes_a_second)):
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
            now = time.monotonic()
            clear_at = max(clear_at, now - 1) + len(data) / bytes_a_second
            time.sleep(max(clear_at - now, 0))


def _process_kb(process: Path) -> int:
    """Any living thread tells of the whole process, and the first one may have exited."""
    with contextlib.suppress(OSError):
        for thread in (process / "task").iterdir():
            with contextlib.suppress(OSError):
                if figures := _OWN_MEMORY.findall((thread / "status").read_bytes()):
                    return sum(map(int, figures))
    return 0


def _memory_kb(proc: Path, writable: list[int]) -> int:
    used = sum(_process_kb(process) for process in proc.iterdir() if process.name.isdigit())
    used += sum(_FILE_KB * (one.f_files - one.f_ffree) for one in map(os.fstatvfs, writable))
    with contextlib.suppress(OSError):  # It has just ended.
        used += _SOCKET_KB * int((proc / "1/net/sockstat").read_bytes().split()[2])
    return used


def _watch(job: Job, sandbox: subprocess.Popen[bytes], proc: int, writable: list[int]) -> int:
    ended = _in_background(sandbox.wait)
    limit = time.monotonic() + job.limits.build_seconds
    while ended.is_alive():
        if _memory_kb(Path(f"/proc/self/fd/{proc}"), writable) > 1024 * job.memory_mb:
            return OUT_OF_MEMORY
        if job.built and time.monotonic() > limit:
            return OUT_OF_TIME
        ended.join(LOOK_SECONDS)
    return sandbox.returncode


def _start(job: Job, output: int) -> tuple[subprocess.Popen[bytes], list[int]]:
    """Gives no handles if the sandbox could not be made."""
    ours, theirs = socket.socketpair()
    with ours, tempfile.TemporaryFile() as call_filter:
        bubblewrap.write_call_filter(call_filter)
        with theirs:
            passed = (theirs.fileno(), call_filter.fileno())
            sandbox = subprocess.Popen(
                bubblewrap.command(job, *passed),
                env=bubblewrap.environment(job),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=passed,
            )
        return sandbox, socket.recv_fds(ours, 1, 4)[1]


def guard(job: Job) -> int:
    reading, writing = os.pipe()
    os.fchmod(writing, 0o622)  # Or another user could not open it as /dev/stderr.
    output = _in_background(_pass_output, reading, 1024 * job.limits.log_kb_a_second)
    try:
        sandbox, handles = _start(job, writing)
        if not handles:
            return sandbox.wait() or 1
        listener, proc, scratch, folder = handles
        if job.built or "FRACAS_SERVER" not in os.environ:
            os.close(listener)
        else:
            arena = parse_address(os.environ["FRACAS_SERVER"])
            _in_background(_connect_to_arena, socket.socket(fileno=listener), arena)
        code = _watch(job, sandbox, proc, [scratch, folder] if job.built else [scratch])
    finally:
        for process in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                process.kill()
        os.close(writing)
        output.join(1.0)
    if job.built and code == 0:
        copy_folder(folder, Path(job.built), job.limits.entry_mb)  # Our handle keeps its files in being.
    return code


if __name__ == "__main__":
    try:
        os._exit(guard(msgspec.json.decode(sys.argv[1], type=Job)))  # Threads may be blocked in reads.
    except (FracasError, OSError, RuntimeError) as error:  # The last if there is no libseccomp.
        print(f"fracas: {error}", flush=True)
        os._exit(1)
