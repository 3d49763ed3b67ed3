"""Moves a batch and its bots on without leaving compiled code.

The loop calls the very machine code that a server and its packed bots run, so a seed gives the same match.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from fracas_bots.training.contest import hand_in, sort_by_player
from fracas_games.batch import Batch, words_of
from fracas_games.lockstep import Desk
from fracas_jit import Records
from fracas_jit.calls import address_of, call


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
    place_of_label: Records
    order_words: Records


class Loop(NamedTuple):
    core: Core
    sides: Any
    owners: Records  # By seat: the side that plays it.
    places: Records  # By side: those that have a new view.
    counts: Records


def move_on(loop: Loop) -> tuple[bool, int]:
    """By a tick, each match that has its answers. Tells whether any moved, and counts the new views."""
    told, _, unattended = call(loop.core.advance, (0, 0, False), loop.core.advancing)
    return told > 0 or unattended, told


def answer(loop: Loop, told: int) -> None:
    """Show each side its new views. A match in which one goes unanswered waits."""
    core = loop.core
    sort_by_player(core.news[:told], loop.owners, loop.places, loop.counts)
    for index in range(len(loop.counts)):
        side, count = loop.sides[index], loop.counts[index]
        call(core.observe, None, (*core.observing, loop.places[index, :count]))
        answered = call(side.play, 0, (core.views[:count], core.lists, *side.own))
        hand_in(core.desk, side.place_of_label, side.order_words, answered)


def side_of(play: Callable[..., Any], own: Sequence[Records], place_of_label: Records) -> Side:
    """`play` takes views, their lists and `own`, like `fracas.packed.play_all`. `own` ends in its orders."""
    return Side(address_of(play), tuple(map(_untyped, own)), place_of_label, words_of(own[-1]))


def loop_of(batch: Batch, sides: Sequence[Side], owners: Sequence[int]) -> Loop:
    """The batch must not grow afterwards."""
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
    places = np.zeros((len(sides), batch.seats.size), np.int64)
    return Loop(core, tuple(sides), np.array(owners, np.int64), places, np.zeros(len(sides), np.int64))


def _untyped(records: Records) -> Records:
    """The same address and length in a type that all bots share, so that one loop serves any line-up.

    The callee takes it for contiguous records, and so never looks at its stride.
    """
    return records.view(np.uint8)[: len(records)]
