"""Words and drawings for the bot's owner, shown beside the tick in the viewer.

They cost nothing when the match is not recorded, and do nothing in compiled code.
"""

import itertools
from collections.abc import Callable
from typing import Any, TypeVar

from fracas.memory import Memory
from fracas_protocol.messages import LOG_CHARACTERS, MOST_SHAPES, Circle, Draw, Label, Line, Log

_SHAPE_BYTES = 80  # At most, besides a label's text.
_DRAW_BYTES = 60_000  # The server hangs up on a message of 64 KiB.

Function = TypeVar("Function", bound=Callable[..., Any])


def _plain_only(function: Function) -> Function:
    vars(function)["plain_only"] = True  # `fracas_jit` compiles it to nothing.
    return function


@_plain_only
def log(memory: Memory, text: str) -> None:
    if memory.start.notes:
        memory.unsent.append(str(text))


@_plain_only
def line(memory: Memory, x1: float, y1: float, x2: float, y2: float, color: str | None = None) -> None:
    """In the game's coordinates. A colour is written `#rrggbb`."""
    if memory.start.notes:
        memory.unsent.append(Line(x1, y1, x2, y2, color))


@_plain_only
def circle(memory: Memory, x: float, y: float, radius: float, color: str | None = None) -> None:
    if memory.start.notes:
        memory.unsent.append(Circle(x, y, radius, color))


@_plain_only
def label(memory: Memory, x: float, y: float, text: str, color: str | None = None) -> None:
    if memory.start.notes:
        memory.unsent.append(Label(x, y, str(text)[:200], color))


def take_notes(memory: Memory, tick: int | None) -> list[Log | Draw]:
    """The messages for what has gathered."""
    seat, notes, memory.unsent = memory.start.seat, memory.unsent, []
    text = "".join(f"{note}\n" for note in notes if isinstance(note, str))
    drawn = [note for note in notes if not isinstance(note, str)][:MOST_SHAPES]
    sizes = itertools.accumulate(_SHAPE_BYTES + len(getattr(shape, "text", "").encode()) for shape in drawn)
    shapes = [shape for shape, size in zip(drawn, sizes, strict=True) if size <= _DRAW_BYTES]
    if len(shapes) < len(drawn):
        text = f"[{len(drawn) - len(shapes)} shapes were left out, as their labels are too long.]\n{text}"
    messages: list[Log | Draw] = [Log(text[:LOG_CHARACTERS], seat, tick)] if text else []
    return [*messages, Draw(shapes, seat, tick)] if shapes else messages
