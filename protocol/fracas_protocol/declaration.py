"""A game as the wire sees it. Schemas and record layouts derive from this one declaration."""

import contextlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct, inspect

from fracas_protocol.errors import FracasError, unknown
from fracas_protocol.layout import Field, PackedLayout, Planner, record


@dataclass(frozen=True, eq=False)
class Declaration:
    """Every field of `order` and `rules` needs a default. Only `view` may hold lists, at its top level.

    A list named `events` holds what happened since the seat's last view; the rest of a view is state.
    """

    name: str
    summary: str
    view: type[Struct]
    order: type[Struct]
    rules: type[Struct]
    first_rival: str | None = None  # The built-in bot that a newcomer is told to try.
    introductory: bool = False  # The game of a newcomer who names none.
    # Rules that hold a file's text, each with that kind of file's suffix. See `fracas_server.rule_files`.
    file_rules: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        for kind in (self.order, self.rules):
            if len(kind.__struct_defaults__) < len(kind.__struct_fields__):
                raise TypeError(f"{kind.__name__}.{kind.__struct_fields__[0]} needs a default")

    @cached_property
    def _plan(self) -> tuple[PackedLayout, Field, dict[str, int]]:
        planner = Planner({})
        view, order, rules = (
            planner.plan(name, inspect.type_info(getattr(self, name))) for name in ("view", "order", "rules")
        )
        sensed = [Field("seat", "i64"), Field("tick", "i64"), Field("round", "i64"), Field("final", "bool")]
        ordered = [Field("seat", "i64"), Field("tick", "i64")]
        layout = PackedLayout(
            record("view", [*sensed, view]), planner.lists, record("order", [*ordered, order])
        )
        return layout, rules, planner.codes

    @property
    def layout(self) -> PackedLayout:
        return self._plan[0]

    @property
    def rules_layout(self) -> Field:
        return self._plan[1]

    @property
    def codes(self) -> dict[str, int]:
        """The number that stands for each enum value and event kind in records."""
        return self._plan[2]


def registered(group: str) -> dict[str, Any]:
    """The entry points of a group by name, not yet loaded."""
    from importlib.metadata import entry_points  # Slow to import, and most bots never need it.

    return {entry.name: entry for entry in sorted(entry_points(group=group), key=lambda entry: entry.name)}


def load_game_part(entry: Any) -> Any:
    try:
        return entry.load()
    except Exception as error:  # Another package's code, which may raise anything.
        raise FracasError(f"Cannot load the game {entry.name} from {entry.value}: {error!r}") from error


def declarations() -> dict[str, Declaration]:
    """Every game that loads, that for newcomers first. Asking for another by name says what is wrong."""
    games = {}
    for name, entry in registered("fracas.declarations").items():
        with contextlib.suppress(FracasError):
            games[name] = load_game_part(entry)
    return dict(sorted(games.items(), key=lambda game: not game[1].introductory))


def find_declaration(game: str) -> Declaration:
    games = registered("fracas.declarations")
    if game.lower() not in games:
        raise unknown("game", game, games)
    declaration: Declaration = load_game_part(games[game.lower()])
    return declaration
