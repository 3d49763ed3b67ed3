"""Another system's bot as a process. It never says that it is at rest, but Linux shows when it is."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import Any

import psutil

from fracas_protocol.errors import FracasError

CAN_WATCH = os.path.isdir("/proc/self/task")
_SHORTEST_NAP, _LONGEST_NAP = 1e-5, 1e-3
_JAVA_COMPILER = b"CompilerThre"  # Threads with this in their name work for seconds, on nothing of the bot's.


class Program:
    """`settings` are those of Popen."""

    def __init__(self, command: Sequence[str], **settings: Any) -> None:
        try:
            self._process = subprocess.Popen(command, **settings)
        except OSError as error:
            hint = " Check the first line of the script." if os.path.isfile(command[0]) else ""
            raise FracasError(f"Cannot run {command[0]}: {error.strerror}.{hint}") from None
        self._family = [psutil.Process(self._process.pid)]

    @property
    def exit_code(self) -> int | None:
        return self._process.poll()

    def how_it_ended(self) -> str:
        code = self._process.wait()
        return (
            f"was ended by a signal ({signal.strsignal(-code)})" if code < 0 else f"exited with code {code}"
        )

    def find_children(self) -> None:
        """A wrapper script may leave the work to them. This is too slow to do in every step."""
        with contextlib.suppress(psutil.Error):
            self._family[1:] = self._family[0].children(recursive=True)

    def is_running(self) -> bool:
        """Whether any of its threads is at work, or waiting for a core. It needs CAN_WATCH."""
        for member in self._family:
            folder = f"/proc/{member.pid}/task"
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):  # It has exited.
                if any(_is_running(f"{folder}/{thread}/stat") for thread in os.listdir(folder)):
                    return True
        return False

    def close(self, patience: float) -> None:
        self.find_children()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        for member in self._family:
            with contextlib.suppress(psutil.Error):
                member.kill()
        self._process.wait()


def use_batch_scheduling() -> None:
    """For this process and all that it starts from now on.

    Linux lets a thread that wakes interrupt the one that woke it, which is about to sleep anyway. A turn
    passes through so many threads that this costs a tenth of it.
    """
    if sys.platform == "linux":
        with contextlib.suppress(OSError):  # A container may forbid it.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def nap(waited: float) -> None:
    """Between two looks at a program. Merely yielding would cost a whole time slice on a busy machine."""
    time.sleep(min(_SHORTEST_NAP + waited / 2, _LONGEST_NAP))


def _is_running(stat: str) -> bool:
    try:
        file = os.open(stat, os.O_RDONLY)
        try:
            name, _, state = os.read(file, 128).rpartition(b") ")
        finally:
            os.close(file)
    except (FileNotFoundError, ProcessLookupError):
        return True  # The thread has just ended, and may have woken another. The next look will tell.
    return state[:1] in (b"R", b"D") and _JAVA_COMPILER not in name
