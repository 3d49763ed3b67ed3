"""A team's programs, from their start until they have all joined, and their end."""

import contextlib
import os
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from fracas_adapters.robocup.folder import LEAGUE_SCRIPT, START_SECONDS, start_script
from fracas_adapters.robocup.gate import COACH_OFFSET, LOOPBACK, MOST_PLAYERS, USUAL_PORT, Gate, say
from fracas_protocol.errors import FracasError

COACH_NUMBER = 12
PLAYER_SECONDS, COACH_SECONDS = 5.0, 2.0  # After the last who joined, for one that is still missing.
_TURN_SECONDS = 3.0  # For one member to join, before the next is started anyway.
_EXIT_SECONDS = 1.0


class Options(Struct, frozen=True):
    """`docs/games/soccer-robocup.md` explains each."""

    real_time: bool = False
    players: Annotated[int, Meta(ge=1, le=MOST_PLAYERS)] = MOST_PLAYERS
    args: str | None = None
    host: str | None = None
    port: Annotated[int, Meta(ge=0, le=65535 - COACH_OFFSET)] | None = None
    keep_alive_seconds: Annotated[float, Meta(ge=0, le=3600)] = 2.0


def team_command(words: Sequence[str]) -> list[str]:
    """A folder stands for its start script."""
    if len(words) != 1 or not os.path.isdir(words[0]):
        return list(words)
    if script := start_script(words[0]):
        return [script]
    raise FracasError(f"{words[0]} has no start.sh or {LEAGUE_SCRIPT}. Build the team, or name its script.")


class Squad:
    """It plays one round. With no command, someone else starts it."""

    def __init__(self, command: Sequence[str], options: Options) -> None:
        self._command, self._options = command, options
        self._one_by_one = bool(command) and os.path.basename(command[-1]) == LEAGUE_SCRIPT
        # The league's script takes no port. Linux has a loopback address to spare for each team instead.
        own_address = self._one_by_one and not options.host and sys.platform == "linux"
        usual = USUAL_PORT if self._one_by_one or not command else 0
        port = usual if options.port is None else options.port
        self.gate = Gate(options.host or LOOPBACK, port, own_address, options.keep_alive_seconds)
        self._numbers = [*range(1, options.players + 1), COACH_NUMBER] if self._one_by_one else [0]
        self._started = 0
        self._began = self._started_at = time.monotonic()
        self._groups: list[subprocess.Popen[bytes]] = []
        self._exit_code = 0
        if not command:
            self._numbers = []
            host, port = self.gate.host, self.gate.port
            say(f"waiting for a team at {host}, on the UDP ports {port} and {port + COACH_OFFSET}.")

    def tend(self, seconds: float) -> None:
        """Listen for that long at most, and start whoever is next: numbers go by the order of joining."""
        now = time.monotonic()
        if self._started < len(self._numbers) and (
            self.gate.players >= self._started or now - self._started_at > _TURN_SECONDS
        ):
            self._start(self._numbers[self._started])
            self._started, self._started_at = self._started + 1, now
        self.gate.keep_alive(now)
        self.gate.poll(seconds)

    def _start(self, number: int) -> None:
        script, gate = self._command[-1], self.gate
        folder = os.path.dirname(os.path.abspath(script)) if os.path.isfile(script) else os.getcwd()
        usual = "{host} {folder} {number}" if self._one_by_one else "-h {host} -p {port}"
        values = {"host": LOOPBACK if gate.host == "0.0.0.0" else gate.host, "port": gate.port}
        values |= {"coach_port": gate.port + COACH_OFFSET, "folder": folder, "number": number}
        try:
            written = shlex.split(usual if self._options.args is None else self._options.args)
            arguments = [word.format_map(values) for word in written]
        except (ValueError, LookupError, AttributeError, TypeError) as error:
            known = ", ".join(f"{{{name}}}" for name in values)
            raise FracasError(f"Bad option `args`: {error}. It may use {known}.") from None
        command = [os.path.abspath(word) if os.path.isfile(word) else word for word in self._command]
        try:
            self._groups.append(
                subprocess.Popen(
                    [*command, *arguments], cwd=folder, stdin=subprocess.DEVNULL, process_group=0
                )
            )
        except OSError as error:
            hint = "It needs chmod +x, a #! line, and LF line endings."
            raise FracasError(f"Cannot run {command[0]}: {error.strerror}. {hint}") from None

    def has_gathered(self, players: int, coach: bool) -> bool:
        """Whether to wait for no more of them. Raises FracasError if none will come."""
        gate, now = self.gate, time.monotonic()
        if gate.players >= min(players, self._options.players):
            return gate.has_coach or not coach or now - max(gate.joined_at, self._started_at) > COACH_SECONDS
        if not self._command:
            return False
        all_started = self._started == len(self._numbers)
        if gate.players:
            return all_started and now - max(gate.joined_at, self._started_at) > PLAYER_SECONDS
        if not self._is_running() and self._started:
            cause = f"ended, with code {self._exit_code}, before any player joined"
        elif now - self._began > START_SECONDS:
            cause = f"brought no player within {START_SECONDS:g} s"
        else:
            return False
        raise FracasError(
            f"{os.path.basename(self._command[-1])} {cause}. If it takes the server's address in some other "
            "way, say how with the option `args`."
        )

    def _is_running(self) -> bool:
        """A script may exit and leave its players behind, in its process group."""
        for leader in list(self._groups):
            if leader.poll() is not None and not _signal_group(leader.pid, 0):
                self._groups.remove(leader)
                self._exit_code = leader.returncode
        return bool(self._groups)

    def close(self) -> None:
        """Those who have heard the final whistle get a moment to write their logs."""
        deadline = time.monotonic() + _EXIT_SECONDS * (not self.gate.waiting and self.gate.players > 0)
        self.gate.close()
        try:
            while self._is_running() and time.monotonic() < deadline:
                time.sleep(0.005)
        finally:
            for leader in self._groups:
                _signal_group(leader.pid, signal.SIGKILL)  # type: ignore[attr-defined, unused-ignore]
                leader.wait()
            self._groups.clear()


def _signal_group(leader: int, number: int) -> bool:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, number)  # type: ignore[attr-defined, unused-ignore]
        return True
    return False
