"""What a game gives evolution. Register a module under the entry point group `fracas.species`."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Protocol

from fracas import Bot
from fracas_protocol.declaration import find_declaration, registered
from fracas_protocol.errors import FracasError

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Program(Protocol):
    size: int
    code: bytes  # All that a worker or a checkpoint needs of it.


class Breeder(Protocol):
    """Makes the programs of one instruction set. All its chance comes from `random`."""

    def ramped(self, count: int, height: int, random: Random) -> Sequence[Program]: ...

    def cross(self, mother: Any, father: Any, random: Random) -> tuple[Program, Program]: ...

    def mutate(self, tree: Any, random: Random) -> Program: ...

    def decode(self, code: bytes) -> Program:
        """Raises ValueError for anything but a program's `code`."""

    def write(self, tree: Any, comment: str) -> str: ...


class Species(Protocol):
    BOT: str  # The built-in bot that plays a program, given as its option `tree`.

    def breeder(self, instructions: int, max_height: int) -> Breeder:
        """Raises FracasError if either is beyond it."""

    def bot_running(self, code: bytes) -> Bot:
        """All such bots share their compiled code."""

    def draw(self, file: Path | None) -> "Figure":
        """What `Breeder.write` wrote, or else the shipped program."""


def find_species(game: str | None) -> Species:
    """The game may be left out while only one has trees."""
    known = registered("fracas.species")
    name = find_declaration(game).name if game else next(iter(known)) if len(known) == 1 else None
    if name not in known:
        raise FracasError(f"Name a game whose bots can evolve: {', '.join(known)}.")
    species: Species = known[name].load()
    return species
