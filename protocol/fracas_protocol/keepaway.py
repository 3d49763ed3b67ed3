"""Keepaway has soccer's views and orders. The first player keeps the ball, and a round is an episode."""

from typing import Annotated

from msgspec import Meta, Struct

from fracas_protocol.declaration import Declaration
from fracas_protocol.soccer import Noise, Order, View, Vision


class Rules(Struct, frozen=True):
    """The settings of a match."""

    keepers: Annotated[int, Meta(ge=1, le=11, description="How many keep the ball.")] = 3
    takers: Annotated[int, Meta(ge=1, le=11, description="How many try to take it.")] = 2
    size: Annotated[float, Meta(ge=10, le=68, description="The side of the square, in metres.")] = 20.0
    episode_cycles: Annotated[int, Meta(ge=1, le=100_000, description="The longest an episode lasts.")] = 3000
    par_seconds: Annotated[
        float, Meta(ge=0.1, le=10_000, description="An episode this long scores the same for both sides.")
    ] = 10.0
    vision: Vision = "all_round"
    noise: Noise = 1.0
    tireless: Annotated[bool, Meta(description="Stamina comes back at once, as in the benchmark.")] = True


DECLARATION = Declaration(
    "keepaway",
    "Keepers pass the ball round a square for as long as the takers let them.",
    View,
    Order,
    Rules,
    first_rival="takers",
)
