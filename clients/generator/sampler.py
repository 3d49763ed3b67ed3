"""A game without rules, which has a field of every kind. The test vectors play it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fracas_protocol.declaration import Declaration


class Rules(Struct, frozen=True):
    size: int = 10
    weather: Literal["calm", "storm"] = "calm"


class Point(Struct, frozen=True):
    x: float = 0.0
    y: float = 0.0


class Order(Struct, omit_defaults=True, forbid_unknown_fields=True):
    ticks_seen: int = 0
    final_events: int = 0
    power: float = 1.5
    brake: bool = False
    gear: Literal["low", "high", "4-wheel"] = "low"
    towards: Point = Point(0.0, 2.0)
    aim: float | None = None
    target: Annotated[int, Meta(ge=0)] | None = None
    side: Literal["left", "right"] | None = None
    say: Annotated[str, Meta(max_length=8)] = ""


class Bump(Struct, tag_field="kind", tag="bump"):
    force: float
    at: Point


class Call(Struct, tag_field="kind", tag="call"):
    force: float
    caller: int


class TimeUp(Struct, tag_field="kind", tag="time_up"):
    pass


class View(Struct):
    """`default` and `type` are keywords in some of the languages."""

    default: bool
    type: int
    heard: Annotated[str, Meta(max_length=300)]
    repeat: int
    marks: list[Point]
    readings: list[float]
    events: list[Bump | Call | TimeUp]
    obey: bool
    wish: Order
    range: float | None = None


SAMPLER = Declaration("sampler", "A field of every kind.", View, Order, Rules)
