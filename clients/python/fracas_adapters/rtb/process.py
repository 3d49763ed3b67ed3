"""An old robot's process. It never says that it is done with a step, but Linux shows when it is."""

import contextlib
import fcntl
import os
import subprocess
import sys
import termios
import time
from collections.abc import Sequence

import psutil

from fracas_protocol.errors import FracasError

CAN_WATCH = os.path.isdir("/proc/self/task")
_READ_BYTES = 2**16  # In one step. It is also the longest line.
_SHORTEST_NAP, _LONGEST_NAP = 1e-5, 1e-3


# Windows lacks this and the like, and the adapter refuses to start there.
_set_blocking = os.set_blocking  # type: ignore[attr-defined, unused-ignore]


class RobotProcess:
    def __init__(self, command: Sequence[str]) -> None:
        # We keep the robot's own end of its input too: it shows what is unread, and shares the blocking flag.
        self._its_input, self._input = os.pipe()
        self._output, its_output = os.pipe()
        try:
            self._process = subprocess.Popen(command, stdin=self._its_input, stdout=its_output)
        except OSError as error:
            hint = " Check the first line of the script." if os.path.isfile(command[0]) else ""
            raise FracasError(f"Cannot run {command[0]}: {error.strerror}.{hint}") from None
        finally:
            os.close(its_output)
        _set_blocking(self._input, False)
        _set_blocking(self._output, False)
        self._family = [psutil.Process(self._process.pid)]
        self._unsent = self._unfinished = b""
        self._written = 0

    @property
    def exit_code(self) -> int | None:
        return self._process.poll()

    def find_children(self) -> None:
        """A wrapper script may leave the work to them. This is too slow to do in every step."""
        with contextlib.suppress(psutil.Error):
            self._family[1:] = self._family[0].children(recursive=True)

    def set_blocking(self, blocking: bool) -> None:
        _set_blocking(self._its_input, blocking)

    def write(self, lines: Sequence[str]) -> None:
        """A robot whose pipe is full misses whole lines. The original ends each with a space."""
        data = self._unsent or "".join([f"{line} \n" for line in lines]).encode()
        try:
            count = os.write(self._input, data)
        except BlockingIOError:
            return
        self._written += count
        self._unsent = data[count:]

    def read(self) -> list[str]:
        try:
            data = os.read(self._output, _READ_BYTES)
        except BlockingIOError:
            return []
        *lines, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[:_READ_BYTES]
        return [line.decode(errors="replace") for line in lines]

    def signal(self, number: int) -> None:
        if number:
            self._process.send_signal(number)

    def unread(self) -> int:
        return int.from_bytes(fcntl.ioctl(self._its_input, termios.FIONREAD, bytes(4)), sys.byteorder)  # type: ignore[attr-defined, unused-ignore]

    def bytes_taken(self) -> int:
        return self._written - self.unread()

    def is_running(self) -> bool:
        for member in self._family:
            folder = f"/proc/{member.pid}/task"
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):  # It has exited.
                if any(_is_running(f"{folder}/{thread}/stat") for thread in os.listdir(folder)):
                    return True
        return False

    def wait_until_idle(self, deadline: float) -> bool:
        """Until it has read all its input, and then has no thread at work. False if time ran out."""
        began = time.monotonic()
        while self.unread() or self.is_running():
            now = time.monotonic()
            if now > deadline:
                return False
            if self.exit_code is not None:
                break
            # Merely yielding would cost a whole time slice on a busy machine.
            time.sleep(min(_SHORTEST_NAP + (now - began) / 2, _LONGEST_NAP))
        return True

    def close(self, patience: float) -> None:
        self.find_children()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        for member in self._family:
            with contextlib.suppress(psutil.Error):
                member.kill()
        self._process.wait()
        for end in (self._its_input, self._input, self._output):
            os.close(end)


def _is_running(stat: str) -> bool:
    try:
        file = os.open(stat, os.O_RDONLY)
        try:
            return os.read(file, 128).rpartition(b") ")[2][:1] in (b"R", b"D")
        finally:
            os.close(file)
    except (FileNotFoundError, ProcessLookupError):
        return True  # The thread has just ended, and may have woken another. The next look will tell.
