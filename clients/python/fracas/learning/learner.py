"""A memory with a model, which it loads before a match and may save after it."""

import functools
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from fracas.learning.course import Course
from fracas.learning.files import Arrays, read_model, write_arrays, write_model
from fracas.learning.flat import fill, flatten
from fracas.memory import Memory
from fracas_protocol.bot_options import MODEL_SUFFIX, dump_name
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import End, Start


@dataclass
class _Team:
    """The seats that one player has in one match. They are written together, when the last has ended."""

    playing: int = 0
    model: dict[str, Any] = field(default_factory=dict)
    dump: dict[str, Any] = field(default_factory=dict)


_teams: dict[tuple[str, int], _Team] = {}


@functools.lru_cache(4)
def _read_once(path: Path, kind: str, *version: int) -> Arrays:
    return read_model(path, kind)


@dataclass
class Learner(Memory):
    """Extend it with a field `brain`, a dataclass of numbers and arrays. That is the model."""

    kind: ClassVar[str] = "learner"  # Kept in the file, so that no other bot's model is taken for its own.
    shipped: ClassVar[Path | None] = None
    course: ClassVar[Course] = Course()

    learning: bool = True  # The bot's own code honours this.
    model: str = ""  # A file, or `none`. By default the `save` file if there is one, else the shipped model.
    save: str = ""
    dump: str = ""

    if TYPE_CHECKING:

        def __post_init__(self) -> None:
            self.brain: Any

    def untrained(self, start: Start) -> None:
        """Fill the brain when there is no model. Draw any chance from `start.seed`."""

    def part(self, start: Start) -> str:
        """In a team, a name for this member's brain in the one file."""
        return ""

    def adopt(self, arrays: Arrays) -> None:
        """Fill the brain from a model. Raises ValueError if that does not fit."""
        fill(self.brain, arrays)

    def check(self) -> None:
        super().check()
        if not hasattr(self, "brain"):
            raise FracasError(f"{type(self).__name__} extends Learner, so it needs a field called brain.")
        if self.save and not self.save.endswith(MODEL_SUFFIX):
            raise FracasError(f"Bad option: the name of the `save` file must end in {MODEL_SUFFIX}.")
        if self.save and os.path.exists(self.save):
            try:
                read_model(Path(self.save), self.kind)
            except FracasError as error:
                raise FracasError(
                    f"{error}\nA bot saves only over a model of its own kind. Delete it, or name another."
                ) from None
        if model := self._read():
            part, slash, _ = next(iter(model)).rpartition("/")
            self._take(model, part + slash)

    def begin(self, start: Start) -> None:
        super().begin(start)
        model, part = self._read(), self.part(start)
        self._prefix = part and f"{part}/"
        if not self._take(model, self._prefix):
            self.untrained(start)
        if self.save or self.dump:
            _teams.setdefault((start.match, start.you), _Team(model=dict(model))).playing += 1

    def finish(self, end: End) -> None:
        super().finish(end)
        if not (self.save or self.dump):
            return
        key = (self.start.match, self.you)
        team = _teams[key]
        team.playing -= 1
        team.model |= flatten(self.brain, self._prefix)
        team.dump |= flatten(self, self._prefix) if self.dump else {}
        if not team.playing:
            del _teams[key]
            if self.dump:
                write_arrays(Path(self.dump, dump_name(*key)), f"memory of {self.kind}", team.dump)
            if self.save:
                write_model(Path(self.save), self.kind, team.model)

    def _source(self) -> Path | None:
        if self.model:
            return None if self.model.lower() == "none" else Path(self.model)
        return Path(self.save) if self.save and os.path.exists(self.save) else self.shipped

    def _read(self) -> Arrays:
        path = self._source()
        if path is None:
            return {}
        if not os.path.isfile(path):
            raise FracasError(f"There is no model {path}.")
        status = path.stat()
        return _read_once(path, self.kind, status.st_ino, status.st_mtime_ns, status.st_size)

    def _take(self, model: Arrays, prefix: str) -> bool:
        """Tells whether the model has that part."""
        own = {name.removeprefix(prefix): array for name, array in model.items() if name.startswith(prefix)}
        try:
            if own:
                self.adopt(own)
        except (ValueError, KeyError, IndexError) as error:
            raise FracasError(
                f"The model {self._source()} does not fit this bot and its options: {error}. "
                "Give the options that it was trained with, or model=none."
            ) from None
        return bool(own)
