"""Moves a batch and its bots on without leaving compiled code.

The loop calls the very machine code that a server and its packed bots run, so a seed gives the same match.
It knows that code and its arrays only by their addresses, and so is compiled once for all line-ups of a game.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from fracas.packed import Side
from fracas_games import lockstep
from fracas_games.batch import Batch, Core
from fracas_jit import Record, Records, address_of, compile_function
from fracas_jit.calls import REFERENCE, call, reference_to, words_at

_SIDE = np.dtype([("play", "i8"), ("own", REFERENCE, len(Side._fields) - 1), ("shown", "i8")])
_compiled: dict[object, Callable[..., Any]] = {}


class Parts(NamedTuple):
    """A `Loop` as compiled code takes it."""

    core: Core
    sides: Records
    owners: Records  # By place: the side that plays it.
    place_of_row: Records  # By side, and by a seat's label less 1.
    shown: Records  # By side: the places that it was last shown, as many as its record says.


def play_ticks(parts: Parts, ticks: int) -> tuple[bool, int]:
    """Stops early when a round ends. Tells whether any match moved, and counts the rounds that ended."""
    moved, ended = True, 0
    while ticks > 0 and moved and ended == 0:
        moved, told, ended = move_on(parts)
        answer(parts, told)
        ticks -= 1
    return moved, ended


def move_on(parts: Parts) -> tuple[bool, int, int]:
    """By a tick, each match that has its answers. Also counts the new views, and the rounds that ended."""
    told, ended, unattended = call(parts.core.advance, (0, 0, False), parts.core.advancing)
    return told > 0 or unattended, told, ended


def answer(parts: Parts, told: int) -> None:
    """Show each side its new views. A match in which one goes unanswered waits."""
    core, sides = parts.core, parts.sides
    for index in range(len(sides)):
        sides[index].shown = 0
    for new in range(told):
        index = parts.owners[core.news[new]]
        parts.shown[index, sides[index].shown] = core.news[new]
        sides[index].shown += 1
    for index in range(len(sides)):
        side = sides[index]
        if side.shown > 0:
            call(core.observe, None, (*core.observing, parts.shown[index, : side.shown]))
            give_orders(parts, index, side.play, (core.views[: side.shown], core.lists))


def give_orders(parts: Parts, index: int, function: int, arguments: Any) -> None:
    """Call a function with `arguments` and a side's own arrays, and hand in the orders that it fills."""
    own: Record = parts.sides[index].own
    arrays = (
        words_at(own[0].address, own[0].length),
        words_at(own[1].address, own[1].length),
        words_at(own[2].address, own[2].length),
        words_at(own[3].address, own[3].length),
    )
    count = call(function, 0, (*arguments, *arrays))
    desk = parts.core.desk
    size = 2 + desk.order_words.shape[1]  # In words: (label, tick, order).
    for at in range(count):
        row = words_at(own[3].address + 8 * size * at, size)
        lockstep.submit(desk, parts.place_of_row[index, row[0] - 1], row[1], row[2:])


class Loop:
    """`owners` gives the side that plays each seat of a match. The batch must not grow afterwards."""

    def __init__(self, batch: Batch, sides: Sequence[Side], owners: Sequence[int]) -> None:
        self.batch, self.sides = batch, sides
        by_place = np.tile(np.array(owners, np.int64), len(batch.matches))
        place_of_row, labels = np.zeros((len(sides), len(by_place)), np.int64), np.zeros_like(by_place)
        for index in range(len(sides)):
            places = np.flatnonzero(by_place == index)
            place_of_row[index, : len(places)], labels[places] = places, np.arange(1, len(places) + 1)
        # By slot: what to open it with. Each side's seats count from 1.
        self.labels: list[list[int]] = labels.reshape(batch.seats.shape).tolist()
        records = [(address_of(play), list(map(reference_to, own)), 0) for play, *own in sides]
        self.parts = Parts(
            batch.core(), np.array(records, _SIDE), by_place, place_of_row, np.zeros_like(place_of_row)
        )

    def play(self, ticks: int) -> tuple[bool, list[int]]:
        """That many, or up to the end of a round. Gives whether any match moved, and the slots that ended."""
        game = self.batch.game
        if game not in _compiled:
            _compiled[game] = compile_function(play_ticks, (self.parts, ticks), subject="training")
        moved, ended = _compiled[game](self.parts, ticks)
        return moved, self.parts.core.ended[:ended].tolist()

    def last_shown(self, side: int) -> Records:
        """The places whose views it got in the latest tick."""
        return self.parts.shown[side, : self.parts.sides["shown"][side]]
