"""Plays one seed's matches, and checks all that comes out of them."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

import msgspec
import numpy as np

from fracas_games.batch import Batch
from fracas_games.camera import Camera
from fracas_games.game import Game
from fracas_protocol.layout import WORD_SIZE
from fracas_protocol.messages import RoundEnd, Tick
from fracas_server.wire import wire_of

from .cases import Orders, draw_match
from .guards import Exhausted

_THOROUGH_EVERY = 50  # Ticks. A number that is not finite stays so, or else shows in a view.


@dataclass
class Tally:
    seeds: int = 0
    ticks: int = 0
    rounds: int = 0
    fullest: dict[str, float] = field(default_factory=dict)  # The most of its bound that each list used.


def _floats(records: np.ndarray, name: str) -> Iterator[tuple[str, np.ndarray]]:
    for inner in records.dtype.names or ():
        yield from _floats(records[inner], f"{name}.{inner}")
    if records.dtype.kind == "f":
        yield name, records


def _check_finite(**arrays: np.ndarray) -> None:
    for label, array in arrays.items():
        for name, numbers in _floats(array, label):
            assert np.isfinite(numbers).all(), f"{name} is not finite."


class Trial:
    def __init__(self, game: Game, seed: int, tally: Tally) -> None:
        self._game, self._tally, self._random = game, tally, Random(f"{game.name} {seed}")
        self.settings, self.players = draw_match(game, self._random)
        declaration = game.declaration
        self._decode = msgspec.json.Decoder(Tick[declaration.view] | RoundEnd[declaration.view]).decode

    def play(self, kind: type[Batch], slots: int) -> Iterator[None]:
        """Yields after each tick, for as long as it is asked to."""
        game, random = self._game, self._random
        batch = self._batch = kind(game, game.make_rules(self.settings), self.players)
        for _ in range(slots):
            batch.open(random.getrandbits(63), [1] * len(batch.seating))
        camera, orders = Camera(batch), Orders(batch, random.getrandbits(63))
        self._bounds = game.list_bounds(batch.rules, self.players)
        self._tally.seeds += 1
        with contextlib.suppress(Exhausted):
            for tick in range(2**62):
                places, ended, _ = batch.advance()
                for slot in camera.record():
                    camera.rewind(slot)
                views = self._checked_views(places)
                if len(ended) or tick % _THOROUGH_EVERY == 1:
                    self._check_thoroughly(places)
                if len(places):
                    self._answer(places, views, orders.draw(places, views["view"]))
                for slot in ended.tolist():
                    batch.next_round(slot)
                self._tally.ticks += slots
                self._tally.rounds += len(ended)
                yield

    def _answer(self, places: np.ndarray, views: np.ndarray, words: np.ndarray) -> None:
        batch, random = self._batch, self._random
        if random.random() < 0.1:
            batch.skip(random.choice(places))
        if random.random() < 0.0005:
            batch.forfeit(random.choice(places))
        rows = np.column_stack([views["seat"], views["tick"], words])
        batch.submit(places, rows.view(f"V{WORD_SIZE * rows.shape[1]}").ravel())

    def _checked_views(self, places: np.ndarray) -> np.ndarray:
        """All seats' lists share one array, so no index check can see one run into its neighbour's rows."""
        views, lists = self._batch.observe(places)
        names, fullest = list(self._game.declaration.layout.lists), self._tally.fullest
        for name in names:
            rows, bound = int(views["view"][name]["count"].max(initial=0)), self._bounds[name]
            assert rows <= bound, f"A view has {rows} {name}, and room for {bound}."
            fullest[name] = max(fullest.get(name, 0), rows / max(bound, 1))
        _check_finite(view=views["view"], **dict(zip(names, lists, strict=True)))
        return views

    def _check_thoroughly(self, places: np.ndarray) -> None:
        batch = self._batch
        state: dict[str, Any] = batch.state._asdict()
        _check_finite(**state)
        for score in batch.scores(0):
            assert all(map(math.isfinite, [score.score, *score.stats.values()])), f"{score} is not finite."
        some = np.ascontiguousarray(places[:4])
        for message in wire_of(self._game.declaration).messages(*batch.observe_bytes(some)):
            self._decode(msgspec.json.encode(message))  # As a plain bot reads it.
