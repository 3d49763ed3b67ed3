"""What a game gives the batch core."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from msgspec import structs

from fracas_games.drawing import Drawing
from fracas_games.film import NO_FILM, Film
from fracas_jit import Record, Records
from fracas_protocol.declaration import Declaration, find_declaration, load_game_part, registered
from fracas_protocol.errors import FracasError, convert_settings


class Inputs(NamedTuple):
    """All that a tick of one match depends on, besides the game's own state."""

    rules: Record
    round: int
    orders: Records  # One for each seat.
    seats: Records  # `out` is set on a seat that has forfeited.
    streams: Records  # Random: one for each seat, then one for the world. See `fracas_games.chance`.


class Kernels(Protocol):
    """A module of plain functions that the core compiles. `state` is that of one match."""

    def start_round(self, state: Any, inputs: Inputs) -> None:
        """A match begins with its state all zeros; later rounds find what the last one left."""

    def step(self, state: Any, inputs: Inputs) -> bool:
        """Play one tick, and tell whether it ended the round."""

    def must_act(self, state: Any, seat: int) -> bool: ...

    def observe(self, state: Any, seat: int, view: Record, lists: Any) -> None:
        """Fill a zeroed view, and its lists by `append`. Changes no state: it may be called again."""

    def carry_on(self, order: Record) -> None:
        """Turn a late seat's last order into the one that applies in its stead."""


def append(span: Record) -> int:
    """Lengthen a view's list, and give the index of the new row. It holds old data: set every field."""
    span.count += 1
    row: int = span.start + span.count - 1
    return row


class Seat(NamedTuple):
    """A place in a match. In a team game a player has several."""

    player: int
    role: str | None = None
    number: int | None = None


class Score(NamedTuple):
    """A player's total over the rounds so far."""

    score: float
    wins: int
    stats: dict[str, int | float]


def one_seat_each(rules: Any, players: int) -> list[Seat]:
    return [Seat(player) for player in range(players)]


def nothing_to_see(state: Any, count: Record, words: Records) -> int:
    return 0


@dataclass(frozen=True, eq=False)
class Game:
    """Register one under the entry point group `fracas.games`. The functions take (rules, players)."""

    declaration: Declaration
    min_players: int
    max_players: int
    default_rounds: int
    kernels: Kernels
    # Also takes a number of slots. A named tuple of zeroed arrays, each with that first dimension.
    create_state: Callable[[Any, int, int], Any]
    # The most rows that one view can have in each of its lists.
    list_bounds: Callable[[Any, int], Mapping[str, int]]
    # Takes the state of one match instead.
    scores: Callable[[Any], Sequence[Score]]
    seating: Callable[[Any, int], Sequence[Seat]] = one_seat_each
    # Where a bot may bring a team of its own size. Takes the rules and each player's size, or 0, instead.
    with_team_sizes: Callable[[Any, Sequence[int]], Any] | None = None
    # The work of a round, in duels of about a thousand ticks. It decides when compiling and workers pay.
    round_work: int = 1
    # Turning this off makes kernels faster, and lets a wrong index overwrite other memory.
    check_bounds: bool = True
    # What a replay shows. `shoot(state, count, words)` is a kernel that adds figures, and gives the marks.
    film: Film = NO_FILM
    shoot: Callable[[Any, Record, Records], int] = nothing_to_see
    # For rules that are more than numbers, such as a map. Both take the rules alone.
    # `constants` gives an array of one record, always of one type, which kernels get as their rules.
    # It may refuse the rules, and should cache its result. `drawing` replaces the film's own.
    constants: Callable[[Any], Records] | None = None
    drawing: Callable[[Any], Drawing] | None = None

    @property
    def name(self) -> str:
        return self.declaration.name

    def make_rules(self, settings: Mapping[str, object], team_sizes: Sequence[int] = ()) -> Any:
        """`team_sizes` are those that the players ask for, with 0 for one that leaves it to the rules."""
        rules = convert_settings(settings, self.declaration.rules, "rule")
        if any(team_sizes):
            if not self.with_team_sizes:
                raise FracasError(f"In {self.name} a bot cannot choose its `team_size`.")
            rules = self.with_team_sizes(rules, team_sizes)
        if self.constants:
            self.constants(rules)
        return rules

    def film_for(self, rules: Any) -> Film:
        return structs.replace(self.film, drawing=self.drawing(rules)) if self.drawing else self.film

    def team_size(self, settings: Mapping[str, object], players: int) -> int:
        """The most seats that one player has."""
        seating = self.seating(self.make_rules(settings), players)
        return max(Counter(seat.player for seat in seating).values())

    @property
    def usual_team_size(self) -> int:
        return self.team_size({}, self.min_players)

    def state_bytes(self, rules: Any, players: int) -> int:
        """What one match takes in memory, which some rules make a great deal."""
        return sum(
            math.prod(array.shape[1:]) * array.itemsize for array in self.create_state(rules, players, 0)
        )

    def check_match(
        self, settings: Mapping[str, object], players: int, team_sizes: Sequence[int] = ()
    ) -> None:
        """Refuses now what would fail once it began, such as rules that leave no room for the players."""
        self.check_players(players)
        rules = self.make_rules(settings, team_sizes)
        self.seating(rules, players)
        self.create_state(rules, players, 0)

    def check_players(self, players: int) -> None:
        if not self.min_players <= players <= self.max_players:
            allowed = " to ".join(map(str, sorted({self.min_players, self.max_players})))
            raise FracasError(f"A match of {self.name} takes {allowed} bots, not {players}.")


_games: dict[str, Game] = {}


def find_game(name: str) -> Game:
    if name not in _games:
        declared, entries = find_declaration(name).name, registered("fracas.games")
        if declared not in entries:
            raise FracasError(f"{declared} is declared, but has no entry point in the group fracas.games.")
        _games[name] = load_game_part(entries[declared])
    return _games[name]
