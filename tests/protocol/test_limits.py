"""A packed order meets the limits of its declaration, as a plain one does."""

from typing import Annotated

import pytest
from msgspec import Meta, Struct

from fracas_protocol import tanks
from fracas_protocol.declaration import Declaration
from fracas_protocol.limits import limits_of
from fracas_protocol.records import writer


class Kick(Struct, frozen=True):
    angle: float = 0.0
    power: Annotated[float, Meta(le=100)] = 0.0


class Order(Struct):
    target: Annotated[int, Meta(ge=0)] | None = 3
    kick: Kick = Kick()
    say: Annotated[str, Meta(max_length=3)] = ""


GAME = Declaration("limited", "", Kick, Order, Kick)


@pytest.mark.parametrize(
    ("order", "faults"),
    [
        (Order(), []),
        (Order(None, Kick(999, 100), "😀é😀"), []),
        (Order(target=-2), ["Expected `int` >= 0 for `target`"]),
        (Order(kick=Kick(0, 101)), ["Expected `float` <= 100.0 for `power`"]),
        (Order(say="four"), ["Expected `str` of length <= 3 for `say`"]),
    ],
)
def test_each_breach_is_named(order, faults):
    record = writer(GAME.layout.order, "seat", "tick", "order")(1, 0, order)
    assert [fault for limit in limits_of(GAME) if (fault := limit.fault(record))] == faults


def test_a_game_without_limits_has_nothing_to_check():
    assert limits_of(tanks.DECLARATION) == []
