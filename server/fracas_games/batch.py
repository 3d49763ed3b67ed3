"""A batch of matches of one game, with the same rules and number of players."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from fracas_games import lockstep
from fracas_games.chance import STREAM, derive
from fracas_games.game import Game, Score
from fracas_jit import Records, address_of, compile_function
from fracas_protocol.errors import FracasError
from fracas_protocol.layout import WORD_SIZE, Field, dtype, leaves
from fracas_protocol.messages import PlayerResult
from fracas_protocol.records import writer

_NOTHING = memoryview(b"")
_compiled: dict[tuple[object, str], Callable[..., Any]] = {}


class Views(NamedTuple):
    """View records and the rows of their lists. The batch's next `observe` overwrites them."""

    records: Records
    lists: list[Records]


class Core(NamedTuple):
    """All that compiled code needs to drive a batch. A function is an address for `fracas_jit.calls.call`."""

    advance: int
    advancing: Any  # Its arguments.
    observe: int
    observing: Any  # Its arguments, but for the places.
    news: Records
    ended: Records
    views: Records
    lists: Any
    desk: lockstep.Desk


class Batch:
    """Takes order records and gives view records. It grows if more than `slots` matches are opened.

    A slot holds one match. A place is a seat of one: `slot * len(seating) + seat`.
    """

    def __init__(self, game: Game, rules: Any, players: int, slots: int = 1) -> None:
        game.check_players(players)
        self.game, self.rules, self.players = game, rules, players
        self.seating = game.seating(rules, players)
        declaration = game.declaration
        self._order_layout = declaration.layout.order.fields[-1]
        blank = writer(self._order_layout)(declaration.order())
        self._checks, self._enum_values = _checks(self._order_layout, blank, len(declaration.codes))
        self._blank = np.frombuffer(blank, np.int64)
        self._rules = game.constants(rules) if game.constants else _record_of(declaration.rules_layout, rules)
        spans = [at // WORD_SIZE for at, leaf in leaves(declaration.layout.view) if leaf.type == "span"]
        self._totals = np.zeros(len(spans), np.int64)
        self._seeds: dict[int, int] = {}
        self._free: list[int] = []

        seats = len(self.seating)
        self.matches: Records = np.zeros(0, lockstep.MATCH)
        self.seats: Records = np.zeros((0, seats), lockstep.SEAT)
        self.orders: Records = np.zeros((0, seats), dtype(self._order_layout))
        self._streams: Records = np.zeros((0, seats + 1), STREAM)
        self.state = game.create_state(rules, players, 0)
        self._grow(max(slots, 1))
        self._advance = self.compile(lockstep.advance, *self._advancing, self._all, self._news, self._ended)
        shape = {"view_size": declaration.layout.view.size // WORD_SIZE, "spans": np.array(spans, np.int64)}
        self._observe = self.compile(lockstep.observe, *self._observing, self._news, **shape)

    def open(self, seed: int, labels: Sequence[int]) -> int:
        """Begin a match, whose seats' views carry `labels`. The next `advance` gives its first views."""
        if not self._free:
            self._grow(2 * len(self.matches))
        slot = self._free.pop()
        self.seats["label"][slot] = labels
        self.restart(slot, seed)
        return slot

    def restart(self, slot: int, seed: int) -> None:
        """Put a new match, with the same labels, in the place of an open one."""
        self._seeds[slot] = seed
        for rows in self._cleared_bytes:
            rows[slot] = 0
        self._begin_round(slot, 0, 0)

    def next_round(self, slot: int) -> None:
        """Play on in a match whose round has ended."""
        match = self.matches[slot]
        self._begin_round(slot, match["round"] + 1, match["tick"])

    def close(self, slot: int) -> None:
        self.matches[slot] = (lockstep.FREE, 0, 0, 0, False)
        self.seats["asked"][slot] = False
        del self._seeds[slot]
        self._free.append(slot)

    def submit(self, places: Records, orders: Records) -> int:
        """Hand in one packed order record for each place. Gives the worst of `lockstep.submit`'s verdicts."""
        verdict: int = self._submit(self.desk, places, words_of(orders))
        return verdict

    def are_valid(self, order_words: Records) -> bool:
        """For orders that do not come through `submit`. Kernels trust what they are given."""
        return bool(self.compile(lockstep.all_valid, self.desk, order_words)(self.desk, order_words))

    def skip(self, place: int) -> None:
        """Stop waiting for a late seat; the game decides what it does."""
        self.desk.seats["late"][place] = True
        self._excuse(place)

    def forfeit(self, place: int) -> None:
        """Take a seat out of the rest of its match."""
        self.desk.seats["out"][place] = True
        self.desk.order_words[place] = self._blank
        self._excuse(place)

    def advance(self, allowed: Records | None = None) -> tuple[Records, Records, bool]:
        """Move on by a tick each match that has its answers, or only those that `allowed` marks.

        Gives the places that have a new view, the slots whose round is over, and whether some match
        waits for no seat and so could move again. The next call overwrites both arrays.
        """
        mask = self._all if allowed is None else allowed
        told, finished, unattended = self._advance(*self._advancing, mask, self._news, self._ended)
        return self._news[:told], self._ended[:finished], unattended

    def observe(self, places: Records) -> Views:
        """`places` is a contiguous array of 64-bit integers."""
        self._observe(*self._observing, places)
        lists = [rows[:total] for rows, total in zip(self._lists, self._totals.tolist(), strict=True)]
        return Views(self._views[: len(places)], lists)

    def observe_bytes(self, places: Records) -> tuple[memoryview, list[memoryview]]:
        """The same as bytes. NumPy takes microseconds to lend out an array of records."""
        self._observe(*self._observing, places)
        lists = [
            rows[: total * size] if total else _NOTHING
            for (rows, size), total in zip(self._list_bytes, self._totals.tolist(), strict=True)
        ]
        return self._view_bytes[: len(places) * self._views.itemsize], lists

    def scores(self, slot: int) -> Sequence[Score]:
        return self.game.scores(type(self.state)(*(array[slot] for array in self.state)))

    def results(self, slot: int, names: Sequence[str]) -> list[PlayerResult]:
        """Of a match in which no bot failed. They have no ranks yet."""
        scores = zip(names, self.scores(slot), strict=True)
        return [PlayerResult(name, score, wins, "ok", 0, stats) for name, (score, wins, stats) in scores]

    def core(self) -> Core:
        """It holds until the batch grows."""
        advancing = (address_of(self._advance), (*self._advancing, self._all, self._news, self._ended))
        observing = (address_of(self._observe), self._observing)
        return Core(*advancing, *observing, self._news, self._ended, self._views, self._lists, self.desk)

    def changing_arrays(self) -> list[Records]:
        """All that play changes. Writing earlier copies back into them takes the same matches back."""
        return [self.matches, self.seats, self.orders, self._streams, *self.state]

    def _excuse(self, place: int) -> None:
        if self.desk.seats["asked"][place]:
            self.desk.seats["asked"][place] = False
            self.matches["waiting"][place // len(self.seating)] -= 1

    def _begin_round(self, slot: int, number: int, tick: int) -> None:
        seats = len(self.seating)
        entropy = derive(self._seeds[slot], f"round {number}", STREAM.itemsize * (seats + 1))
        self._stream_bytes[slot * len(entropy) : (slot + 1) * len(entropy)] = entropy
        self.desk.order_words[slot * seats : (slot + 1) * seats] = self._blank
        self.matches[slot] = (lockstep.STARTING, number, tick, 0, False)

    def _grow(self, slots: int) -> None:
        self._free += reversed(range(len(self.matches), slots))
        self.matches, self.seats, self.orders, self._streams = (
            grown(array, slots) for array in (self.matches, self.seats, self.orders, self._streams)
        )
        self.seats["slot"] = np.arange(slots)[:, np.newaxis]
        self.state = type(self.state)(*(grown(array, slots) for array in self.state))
        kept = 2 * WORD_SIZE  # A seat's label and slot outlast a restart.
        flags = bytes_of(self.seats).reshape(*self.seats.shape, -1)[..., kept:]
        self._cleared_bytes = [flags, *map(bytes_of, self.state)]
        self._stream_bytes = bytes_of(self._streams).ravel().data
        places = self.seats.size
        layout, bounds = self.game.declaration.layout, self.game.list_bounds(self.rules, self.players)
        if missing := layout.lists.keys() - bounds.keys():
            raise FracasError(f"The `list_bounds` of {self.game.name} give none for `{min(missing)}`.")
        self._views = np.zeros(places, dtype(layout.view))
        self._lists = tuple(np.zeros(places * bounds[name], dtype(row)) for name, row in layout.lists.items())
        self._view_bytes = self._views.view(np.uint8).data
        self._list_bytes = [(rows.view(np.uint8).data, rows.itemsize) for rows in self._lists]
        self._news, self._ended = np.zeros(places, np.int64), np.zeros(slots, np.int64)
        self._all = np.ones(slots, np.bool_)
        order_words = words_of(self.orders.reshape(places))
        self.desk = lockstep.Desk(
            self.matches, self.seats.reshape(places), order_words, self._checks, self._enum_values
        )
        self._advancing = (self.matches, self.seats, self.orders, self._streams, self._rules, self.state)
        outputs = (self._views, words_of(self._views), self._lists, self._totals)
        self._observing = (self.matches, self.seats, self.state, *outputs)

    @cached_property
    def _submit(self) -> Callable[..., Any]:
        return self.compile(lockstep.submit_all, self.desk, self._news, self.desk.order_words)

    def compile(
        self, function: Callable[..., Any], *example: object, **bindings: object
    ) -> Callable[..., Any]:
        """For this game, whose kernels the function finds in its global `game`."""
        key = (self.game, function.__name__)
        if key not in _compiled:
            _compiled[key] = compile_function(
                function,
                example,
                subject=f"the rules of {self.game.name}",
                codes=self.game.declaration.codes,
                bindings={"game": self.game.kernels, **bindings},
                check_bounds=self.game.check_bounds,
            )
        return _compiled[key]


def grown(array: Records, length: int) -> Records:
    """A longer copy, with zeros at the end."""
    longer = np.zeros((length, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer


def bytes_of(array: Records) -> Records:
    """The same memory, a row of bytes for each of its rows. NumPy is far quicker with those than records."""
    return array.view(np.uint8).reshape(len(array), array.nbytes // len(array))


def words_of(records: Records) -> Records:
    """The same memory as rows of 64-bit words."""
    return records.view(np.int64).reshape(len(records), records.itemsize // WORD_SIZE)


def _record_of(layout: Field, value: object) -> Records:
    return np.frombuffer(bytearray(writer(layout)(value)), dtype(layout))


def _checks(order: Field, blank: bytes, codes: int) -> tuple[Records, Records]:
    checks = np.zeros(order.size // WORD_SIZE, lockstep.CHECK)
    checks["blank"] = np.frombuffer(blank, np.int64)
    enum_values = np.zeros((len(checks), max(codes, 1)), np.bool_)
    kinds = {"f64": lockstep.FINITE, "bool": lockstep.FLAG, "enum": lockstep.ENUM}
    for offset, field in leaves(order):
        word = offset // WORD_SIZE
        checks["kind"][word] = kinds.get(field.type, lockstep.ANYTHING)
        checks["suspect"][word] = 0 if field.type == "enum" else lockstep.EXPONENT
        checks["optional"][word] = field.optional
        enum_values[word, list(field.values.values())] = True
    return checks, enum_values
