"""Plays battles from the first tick to the last in one compiled call.

The loop calls the very machine code that a server and its packed bots run, so a seed gives the same battle.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from fracas import Bot
from fracas_bots.training.contest import Contest, hand_in, sort_by_player
from fracas_games.lockstep import Desk
from fracas_jit import Records, compile_function
from fracas_jit.calls import address_of, call

SLOTS = 32  # Enough to share the cost of a call, and few enough to stay in the processor's cache.


class Core(NamedTuple):
    advance: int
    advancing: Any
    observe: int
    observing: Any
    news: Records
    views: Records
    lists: Any
    desk: Desk


class Side(NamedTuple):
    play: int
    own: Any
    places: Records
    place_of_label: Records
    order_words: Records


def play_out(core: Core, sides: Any, owners: Records, places: Records, counts: Records) -> None:
    while True:
        told, _, unattended = call(core.advance, (0, 0, False), core.advancing)
        if told == 0 and not unattended:
            return
        sort_by_player(core.news[:told], owners, places, counts)
        for player in range(len(counts)):
            side, count = sides[player], counts[player]
            call(core.observe, None, (*core.observing, side.places[:count]))
            answered = call(side.play, 0, (core.views[:count], core.lists, *side.own))
            hand_in(core.desk, side.place_of_label, side.order_words, answered)


class Ring(Contest):
    """For any number of one-round battles between bots that have the same code as these."""

    def __init__(self, bots: Sequence[Bot], rules: Mapping[str, object]) -> None:
        super().__init__(bots, range(SLOTS), 1, rules)
        batch = self.batch
        core = Core(
            address_of(batch._advance),
            (*batch._advancing, batch._all, batch._news, batch._ended),
            address_of(batch._observe),
            batch._observing,
            batch._news,
            batch._views,
            batch._lists,
            batch.desk,
        )
        self._by_label = [by_label for _, _, by_label, _ in self._sides]
        sides = tuple(
            Side(address_of(player._play_all), (_untyped(player._own[0]), *player._own[1:]), *arrays)
            for player, *arrays in self._sides
        )
        self._arguments = (core, sides, self._owners, self._places, self._counts)
        self._play_out = compile_function(play_out, self._arguments, subject="the ring")

    def fight(self, battles: Sequence[tuple[Sequence[Bot], int]]) -> Iterator[tuple[list[float], int]]:
        """Takes the bots and the seed of each battle, and gives the players' scores in it and its ticks."""
        for first in range(0, len(battles), SLOTS):
            self._seat(battles[first : first + SLOTS])
            self._play_out(*self._arguments)
            ticks = self.batch.matches["tick"].tolist()
            yield from [([one.score for one in self.batch.scores(slot)], ticks[slot]) for slot in self.slots]

    def _seat(self, battles: Sequence[tuple[Sequence[Bot], int]]) -> None:
        while self.slots:
            self.batch.close(self.slots.pop())
        for player, places in zip(self.players, self._places_by_label, strict=True):
            player.memories.clear()
            del places[1:]
        for bots, seed in battles:
            for player, bot in zip(self.players, bots, strict=True):
                player.bot = bot
            self.slots.append(self._open(seed))
        for array, places in zip(self._by_label, self._places_by_label, strict=True):
            array[: len(places)] = places


def _untyped(memories: Records) -> Records:
    """The same address and length in a type that all bots share, so that one loop serves any line-up."""
    return memories.view(np.uint8)[:: memories.itemsize]
