"""Ends the processes that a launcher started, and all that they started, however the launcher ends.

Every such process inherits a mark in its environment. This program runs beside the launcher, which
writes it the marks of finished bots. When its input closes, even by `kill -9`, it ends all the rest.
"""

import contextlib
import os
import signal
import sys
from collections.abc import Callable

import psutil

MARK = "FRACAS_LAUNCH"


def kill_tree(pid: int) -> None:
    """A bot leads a process group where there are such."""
    with contextlib.suppress(psutil.Error, ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            for process in [*psutil.Process(pid).children(recursive=True), psutil.Process(pid)]:
                process.kill()
        else:
            os.killpg(pid, signal.SIGKILL)


def sweep(is_doomed: Callable[[str], bool]) -> None:
    found = True
    while found:  # One may have started another meanwhile.
        found = False
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error, OSError):
                mark = process.environ().get(MARK)
                if mark and is_doomed(mark):
                    family = [process, *process.children(recursive=True)]
                    kill_tree(process.pid)
                    for member in family:
                        with contextlib.suppress(psutil.Error):  # One that has gone must not save the rest.
                            member.kill()
                            found = True


def main(launcher: str) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A shutdown asks everyone at once, and we must be last.
    partial = b""
    while data := os.read(0, 2**20):
        *marks, partial = (partial + data).split(b"\n")
        sweep({mark.decode() for mark in marks}.__contains__)
    sweep(lambda mark: mark.startswith(launcher))


if __name__ == "__main__":
    main(sys.argv[1])
