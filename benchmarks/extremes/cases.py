"""Rules and orders at and beyond their limits, drawn from each game's declaration."""

import math
from random import Random
from typing import Any

import numpy as np
from msgspec import inspect

from fracas_games.batch import Batch
from fracas_games.game import Game
from fracas_protocol.errors import FracasError
from fracas_protocol.layout import ABSENT, WORD_SIZE, Field, bare, leaves

_LARGEST = np.finfo(float).max
_SIZES = [0, 5e-324, 1e-300, 1e-9, 0.1, 1, math.pi, 90, 180, 360, 1e10, 2.0**63, 1e154, 1e300, _LARGEST]
_FLOATS = np.array([sign * size for size in _SIZES for sign in (1.0, -1.0)])
_INTEGERS = np.array([0, 1, -1, 11, 12, 17, 18, 63, 64, 2**31 - 1, 2**31, -(2**31), 2**63 - 1, -(2**63)])
# For the rules that are text, by their names.
_TEXTS = {
    "teams": ["", "16,16", "16,1", "1,16", "5,5,5,5,5,5,2", "2,1,3"],
    "arena": [
        *("square", "orbit", "stadium", "hangar", "boundary 0 0 4 4", "boundary -1e6 -1e6 1e6 1e6"),
        "boundary -2 -2 2 2 inner_circle 1e6 1e6 0 0 3",
        "boundary -9 -9 9 9 inner_circle 1e6 0 0 0 9 arc 0 0 0 0 0 0 0 0 circle 1 0 1 1 0 "
        "arc 1e6 0 0 0 2 2 -3 3",
        "boundary 0 0 40 2 closed_polygon 1 0 0 4 0 0 40 0 40 2 0 2 exclusion_point -1 -1",
        "scale 1e6 boundary -1e6 -1e6 1e6 1e6 poly_curve 1 1 1e6 0 0 1e-300 0 L 1e-300 A 1e6 0 T 1e6 L 1e6 C",
    ],
}


def _extreme_rule(name: str, kind: inspect.Type, random: Random) -> Any:
    match kind:
        case inspect.BoolType():
            return random.random() < 0.5
        case inspect.LiteralType(values=values):
            return random.choice(values)
        case inspect.StrType():
            return random.choice(_TEXTS[name])
    whole = isinstance(kind, inspect.IntType)
    largest = 2**63 - 1 if whole else float(_LARGEST)
    least, most = -largest if kind.ge is None else kind.ge, largest if kind.le is None else kind.le
    between = least + (most / 2 - least / 2) * 10 ** -random.uniform(0, 5)
    barely = least + 1 if whole else math.nextafter(least, most)
    return random.choice([least, least, most, most, barely, int(between) if whole else between])


def draw_match(game: Game, random: Random) -> tuple[dict[str, Any], int]:
    """Rules and a number of players that the game accepts. A few of the rules are extreme, or all."""
    fields, share = inspect.type_info(game.declaration.rules).fields, random.choice([0.1, 0.3, 0.6, 1])
    while True:
        chosen = [field for field in fields if random.random() < share]
        settings = {field.name: _extreme_rule(field.name, bare(field.type)[0], random) for field in chosen}
        some = random.randint(game.min_players, min(game.max_players, 8))
        players = random.choice([game.min_players, some, game.max_players])
        try:
            game.check_match(settings, players)
        except FracasError:
            continue
        return settings, players


class Orders:
    """Each seat has a temper: how often it changes a field of its order, and how often to an extreme."""

    def __init__(self, batch: Batch, seed: int) -> None:
        self._batch, self._random = batch, np.random.default_rng(seed)
        self._fields = [*leaves(batch.game.declaration.layout.order.fields[-1])]
        self._records = np.zeros(batch.seats.size, batch.orders.dtype)
        self._words = self._records.view(np.int64).reshape(len(self._records), -1)
        self._words[:] = batch.desk.order_words
        self._restless = self._random.choice([0.01, 0.1, 1], (len(self._words), 1))
        self._stock = self._fresh(max(256, 2 * len(self._words)))

    def _fresh(self, count: int) -> np.ndarray:
        words = np.zeros((count, self._words.shape[1]), np.int64)
        wild = self._random.random(words.shape) < self._random.choice([0, 0.1, 1], (count, 1))
        for offset, field in self._fields:
            for at in range(offset // WORD_SIZE, (offset + field.size) // WORD_SIZE):
                words[:, at] = np.where(wild[:, at], *self._choices(field, count))
                if field.optional:
                    words[self._random.random(count) < 0.3, at] = ABSENT
        return words

    def _choices(self, field: Field, count: int) -> tuple[np.ndarray, np.ndarray]:
        """An extreme word and an ordinary one, for each of that many orders."""
        random = self._random
        if field.type == "f64":
            usual = random.normal(0.5, 1, count) * random.choice([1, 5, 50], count)
            return random.choice(_FLOATS, count).view(np.int64), usual.view(np.int64)
        if field.type == "i64":
            return random.choice(_INTEGERS, count), random.integers(-3, 20, count)
        others = {"bool": [0, 1], "text": [0, int.from_bytes(b"xxxxxxxx")]}
        return (random.choice(others.get(field.type) or [*field.values.values()], count),) * 2

    def draw(self, places: np.ndarray, views: np.ndarray) -> np.ndarray:
        """The order records, as words, that answer those views."""
        fresh = self._stock[self._random.integers(len(self._stock), size=len(places))]
        changed = self._random.random(fresh.shape) < self._restless[places]
        self._words[places] = np.where(changed, fresh, self._words[places])
        records = self._records[places]
        if "ball" in views.dtype.names:
            self._chase(records, views)
        return records.view(np.int64).reshape(len(places), -1)

    def _chase(self, orders: np.ndarray, views: np.ndarray) -> None:
        """Footballers who never came near the ball would leave the referee nothing to do."""
        me, ball, codes = views["me"], views["ball"], self._batch.game.declaration.codes
        way = ball["x"] - me["x"] + 1j * (ball["y"] - me["y"])
        bearing = (np.angle(way, deg=True) - me["body"] + 180) % 360 - 180
        keen, near = ball["seen"] & (self._random.random(len(views)) < 0.9), abs(way) < 1.1
        running, ahead = keen & ~near, abs(bearing) < 20
        touches = self._random.choice([codes[one] for one in ("kick", "kick", "tackle", "catch")], len(views))
        orders["action"][keen] = np.where(near, touches, np.where(ahead, codes["dash"], codes["turn"]))[keen]
        aimed = running | (keen & (orders["action"] == codes["catch"]))
        orders["direction"][aimed], orders["power"][running] = bearing[aimed], 100
        orders["right_power"].view(np.int64)[running], orders["turn_neck"][keen] = ABSENT, -me["neck"][keen]
