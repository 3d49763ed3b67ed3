"""The compiled part of the batch core: who owes an order, and which matches can move on.

A *slot* holds one match. A *place* is a seat of one: `slot * seats in a match + seat`.
"""

from typing import Any, NamedTuple

import numpy as np

from fracas_games.game import Inputs, Kernels
from fracas_jit import UNBOUND, Record, Records
from fracas_jit.rows import row_of
from fracas_protocol.layout import ABSENT

FREE, STARTING, PLAYING, ROUND_OVER = range(4)
MATCH = np.dtype(
    [("phase", "i8"), ("round", "i8"), ("tick", "i8"), ("waiting", "i8"), ("moved", "?")], align=True
)
# `label` is what the seat is called in its views. `slot` follows from its place, but dividing is slow.
SEAT = np.dtype(
    [("label", "i8"), ("slot", "i8"), *((flag, "?") for flag in ("asked", "late", "was_late", "out"))],
    align=True,
)

# What `submit` makes of an order. INVALID has the index of the offending word added to it.
TAKEN, STALE, EARLY, INVALID = range(4)
# How one word of an order is checked.
ANYTHING, FINITE, FLAG, ENUM = range(4)
# A word can be invalid only if it has all the bits of `suspect`.
CHECK = np.dtype([("kind", "i8"), ("suspect", "i8"), ("optional", "?"), ("blank", "i8")], align=True)
EXPONENT = 0x7FF << 52

# Bound when a function is compiled for a game. Being constants, they let the loops over them unroll.
game: Kernels = UNBOUND
view_size: int = UNBOUND  # In words.
spans: Records = UNBOUND  # By list: the word of a view at which its (start, count) lies.


class Desk(NamedTuple):
    """What it takes to hand in orders, in the same types for every game."""

    matches: Records
    seats: Records  # By place.
    order_words: Records  # By place: the orders, as rows of 64-bit words.
    checks: Records  # By word.
    enum_values: Records  # By word and code: whether that code is allowed there.


def submit(desk: Desk, place: int, tick: int, words: Records) -> int:
    """Take a seat's order, if it owes one for that tick. An invalid one counts as empty."""
    seat = desk.seats[place]
    match = desk.matches[seat.slot]
    if tick > match.tick:
        return EARLY
    if tick < match.tick or not seat.asked:
        return STALE
    seat.asked = False
    match.waiting -= 1
    order = desk.order_words[place]
    for index in range(len(words)):
        word, check = words[index], desk.checks[index]
        if word & check.suspect == check.suspect and not is_valid(desk, index, word):
            for each in range(len(words)):
                order[each] = desk.checks[each].blank
            return INVALID + index
        order[index] = int(word & 0xFF != 0) if check.kind == FLAG else word
    return TAKEN


def is_valid(desk: Desk, index: int, word: int) -> bool:
    """Whether an order may have that word at that index."""
    check = desk.checks[index]
    if check.kind == FINITE:
        valid = word & EXPONENT != EXPONENT
    else:
        valid = check.kind != ENUM or (
            0 <= word < desk.enum_values.shape[1] and desk.enum_values[index, word]
        )
    return valid or (check.optional and word == ABSENT)


def all_valid(desk: Desk, orders: Records) -> bool:
    for row in range(len(orders)):
        for index in range(orders.shape[1]):
            if not is_valid(desk, index, orders[row, index]):
                return False
    return True


def submit_all(desk: Desk, places: Records, rows: Records) -> int:
    """Hand in rows of (seat, tick, order), one for each place. Gives the worst verdict."""
    worst = TAKEN
    for index in range(len(rows)):
        worst = max(worst, submit(desk, places[index], rows[index, 1], rows[index, 2:]))
    return worst


def advance(
    matches: Records,
    seats: Records,
    orders: Records,
    streams: Records,
    rules: Records,
    state: Any,
    allowed: Records,
    news: Records,
    ended: Records,
) -> tuple[int, int, bool]:
    """Move each allowed match that has its answers on by a tick.

    Lists the places that have a new view in `news`, and the slots whose round ended in `ended`.
    Returns how many of each, and whether some match waits for nobody and could move again.
    """
    told = finished = 0
    unattended = False
    for slot in range(len(allowed)):
        match = matches[slot]
        if match.waiting > 0 or not allowed[slot] or match.phase == FREE or match.phase == ROUND_OVER:
            continue
        inputs = Inputs(rules[0], match.round, orders[slot], seats[slot], streams[slot])
        match.moved = True
        for index in range(len(inputs.seats)):
            seat = inputs.seats[index]
            seat.was_late, seat.late = seat.late, False
            if seat.was_late:
                game.carry_on(inputs.orders[index])
        if match.phase == STARTING:
            game.start_round(row_of(state, slot), inputs)
            match.phase = PLAYING
        else:
            match.tick += 1
            if game.step(row_of(state, slot), inputs):
                match.phase = ROUND_OVER
                ended[finished] = slot
                finished += 1
        for index in range(len(inputs.seats)):
            seat = inputs.seats[index]
            seat.asked = not seat.out and match.phase == PLAYING and game.must_act(row_of(state, slot), index)
            match.waiting += seat.asked
            if seat.asked or (match.phase == ROUND_OVER and not seat.out):
                news[told] = slot * len(inputs.seats) + index
                told += 1
        unattended |= match.phase == PLAYING and match.waiting == 0
    return told, finished, unattended


def observe(
    matches: Records,
    seats: Records,
    state: Any,
    views: Records,
    view_words: Records,
    lists: Any,
    totals: Records,
    places: Records,
) -> None:
    """Write the views of `places`, and how many rows of each list they use in all."""
    for which in range(len(spans)):
        totals[which] = 0
    for index in range(len(places)):
        slot = seats.flat[places[index]].slot
        seat = places[index] - slot * seats.shape[1]
        words = view_words[index]
        for word in range(view_size):
            words[word] = 0
        for which in range(len(spans)):
            words[spans[which]] = totals[which]
        address(views[index], matches[slot], seats[slot, seat])
        game.observe(row_of(state, slot), seat, views[index]["view"], lists)  # numba reserves `.view`.
        for which in range(len(spans)):
            totals[which] += words[spans[which] + 1]


def address(view: Record, match: Record, seat: Record) -> None:
    view.seat = seat.label
    view.tick = match.tick
    view.round = match.round
    view.final = match.phase == ROUND_OVER
