"""What an experiment works with. Register `async def run(lab) -> list[Row]` under `fracas.experiments`."""

import contextlib
import hashlib
import math
import statistics
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from fracas.learning import Played as Played
from fracas.learning import read_dump
from fracas_protocol.bot_options import dump_name
from fracas_protocol.errors import FracasError, convert_settings

if TYPE_CHECKING:
    from matplotlib.figure import Figure

T = TypeVar("T")
Play = Callable[[str, Sequence[str], Sequence[int], int, Mapping[str, object]], Awaitable[list[Played]]]


class Row(Struct):
    """`low` and `high` bound a 95% interval."""

    measure: str
    published: float | None
    ours: float
    low: float
    high: float

    @classmethod
    def of(cls, measure: str, samples: Iterable[float], published: float | None = None) -> "Row":
        """The mean of independent samples, with Student's interval. One sample has no width."""
        from scipy.special import stdtrit

        values = [float(sample) for sample in samples]
        mean, count = statistics.fmean(values), len(values)
        half = stdtrit(count - 1, 0.975) * statistics.stdev(values) / math.sqrt(count) if count > 1 else 0
        return cls(measure, published, mean, mean - float(half), mean + float(half))


def derive_seed(seed: int, purpose: str, number: int) -> int:
    """Different purposes never share a seed, so no learner is judged on a match that it trained in."""
    return int.from_bytes(hashlib.shake_256(f"{seed}/{purpose}/{number}".encode()).digest(8)) >> 1


@contextlib.contextmanager
def saved_figure(path: Path | None) -> Iterator["Figure"]:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 5), layout="constrained")
    yield figure
    if path:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            figure.savefig(path, dpi=110)
        except OSError as error:
            raise FracasError(f"Cannot write {path}: {error.strerror}.") from None


@dataclass
class Lab:
    quick: bool
    seed: int
    out: Path | None
    scratch: Path  # Removed afterwards.
    say: Callable[[str], None]
    _settings: Mapping[str, object]
    _play: Play

    def seeds(self, purpose: str, count: int) -> list[int]:
        return [derive_seed(self.seed, f"experiment/{purpose}", number) for number in range(count)]

    def settings(self, kind: type[T]) -> T:
        """What `--set` gave, as a Struct with defaults. Call it before playing."""
        settings, self._settings = convert_settings(self._settings, kind, "setting"), {}
        return settings

    async def play(
        self,
        game: str,
        bots: Sequence[str],
        seeds: Sequence[int],
        rounds: int,
        rules: Mapping[str, object] | None = None,
    ) -> list[Played]:
        """One match for each seed, over TCP and with no deadline. Gather many calls to keep the cores busy.

        When it returns, any `save` and `dump` files are written.
        """
        if self._settings:
            raise FracasError("This experiment takes no --set.")
        return await self._play(game, bots, seeds, rounds, rules or {})

    def dump(self, folder: Path, played: Played, player: int = 0) -> dict[str, Any]:
        """The memory, after that match, of the bot that was given `dump=FOLDER`."""
        return read_dump(folder / dump_name(played.id, player))

    def figure(self, name: str) -> contextlib.AbstractContextManager["Figure"]:
        return saved_figure(self.out / f"{name}.png" if self.out else None)
