"""What a wrestler senses and can order. Lengths are metres from the ring's middle, and times are ticks."""

from typing import Annotated

from msgspec import Meta, Struct

from fracas_protocol.declaration import Declaration


class Rules(Struct, frozen=True):
    radius: Annotated[float, Meta(ge=5, le=50, description="The ring's, as a round begins.")] = 10.0
    ticks: Annotated[int, Meta(ge=1, le=100_000, description="How long the ring takes to vanish.")] = 600


class Body(Struct):
    x: float
    y: float
    vx: float
    vy: float


class View(Struct):
    ring: Annotated[float, Meta(description="Its radius now.")]
    me: Body
    rivals: Annotated[list[Body], Meta(description="Those that are still in the ring.")]


class Order(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The way to push. One that is longer than 1 is shortened to that."""

    x: float = 0.0
    y: float = 0.0


DECLARATION = Declaration(
    "sumo", "Shove the others off a shrinking ring.", View, Order, Rules, first_rival="bull"
)
