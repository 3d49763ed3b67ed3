"""Makes sense of the lines that an old robot writes."""

import math
import signal
import zlib
from dataclasses import dataclass, field

import fracas
from fracas import rtb

UNKNOWN_MESSAGE, NOT_ALLOWED_NOW, UNKNOWN_OPTION, OBSOLETE_WORD, NO_NAME, NO_COLOUR = 0, 2, 3, 4, 5, 6
DRAWING_LEVEL = 5
_START_UP_WORDS = {"RobotOption", "Name", "Colour"}
_GAME_WORDS = {
    *("Rotate", "RotateTo", "RotateAmount", "Sweep", "Accelerate", "Brake", "Break", "Shoot"),
    *("DebugLine", "DebugCircle"),
}
_MOST_WARNINGS = 16  # In one step.


def _numbers(text: str) -> list[float] | None:
    """Always four: one that is missing counts as 0. None if any is no finite number."""
    try:
        numbers = [float(word) for word in text.split()[:4]]
    except ValueError:
        return None
    return [*numbers, 0.0, 0.0, 0.0, 0.0][:4] if all(map(math.isfinite, numbers)) else None


@dataclass
class Listener:
    """What a robot has said of itself, and the warnings that it has yet to be sent."""

    name: str | None = None
    has_colour: bool = False
    signal: int = 0
    rotations: int = 0
    blocking: bool | None = None
    debug_level: int = 0
    warnings: list[str] = field(default_factory=list)

    @property
    def team(self) -> int:
        _, found, team = (self.name or "").rpartition("Team: ")
        return (zlib.crc32(team.encode()) >> 1 or 1) if found else 0

    def warn(self, kind: int, text: str = "") -> None:
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(f"Warning {kind} {text[:79]}")

    def take_warnings(self) -> list[str]:
        warnings, self.warnings = self.warnings, []
        return warnings

    def hear_start_up(self, line: str) -> None:
        word, rest = self._sift(line, _START_UP_WORDS)
        if word == "Name":
            self.name = rest[:79]
        elif word == "Colour":
            self.has_colour = True
        elif word == "RobotOption" and (numbers := _numbers(rest)):
            self._set_option(int(numbers[0]), int(numbers[1]))

    def hear_aside(self, line: str) -> None:
        """Between rounds commands are thrown away."""
        if line.lstrip().startswith(("Print", "Debug ")):
            self._sift(line, set())

    def hear(self, line: str, view: rtb.View, memory: rtb.Memory, order: rtb.Order) -> None:
        word, rest = self._sift(line, _GAME_WORDS)
        if not word or not (numbers := _numbers(rest)):
            return
        first, second, third, fourth = numbers
        match word:
            case "Rotate":
                rtb.rotate(memory, order, int(first), second)
            case "RotateTo":
                rtb.rotate_to(memory, order, int(first), second, third)
            case "RotateAmount":
                rtb.rotate_by(memory, order, int(first), second, third)
            case "Sweep":
                rtb.sweep(memory, order, int(first), second, third, fourth)
            case "Accelerate":
                order.accelerate = first
            case "Brake" | "Break":
                order.brake = first
                if word == "Break":
                    self.warn(OBSOLETE_WORD, word)
            case "Shoot":  # The shots of one step merge into one.
                energy = min(first, view.me.charge - order.shoot)
                order.shoot += energy if energy >= memory.rules.shot_min_energy else 0.0
            case _ if self.debug_level < DRAWING_LEVEL:
                self.warn(NOT_ALLOWED_NOW, word)
            case "DebugLine":
                fracas.line(memory, *_point(view, first, second), *_point(view, third, fourth))
            case "DebugCircle":
                fracas.circle(memory, *_point(view, first, second), abs(third))

    def _sift(self, line: str, allowed: set[str]) -> tuple[str, str]:
        """A line's keyword and the rest of it. The keyword is empty if nothing is left to do."""
        word, rest = (*line.split(maxsplit=1), "", "")[:2]
        if word in allowed:
            return word, rest.rstrip()
        if word == "Print" or (word == "Debug" and self.debug_level):
            print(rest[:159])
        elif word not in ("", "Debug"):
            self.warn(NOT_ALLOWED_NOW if word in _START_UP_WORDS | _GAME_WORDS else UNKNOWN_MESSAGE, word)
        return "", ""

    def _set_option(self, number: int, value: int) -> None:
        if number == 0:
            self.signal = signal.SIGUSR1 if value == 1 else 0  # type: ignore[attr-defined, unused-ignore]
        elif number == 1:
            self.rotations = value
        elif number == 2 and value < signal.NSIG:
            self.signal = max(value, 0)
        elif number == 3:
            self.blocking = not value
        else:
            self.warn(UNKNOWN_OPTION, "RobotOption")


def _point(view: rtb.View, angle: float, distance: float) -> tuple[float, float]:
    direction = view.me.heading + angle
    return view.me.x + distance * math.cos(direction), view.me.y + distance * math.sin(direction)
