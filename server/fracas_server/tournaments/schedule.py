"""What every format is made of, and the formats whose pairings are known from the start."""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fracas_games.chance import derive
from fracas_server.tournaments.ledger import Array, Fixture, Ledger
from fracas_server.tournaments.settings import EventSettings

Group = tuple[int, ...]


class Draw(NamedTuple):
    """All that a schedule depends on, besides results. Entrants are numbered in the order entered."""

    entrants: int
    seats: int
    settings: EventSettings
    key: int

    @property
    def repeats(self) -> int:
        return self.settings.repeats or self.seats


class Stage(NamedTuple):
    """Matches that do not depend on each other. The next stage is drawn when all are played."""

    name: str
    first: int
    groups: Callable[[], Iterable[Group]]
    count_of_groups: int
    repeats: int
    seats: int = 2
    byes: Sequence[int] = ()
    eliminates: bool = False

    @classmethod
    def of(cls, name: str, first: int, groups: Sequence[Group], draw: Draw) -> "Stage":
        return cls(name, first, lambda: groups, len(groups), draw.repeats, draw.seats)

    @property
    def size(self) -> int:
        return self.count_of_groups * self.repeats

    def fixtures(self) -> Iterator[Fixture]:
        """Every group plays out one seed before any group starts on its next."""
        numbers = itertools.count(self.first)
        for done in range(0, self.repeats, self.seats):
            turns = min(self.seats, self.repeats - done)
            for group in self.groups():
                for turn in range(turns):
                    yield Fixture(next(numbers), group[turn:] + group[:turn], turn, turns)

    def totals(self, ledger: Ledger, field: str, entrants: int) -> Array:
        """Each entrant's sum of that field of the ledger, over this stage."""
        rows = ledger.rows[self.first : self.first + self.size]
        return np.bincount(rows["player"].ravel(), rows[field].ravel(), entrants)


def circle(entrants: int, turn: int) -> Iterator[Group]:
    """One turn of the circle method, in which everyone plays once. With an odd number, `turn` sits out."""
    rim = entrants - 1 + entrants % 2
    if rim < entrants:
        yield (turn, rim) if turn % 2 else (rim, turn)
    for step in range(1, rim // 2 + 1):
        pair = (turn + step) % rim, (turn - step) % rim
        yield pair if step % 2 else pair[::-1]


def circle_turns(entrants: int) -> int:
    return entrants - 1 + entrants % 2


def round_robin(draw: Draw, ledger: Ledger) -> Iterator[Stage]:
    def groups() -> Iterator[Group]:
        for turn in range(circle_turns(draw.entrants)):
            yield from circle(draw.entrants, turn)

    yield Stage("Round robin", 0, groups, math.comb(draw.entrants, 2), draw.repeats)


def gauntlet(draw: Draw, ledger: Ledger) -> Iterator[Stage]:
    challengers = draw.settings.challengers or 1
    rivals = draw.entrants - challengers

    def groups() -> Iterator[Group]:
        for turn, challenger in itertools.product(range(rivals), range(challengers)):
            pair = challenger, challengers + (turn + challenger) % rivals
            yield pair[::-1] if turn % 2 else pair

    yield Stage("Gauntlet", 0, groups, challengers * rivals, draw.repeats)


def melee(draw: Draw, ledger: Ledger) -> Iterator[Stage]:
    """Shuffles of the entrants, end to end, are cut into groups. All are full, and all play as often."""
    entrants, seats = draw.entrants, draw.seats
    asked, step = (
        draw.settings.stages or math.ceil((entrants - 1) / (seats - 1)),
        seats // math.gcd(entrants, seats),
    )
    shuffles = math.ceil(asked / step) * step

    def groups() -> Iterator[Group]:
        chance = random.Random(derive(draw.key, "groups", 16))
        group: list[int] = []
        for _ in range(shuffles):
            # Of `random`, only this call is promised to give the same in every version of Python.
            order = sorted(range(entrants), key=lambda _: chance.random())
            filling = [player for player in order[:seats] if player not in group][: seats - len(group)]
            for player in filling + [player for player in order if player not in filling]:
                group.append(player)
                if len(group) == seats:
                    yield tuple(group)
                    group = []

    yield Stage("Melee", 0, groups, shuffles * entrants // seats, draw.repeats, seats)
