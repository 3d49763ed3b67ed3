"""Each seat's clock: when it was asked, and what is left in its time bank."""

import numpy as np

from fracas_games.lockstep import EARLY, STALE, TAKEN, Desk, submit
from fracas_jit import Records

# `heard_at` is when it last answered a tick, in time or late. Nothing else that it sends is a sign of life.
CLOCK = np.dtype([("session", "i8"), ("asked_at", "f8"), ("heard_at", "f8"), ("bank", "f8")], align=True)
BANK_DEADLINES = 10
LARGEST_BANK = 2.0
REFILL = 0.1  # The share of the time that a prompt answer left unused, which goes back into the bank.


def full_bank(deadline: float) -> float:
    return min(BANK_DEADLINES * deadline, LARGEST_BANK)


def accept(
    desk: Desk,
    clocks: Records,
    troubles: Records,
    session: int,
    places: Records,
    rows: Records,
    now: float,
    allowance: float,
    most_banked: float,
) -> tuple[int, int, bool, float]:
    """Hand in a session's rows of (seat, tick, order), passing over those for seats not at this table.

    Lists (row, verdict) in `troubles` for each that was not simply taken. Returns how many were
    answers, how many troubles, whether a match now has all its answers, and the seconds they took in all.
    """
    answers = troubled = 0
    complete, waited = False, 0.0
    for index in range(len(rows)):
        label = rows[index, 0]
        place = places[(label - 1) % len(places)]
        if place >= len(clocks) or clocks[place].session != session or desk.seats[place].label != label:
            continue
        clock = clocks[place]
        verdict = submit(desk, place, rows[index, 1], rows[index, 2:])
        if verdict != STALE and verdict != EARLY:
            answers += 1
            clock.heard_at = now
            complete |= desk.matches[desk.seats[place].slot].waiting == 0
            waited += now - clock.asked_at
            spare = allowance - (now - clock.asked_at)
            clock.bank = min(max(clock.bank + (spare if spare < 0 else REFILL * spare), 0.0), most_banked)
        if verdict != TAKEN:
            troubles[troubled, 0], troubles[troubled, 1] = index, verdict
            troubled += 1
    return answers, troubled, complete, waited
