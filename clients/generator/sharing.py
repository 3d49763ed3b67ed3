"""What declarations have in common. Their schema spells it out each time, but the clients should not."""

import sys
from collections.abc import Sequence
from typing import Annotated, Literal, get_args, get_origin

from fracas_protocol.declaration import Declaration

_TAKEN = {"Bot", "Game", "Object", "Record", "Seat", "String"}  # By a language, or by its client.


def lender_of(game: Declaration, games: Sequence[Declaration]) -> str | None:
    """The game from whose module it imports its view and order."""
    for other in games:
        at_home = other.rules.__module__ == other.view.__module__ != game.rules.__module__
        if at_home and (other.view, other.order) == (game.view, game.order):
            return other.name
    return None


def enum_names(game: Declaration) -> dict[frozenset[str], str]:
    """By their words, the enums that its modules name, as in `Team = Literal["ours", "theirs"]`."""
    names: dict[frozenset[str], str] = {}
    for part in (game.view, game.order, game.rules):
        for name, value in vars(sys.modules[part.__module__]).items():
            kind = get_args(value)[0] if get_origin(value) is Annotated else value
            if get_origin(kind) is Literal and name[0].isupper():
                names.setdefault(frozenset(get_args(kind)), name + "Kind" * (name in _TAKEN))
    return names
