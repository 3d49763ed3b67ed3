"""Judges trees by their battles. Each battle has its own seed, so it does not matter who plays it."""

import contextlib
import functools
import multiprocessing
import os
import signal
import statistics
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import NamedTuple

from fracas_bots.lab import derive_seed
from fracas_bots.training.course import builtin
from fracas_bots.training.evolution.ring import SLOTS, Ring
from fracas_bots.training.evolution.species import find_species
from fracas_protocol.cores import usable_cores
from fracas_protocol.errors import FracasError

WIN, DRAW, LOSS = 3, 1, 0
_BATTLES_IN_A_HEAT = 512


class Fixture(NamedTuple):
    """Battles that every tree has to fight."""

    rivals: tuple[str | bytes, ...]  # Built-in bots by name, or trees by their code.
    battles: int


class Heat(NamedTuple):
    """A worker's job."""

    game: str
    rules: Mapping[str, object]
    seed: int
    purpose: str
    fixtures: Sequence[Fixture]
    trees: Mapping[int, bytes]  # By their number in the population.


class Outcome(NamedTuple):
    points: list[float]
    ticks: int


Workers = Callable[[Callable[[Heat], Outcome], Sequence[Heat]], Iterable[Outcome]]  # Such as `map`.


def points(scores: Sequence[float]) -> float:
    """The first player's: 3, 1 or 0 in a duel. In a melee, the mean of that against each rival."""
    own, *others = scores
    return statistics.fmean([WIN if own > other else DRAW if own == other else LOSS for other in others])


def divide(whole: Heat) -> list[Heat]:
    """Into jobs of a fraction of a second."""
    size = min(SLOTS, -(-_BATTLES_IN_A_HEAT // sum(fixture.battles for fixture in whole.fixtures)))
    trees = list(whole.trees.items())
    return [whole._replace(trees=dict(trees[at : at + size])) for at in range(0, len(trees), size)]


def battle_seed(heat: Heat, tree: int, fixture: int, battle: int) -> int:
    return derive_seed(heat.seed, f"evolution/{heat.purpose}/{tree}/{fixture}", battle)


_rings: dict[object, Ring] = {}
_species, _builtin = functools.cache(find_species), functools.cache(builtin)


def play_heat(heat: Heat) -> Outcome:
    """Each tree's points over all its battles."""
    running = _species(heat.game).bot_running
    trees = {number: running(code) for number, code in heat.trees.items()}
    totals, ticks = dict.fromkeys(trees, 0.0), 0
    for index, fixture in enumerate(heat.fixtures):
        rivals = [
            _builtin(one, heat.game) if isinstance(one, str) else running(one) for one in fixture.rivals
        ]
        entries = [(number, battle) for number in trees for battle in range(fixture.battles)]
        battles = [([trees[tree], *rivals], battle_seed(heat, tree, index, one)) for tree, one in entries]
        names = [one if isinstance(one, str) else None for one in fixture.rivals]
        key = (threading.get_ident(), heat.game, *heat.rules.items(), *names)  # A Dask worker has threads.
        if key not in _rings:
            _rings[key] = Ring(battles[0][0], heat.rules)
        for (number, _), (scores, length) in zip(entries, _rings[key].fight(battles), strict=True):
            totals[number] += points(scores)
            ticks += length
    return Outcome(list(totals.values()), ticks)


@contextlib.contextmanager
def local_workers(count: int | None = None) -> Iterator[Workers]:
    """Processes, one for each core by default. Threads would queue for Python to seat their battles."""
    count = count or usable_cores()
    if count == 1:
        yield map
        return
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield pool.map
    except BrokenExecutor:
        raise FracasError("A worker process died, perhaps for lack of memory. Try fewer --workers.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends if that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
