"""Lets a compiled bot that has fallen behind skip to each seat's newest view."""

import numpy as np

from fracas_jit import Records

Seen = tuple[Records, tuple[Records, ...]]  # The views of one message, and the rows of their lists.


def newest_only(messages: list[Seen], list_names: list[str]) -> list[Seen]:
    """The same, without each tick that a later view of its seat follows. Its events go first in that one."""
    last = {seat: number for number, (views, _) in enumerate(messages) for seat in views["seat"].tolist()}
    carried: dict[int, Records] = {}
    result = []
    for number, (views, lists) in enumerate(messages):
        kept = views["final"] | np.array([last[seat] == number for seat in views["seat"].tolist()], bool)
        if "events" in list_names:
            at, views = list_names.index("events"), views.copy()
            lists = (*lists[:at], _carry_events(views, lists[at], kept, carried), *lists[at + 1 :])
        result.append((views[kept], lists))
    return result


def _carry_events(views: Records, events: Records, kept: Records, carried: dict[int, Records]) -> Records:
    """Gives the rows of `events` and more, and points the kept views that gain some at their new ones."""
    spans, pieces, total = views["view"]["events"], [events], len(events)
    for index, (seat, (start, count)) in enumerate(zip(views["seat"].tolist(), spans.tolist(), strict=True)):
        rows = events[start : start + count]
        if seat in carried:
            rows = np.concatenate([carried.pop(seat), rows], dtype=events.dtype)
        if not kept[index]:
            carried[seat] = rows
        elif len(rows) > count:
            spans[index] = total, len(rows)
            pieces.append(rows)
            total += len(rows)
    return np.concatenate(pieces, dtype=events.dtype)  # Left to itself, NumPy would drop the padding.
