"""Echo: a game unlike tanks in every way that the core allows. Each view shows the last order applied.

Two teams, each of a captain and some runners, act one seat at a time. `raise` scores its `bid`.
"""

import os
import sys
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta, Struct

from fracas_games.game import Game, Score, Seat, append
from fracas_protocol.declaration import Declaration
from fracas_protocol.layout import dtype


class Rules(Struct, frozen=True):
    runners: Annotated[int, Meta(ge=1, le=5)] = 1
    turns: int = 12


class Order(Struct, omit_defaults=True, forbid_unknown_fields=True):
    move: Literal["pass", "raise"] = "pass"
    side: Literal["left", "right"] | None = None
    bid: float | None = None
    say: Annotated[str, Meta(max_length=4)] = ""
    loud: bool = False


class View(Struct):
    turn: int
    last: Order
    totals: list[float]


class State(NamedTuple):
    clock: np.ndarray
    last: np.ndarray
    totals: np.ndarray


DECLARATION = Declaration("echo", "A toy.", View, Order, Rules)
CLOCK = np.dtype([("turn", "i8"), ("seats", "i8")], align=True)


def install(folder):
    """Gives the PYTHONPATH on which it is an installed game."""
    info = folder / "echo-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: echo\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[fracas.declarations]\necho = toy_game:DECLARATION\n[fracas.games]\necho = toy_game:GAME\n"
    )
    return os.pathsep.join([str(folder), os.path.dirname(__file__)])


def copy_order(source, target):
    target.move, target.side, target.bid = source.move, source.side, source.bid
    target.say, target.loud = source.say, source.loud


def start_round(state, inputs):
    state.clock.turn, state.clock.seats = 0, len(inputs.seats)
    copy_order(inputs.orders[0], state.last)


def step(state, inputs):
    seat = state.clock.turn % state.clock.seats
    order = inputs.orders[seat]
    copy_order(order, state.last)
    if order.move == "raise" and order.bid == order.bid:
        state.totals[seat % 2] += order.bid
    state.clock.turn += 1
    return state.clock.turn >= inputs.rules.turns


def must_act(state, seat):
    return seat == state.clock.turn % state.clock.seats


def observe(state, seat, view, lists):
    view.turn = state.clock.turn
    copy_order(state.last, view.last)
    for team in range(2):
        lists[0][append(view.totals)] = state.totals[team]


def carry_on(order):
    order.move = "pass"


def create_state(rules, players, slots):
    last = dtype(DECLARATION.layout.order.fields[-1])
    return State(np.zeros(slots, CLOCK), np.zeros(slots, last), np.zeros((slots, 2)))


def seating(rules, players):
    roles = ["captain"] + ["runner"] * rules.runners
    return [Seat(team, role, number) for number, role in enumerate(roles, 1) for team in range(2)]


GAME = Game(
    DECLARATION,
    min_players=2,
    max_players=2,
    default_rounds=1,
    kernels=sys.modules[__name__],
    create_state=create_state,
    list_bounds=lambda rules, players: {"totals": 2},
    scores=lambda state: [Score(total, 0, {}) for total in state.totals.tolist()],
    seating=seating,
)
