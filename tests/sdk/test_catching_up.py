"""A compiled bot that has fallen behind does as a plain one does."""

import socket
from dataclasses import dataclass

import msgspec
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import fracas
from fracas.link import Link
from fracas.player import Player
from fracas_protocol.address import Address
from fracas_protocol.codec import MessagePack
from fracas_protocol.declaration import Declaration
from fracas_protocol.layout import dtype
from fracas_protocol.messages import PROTOCOL, Error, Hello, RoundEnd, Start, Tick, Ticks

SEATS = (1, 2, 3)


class Digit(msgspec.Struct):
    value: int
    padded: bool = False


class View(msgspec.Struct):
    others: list[Digit]
    events: list[Digit]


class Order(msgspec.Struct):
    digest: int = 0


GAME = Declaration("digits", "", View, Order, Order)


@dataclass
class Memory(fracas.Memory):
    digest: int = 0


def digest(view, memory):
    """Depends on every call, and on the order of what it is shown."""
    for event in view.events:
        memory.digest = (31 * memory.digest + event.value) % 1_000_003
    memory.digest = 31 * memory.digest + view.others[0].value


def tick(view, memory, order):
    digest(view, memory)
    order.digest = memory.digest


def packed(messages):
    views, lists = np.zeros(len(messages), dtype(GAME.layout.view)), {}
    for sensed, one in zip(views, messages, strict=True):
        sensed["seat"], sensed["tick"], sensed["final"] = (
            one.seat,
            getattr(one, "tick", 0),
            type(one) is RoundEnd,
        )
    for name, row in GAME.layout.lists.items():
        rows = []
        for span, one in zip(views["view"][name], messages, strict=True):
            span["start"], span["count"] = len(rows), len(getattr(one.view, name))
            rows += map(msgspec.structs.astuple, getattr(one.view, name))
        lists[name] = np.array(rows, dtype(row)).tobytes()
    return Ticks(GAME.name, views.tobytes(), lists)


sightings = st.tuples(st.booleans(), st.lists(st.integers(1, 9), max_size=3))


@settings(max_examples=60)
@given(st.lists(st.dictionaries(st.sampled_from(SEATS), sightings, min_size=1), min_size=2, max_size=6))
def test_it_answers_each_seats_newest_tick_with_the_events_merged(turns):
    bot = fracas.Bot(GAME, tick, Memory, digest, compiled=True)
    for_plain = [Start(seat, "match", GAME.name, 0, ["me"], 9, 7, 100, {}) for seat in SEATS]
    for_packed = list(for_plain)
    for number, turn in enumerate(turns):
        messages = []
        for seat, (final, values) in turn.items():
            view = View([Digit(number)], list(map(Digit, values)))
            messages.append(RoundEnd(seat, 0, view) if final else Tick(seat, number, 0, view))
        for_plain += messages
        for_packed += [packed(messages), Error("late", "")]
    orders = b"".join(acts.orders for acts in bot.player(len(SEATS), packed=True).answer(for_packed))
    expected = bot.player(len(SEATS), packed=False).answer(for_plain)
    assert sorted(np.frombuffer(orders, dtype(GAME.layout.order)).tolist()) == sorted(
        (act.seat, act.tick, (act.order.digest,)) for act in expected
    )


def test_a_backlog_longer_than_one_read_reaches_the_bot_at_once(monkeypatch):
    backlog = [Error("late", "x" * 30_000)] * 3
    server, client = socket.socketpair()
    server.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**18)
    server.sendall(MessagePack(2**20).encode([*backlog, Error("goodbye", "", fatal=True)]))
    heard, player = [], Player(fracas.Bot(GAME, tick))
    monkeypatch.setattr(player, "answer", lambda messages: heard.append(messages) or [])
    monkeypatch.setattr(Link, "_connect", lambda link: client)
    with server:
        Link(Address("localhost", 0), Hello(PROTOCOL, "me", [GAME.name]), player).play()
    assert heard == [backlog]
