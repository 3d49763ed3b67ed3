"""What a shooter and a goalkeeper sense and can order. Left and right are always the shooter's."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from fracas_protocol.declaration import Declaration

# The grid. Directions, angles, powers and winds reach as far below 0 as above it; heights start at 0.
WIDEST_KICK, HIGHEST_KICK, HARDEST_KICK = 3, 3, 1
WIDEST_DIVE, HIGHEST_DIVE = 2, 2
STRONGEST_WIND = 10
MOST_KICKS = 10_000_000

Phase = Annotated[Literal["learn", "play"], Meta(description="Only the kicks of `play` score.")]
Wind = Annotated[int, Meta(description="Metres a second, blowing to the right.")]
Direction = Annotated[int, Meta(description="-3 to 3, from left to right. 2 is just inside the post.")]
Angle = Annotated[int, Meta(description="-2 to 2: the kick's direction that a dive covers.")]
Power = Annotated[int, Meta(description="-1 is soft and 1 hard, if the rule `power` is on.")]


class Rules(Struct, frozen=True):
    """The settings of a match."""

    learn_kicks: Annotated[
        int, Meta(ge=0, le=MOST_KICKS, description="Kicks that begin each round, and do not score.")
    ] = 1000
    play_kicks: Annotated[int, Meta(ge=1, le=MOST_KICKS, description="Kicks that follow, and score.")] = 100
    change_ends: Annotated[
        bool, Meta(description="The bots swap roles after each round. Otherwise the first always shoots.")
    ] = True
    sight: Annotated[
        Literal["exact", "rough", "blind"], Meta(description="How well the keeper sees a kick before diving.")
    ] = "exact"
    power: Annotated[bool, Meta(description="The shooter also picks how hard to kick.")] = False
    wind: Annotated[
        int, Meta(ge=0, le=STRONGEST_WIND, description="The strongest crosswind, in metres a second.")
    ] = 0
    gravity: Annotated[float, Meta(ge=0, le=20, description="Metres a second squared; Earth has 9.81.")] = 0.0


class Kick(Struct, gc=False):
    """A shooter's choice."""

    direction: Direction
    height: Annotated[int, Meta(description="0 to 3, from the ground up. 2 is just under the bar.")]
    power: Power


class Dive(Struct, gc=False):
    """A keeper's choice."""

    angle: Angle
    height: Annotated[int, Meta(description="0 to 2: the kick's height that it covers.")]


class _Event(Struct, tag_field="kind", gc=False):
    phase: Phase
    wind: Wind
    kick: Kick
    seen: Annotated[Kick, Meta(description="The kick as the keeper saw it.")]
    dive: Dive
    x: Annotated[float, Meta(description="Where the ball reached the line: metres right of the middle.")]
    y: Annotated[float, Meta(description="And metres above the ground.")]


class Goal(_Event, tag="goal"):
    """The last kick went in."""

    kind: ClassVar[Literal["goal"]] = "goal"


class Save(_Event, tag="save"):
    """The keeper stopped the last kick."""

    kind: ClassVar[Literal["save"]] = "save"


class Miss(_Event, tag="miss"):
    """The last kick went wide or over."""

    kind: ClassVar[Literal["miss"]] = "miss"


Event = Goal | Save | Miss


class View(Struct, gc=False):
    """All that a player knows when it is its turn."""

    role: Annotated[Literal["shooter", "keeper"], Meta(description="Yours, in this round.")]
    phase: Phase
    taken: Annotated[int, Meta(description="The kicks of this round before this one.")]
    wind: Wind
    seen: Annotated[Kick, Meta(description="This kick as a keeper sees it. All 0 if blind, or the shooter.")]
    events: Annotated[list[Event], Meta(description="What became of the kick before.")]


class Order(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A kick or a dive. A field left out is 0; values beyond the limits are clamped."""

    direction: Direction = 0
    angle: Angle = 0
    height: Annotated[int, Meta(description="0 to 3 for a kick, and 0 to 2 for a dive.")] = 0
    power: Power = 0


DECLARATION = Declaration(
    "shootout",
    "Penalty kicks between a shooter and a goalkeeper, who first have time to learn.",
    View,
    Order,
    Rules,
    first_rival="goalkeeper",
)
