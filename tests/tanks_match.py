"""One match of tanks on the batch core, played by hand."""

import math

import numpy as np

from fracas_games.batch import Batch
from fracas_games.game import find_game
from fracas_protocol.layout import dtype
from fracas_protocol.tanks import DECLARATION

GAME = find_game("tanks")
ORDER = dtype(DECLARATION.layout.order)
KINDS = {code: kind for kind, code in DECLARATION.codes.items()}


class Match:
    """One match, at its first views."""

    def __init__(self, players=2, seed=0, batch=None, **rules):
        self.batch = batch or Batch(GAME, GAME.make_rules(rules), players)
        self.seats = len(self.batch.seating)
        self.slot = self.batch.open(seed, range(self.seats))
        self.places = self.slot * self.seats + np.arange(self.seats)
        self.advance()

    @property
    def tanks(self):
        return self.batch.state.tanks[self.slot]

    def put(self, seat, x, y, heading=0, **more):
        """Set a tank down, with a cold gun."""
        angles = dict.fromkeys(("body", "gun", "radar"), math.radians(heading))
        for name, value in dict(x=x, y=y, left=x - 18, bottom=y - 18, heat=0, **angles, **more).items():
            self.tanks[seat][name] = value

    def submit(self, *orders):
        """An order for each seat, empty if left out. A seat with None gives no answer."""
        records = np.zeros(self.seats, ORDER)
        records["tick"] = self.batch.matches["tick"][self.slot]
        for record, order in zip(records, orders, strict=False):
            for name, value in (order or {}).items():
                record["order"][name] = value
        answering = np.ones(self.seats, bool)
        answering[: len(orders)] = [order is not None for order in orders]
        self.batch.submit(self.places[answering], records[answering])

    def advance(self):
        told, ended, _ = self.batch.advance()
        self.told = [place % self.seats for place in told.tolist() if place in self.places]
        self.over = self.slot in ended

    def step(self, *orders):
        self.submit(*orders)
        self.advance()

    def next_round(self):
        self.batch.next_round(self.slot)
        self.advance()

    def view(self, seat):
        records, lists = self.batch.observe(self.places[seat : seat + 1])
        seen = {name: rows.copy() for name, rows in zip(DECLARATION.layout.lists, lists, strict=True)}
        return {
            **seen,
            **{name: records[0]["view"][name].copy() for name in ("turn", "others", "mates", "me")},
        }

    def kinds(self, seat):
        return [KINDS[kind] for kind in self.view(seat)["events"]["kind"]]

    def bits(self, seat):
        return b"".join(part.tobytes() for part in self.view(seat).values())
