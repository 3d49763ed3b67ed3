"""An old robot's process, and the pipes to it."""

import fcntl
import os
import sys
import termios
import time
from collections.abc import Sequence

from fracas_adapters.programs import Program, nap

_READ_BYTES = 2**16  # In one step. It is also the longest line.


# Windows lacks this and the like, and the adapter refuses to start there.
_set_blocking = os.set_blocking  # type: ignore[attr-defined, unused-ignore]


class RobotProcess(Program):
    def __init__(self, command: Sequence[str]) -> None:
        # We keep the robot's own end of its input too: it shows what is unread, and shares the blocking flag.
        self._its_input, self._input = os.pipe()
        self._output, its_output = os.pipe()
        try:
            super().__init__(command, stdin=self._its_input, stdout=its_output)
        finally:
            os.close(its_output)
        _set_blocking(self._input, False)
        _set_blocking(self._output, False)
        self._unsent = self._unfinished = b""
        self._written = 0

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

    def wait_until_idle(self, deadline: float) -> bool:
        """Until it has read all its input, and then has no thread at work. False if time ran out."""
        began = time.monotonic()
        while self.unread() or self.is_running():
            now = time.monotonic()
            if now > deadline:
                return False
            if self.exit_code is not None:
                break
            nap(now - began)
        return True

    def close(self, patience: float) -> None:
        super().close(patience)
        for end in (self._its_input, self._input, self._output):
            os.close(end)
