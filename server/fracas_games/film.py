"""What a game shows of each tick.

A frame is a run of figures, each its kind (from 1) and then its columns, as rounded 32-bit integers.
"""

from typing import Literal, get_args

import msgspec
from msgspec import Struct

from fracas_games.drawing import Drawing
from fracas_jit import Record, Records
from fracas_protocol.errors import FracasError, explain

# The first columns of a recorded row, and a seat's status in it. See `fracas_games.camera`.
ROUND, TICK, MARKS, FIRST_SEAT = range(4)
ON_TIME, LATE, OUT = range(3)
Status = Literal["on_time", "late", "out"]
STATUSES: tuple[Status, ...] = get_args(Status)
_LARGEST = 2.0**31 - 1


class Figure(Struct, frozen=True):
    """A kind of thing in a frame. The first `key` columns tell which one it is, from tick to tick."""

    name: str
    columns: tuple[str, ...]
    key: int = 0


class Film(Struct, frozen=True):
    """A replay carries this, and so can be shown whatever has become of its game.

    A column named `player` indexes the players. The figure named `status` has one row for each of them.
    """

    figures: tuple[Figure, ...]
    marks: tuple[str, ...]  # The moments that a timeline shows: bit 0, bit 1 and so on of a row's MARKS.
    scale: int  # A column holds its value times this.
    drawing: Drawing = Drawing()


NO_FILM = Film((), (), 1)


def check_film(film: Film, game: str) -> None:
    """msgspec checks a Struct only as it reads one, which would be after the replay was written."""
    try:
        msgspec.convert(msgspec.to_builtins(film), Film)
    except msgspec.ValidationError as error:
        raise FracasError(f"The film of {game} is not valid: {explain(error)}.") from None


def add_figure(count: Record, words: Records, kind: int, scale: int, values: tuple[float, ...]) -> None:
    """`values` has a float for each column. A figure that does not fit is counted, so that room is made."""
    at = count.words
    count.words = at + 1 + len(values)
    if count.words <= len(words):
        words[at] = kind
        for index in range(len(values)):
            words[at + 1 + index] = round(min(max(values[index] * scale, -_LARGEST), _LARGEST))
