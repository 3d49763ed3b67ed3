"""Keeps an old robot in step with its match: in lock step where it can be, and else in real time."""

import time
from collections.abc import Sequence

from fracas_adapters.programs import CAN_WATCH
from fracas_adapters.rtb.commands import NO_COLOUR, NO_NAME, Listener
from fracas_adapters.rtb.process import RobotProcess
from fracas_protocol.errors import FracasError

START_UP_SECONDS = 2.0  # As in the original. A robot that is still at work then gets longer.
_LONGEST_START_UP = 20.0
_EXIT_SECONDS = 1.0
_MOST_MISSES = 3  # Of lock step, before the robot is paced.
_STEPS_TO_FORGET = 100  # Prompt ones in a row.
_DEAF_SECONDS = 1.5  # Of reading nothing, after which it is not waited for.


class Robot:
    def __init__(self, command: Sequence[str]) -> None:
        self.listener = Listener()
        self._process = RobotProcess(command)
        self._misses = self._prompt_steps = 0
        self._taken, self._last_read_at = 0, time.monotonic()
        try:
            self._start_up()
        except BaseException:
            self._process.close(0)
            raise

    def _start_up(self) -> None:
        """Its input blocks at first, since a robot that wants that would exit at once without."""
        process, listener, began = self._process, self.listener, time.monotonic()
        process.write(["Initialize 1"])
        while (waited := time.monotonic() - began) < _LONGEST_START_UP:
            introduced, late = listener.name is not None and listener.has_colour, waited > START_UP_SECONDS
            resting = not process.is_running() if CAN_WATCH else waited > START_UP_SECONDS / 4
            lines, asked = process.read(), listener.signal
            for line in lines:
                listener.hear_start_up(line)
            if listener.blocking is not None or listener.name is not None or listener.signal:
                process.set_blocking(bool(listener.blocking))
            if listener.signal != asked:
                self._let_it_set_a_handler()
                process.signal(listener.signal)
            elif (introduced and (resting or late)) or (resting and late) or self._has_exited():
                break
            time.sleep(0.002)
            if waited > START_UP_SECONDS / 2:
                process.find_children()
        if listener.name is None:
            if process.exit_code is not None:
                raise FracasError("The robot exited before it gave its name.")
            listener.warn(NO_NAME)
        if not listener.has_colour:
            listener.warn(NO_COLOUR)
        process.set_blocking(bool(listener.blocking))

    def _let_it_set_a_handler(self) -> None:
        """Some robots ask for the signal first, and would be killed by it."""
        deadline = time.monotonic() + (START_UP_SECONDS if CAN_WATCH else START_UP_SECONDS / 8)
        while time.monotonic() < deadline and (not CAN_WATCH or self._process.is_running()):
            time.sleep(0.002)

    def _has_exited(self) -> bool:
        code = self._process.exit_code
        if code:
            raise FracasError(f"The robot {self._process.how_it_ended()}.")
        return code == 0

    def begin_round(self) -> None:
        self._process.find_children()
        for line in self._process.read():
            self.listener.hear_aside(line)

    def exchange(self, lines: list[str], step_seconds: float, patience: float, paced: bool) -> list[str]:
        """Send it a step's messages, and give its answers. `patience` bounds the wait in lock step."""
        process, began = self._process, time.monotonic()
        if self._has_exited():  # As in the original, it drives on under its last commands.
            return process.read()
        lines = self.listener.take_warnings() + lines
        if paced or not CAN_WATCH:
            self._send(lines)
            time.sleep(step_seconds)
        elif self._is_deaf(began):
            self._send(lines)
        else:
            deadline = began + (patience if self._misses < _MOST_MISSES else step_seconds)
            if not self.listener.signal and len(lines) > 1:
                # It may gulp its input and then nap between lines. It comes back for more only when done.
                process.write(lines[:-1])
                process.wait_until_idle(deadline)
                lines = lines[-1:]
            self._send(lines)
            self._count(process.wait_until_idle(deadline))
        return process.read()

    def _send(self, lines: list[str]) -> None:
        self._process.write(lines)
        self._process.signal(self.listener.signal)

    def _is_deaf(self, now: float) -> bool:
        taken = self._process.bytes_taken()
        if taken != self._taken or not self._process.unread():
            self._taken, self._last_read_at = taken, now
        return now - self._last_read_at > _DEAF_SECONDS and not self._process.is_running()

    def _count(self, prompt: bool) -> None:
        self._prompt_steps = self._prompt_steps + 1 if prompt else 0
        self._misses = 0 if self._prompt_steps >= _STEPS_TO_FORGET else self._misses + (not prompt)
        if self._misses == _MOST_MISSES and not prompt:
            print("fracas: this robot is not done in time, so it now gets a step's real time at most.")

    def close(self) -> None:
        self._send(["ExitRobot"])
        self._process.close(_EXIT_SECONDS)
