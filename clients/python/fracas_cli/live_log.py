"""Shows what bots print as they print it, each line labelled with the bot's name and tick."""

import asyncio
import sys
from dataclasses import dataclass

from fracas_cli.output import printable

_LONGEST_LINE = 8192
_PROMPT_SECONDS = 0.2


@dataclass
class _Line:
    label: str
    text: str
    timer: asyncio.TimerHandle | None = None


class LiveLog:
    """An unfinished line waits a moment for its end. One that gets none may be a debugger's prompt."""

    def __init__(self) -> None:
        self._unfinished: dict[str, _Line] = {}
        self._mid_line: str | None = None  # Whose line the cursor is on.

    def show(self, name: str, tick: int | None, text: str) -> None:
        label = f"[{name}] " if tick is None else f"[{name} {tick}] "
        *whole, rest = text.split("\n")
        for piece in whole:
            self._unfinished.setdefault(name, _Line(label, "")).text += piece
            self._write(name, "\n")
        if rest:
            line = self._unfinished.setdefault(name, _Line(label, ""))
            line.text += rest
            if len(line.text) > _LONGEST_LINE:
                self._write(name, "\n")
            elif line.timer is None:
                line.timer = asyncio.get_running_loop().call_later(_PROMPT_SECONDS, self._write, name, "")

    def close(self) -> None:
        for name in list(self._unfinished):
            self._write(name, "\n")
        if self._mid_line is not None:
            print(file=sys.stderr)
            self._mid_line = None

    def _write(self, name: str, end: str) -> None:
        line = self._unfinished.pop(name)
        if line.timer:
            line.timer.cancel()
        lead = "" if self._mid_line == name else "\n" * (self._mid_line is not None) + line.label
        print(printable(lead + line.text.removesuffix("\r")) + end, end="", file=sys.stderr, flush=True)
        self._mid_line = None if end else name
