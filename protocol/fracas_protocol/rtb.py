"""What a RealTimeBattle robot senses and can order. Metres, seconds, and radians anticlockwise from +x."""

import math
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, field

from fracas_protocol.declaration import Declaration

BODY, CANNON, RADAR = 1, 2, 4
NEVER = 1e10  # The distance to nothing, and the limit of a turn that has none.
MAX_ARENA_LENGTH = 32_768

Object = Literal["nothing", "robot", "shot", "wall", "cookie", "mine"]
Parts = Annotated[int, Meta(description="A sum of 1 for the body, 2 for the cannon and 4 for the radar.")]


def _within(least: float, most: float, description: str) -> Any:
    return Meta(ge=least, le=most, description=description)


class Options(Struct, frozen=True):
    """The rules that are numbers."""

    step_seconds: Annotated[float, _within(0.001, 1, "The time that passes in a tick.")] = 0.05
    timeout: Annotated[float, _within(0, 100_000, "Seconds after which a round is drawn.")] = 120.0
    coordinates: Annotated[
        int, _within(0, 2, "What a robot is told of its place: 0 nothing, 1 relative to its start, 2 all.")
    ] = 2
    body_turn_limit: Annotated[float, _within(0, 1000, "Radians a second.")] = math.pi / 4
    cannon_turn_limit: Annotated[float, _within(0, 1000, "Radians a second.")] = math.pi / 2
    radar_turn_limit: Annotated[float, _within(0, 1000, "Radians a second.")] = 2 * math.pi / 3
    max_acceleration: Annotated[float, _within(0, 1000, "The engine's most, forwards.")] = 2.0
    min_acceleration: Annotated[float, _within(-1000, 0, "The engine's most, backwards.")] = -0.5
    start_energy: Annotated[float, _within(0.001, 1e6, "A robot's energy when a round begins.")] = 100.0
    max_energy: Annotated[float, _within(0.001, 1e6, "The most energy that a robot can hold.")] = 120.0
    energy_levels: Annotated[int, _within(1, 1_000_000, "Energy is told to the nearest multiple.")] = 10
    shot_speed: Annotated[float, _within(0.001, 10_000, "Added to the shooter's own velocity.")] = 10.0
    shot_min_energy: Annotated[float, _within(0, 1e6, "A weaker shot is not fired.")] = 0.5
    shot_max_energy: Annotated[float, _within(0, 1e6, "The most charge that a cannon holds.")] = 30.0
    shot_refill: Annotated[float, _within(0, 1e6, "Charge gained a second.")] = 10.0
    shot_radius: Annotated[float, _within(0.001, 100, "A shot's size.")] = 0.1
    shooting_penalty: Annotated[float, _within(0, 1, "The share of a shot that its shooter loses.")] = 0.075
    gravity: Annotated[float, _within(0, 1000, "Multiplies both frictions.")] = 9.82
    air_resistance: Annotated[float, _within(0, 1000, "The share of speed lost a second.")] = 0.005
    roll_friction: Annotated[float, _within(0, 1000, "Along the body, with the brake off.")] = 0.002
    slide_friction: Annotated[float, _within(0, 1000, "Across the body, and along it if braking.")] = 0.1
    robot_radius: Annotated[float, _within(0.001, 100, "A robot's size.")] = 0.5
    robot_mass: Annotated[float, _within(0, 1e6, "Multiplies the damage of a collision.")] = 1.0
    front_width: Annotated[float, _within(0, 7, "The whole angle of a robot's front.")] = math.pi / 3
    front_bounce: Annotated[float, _within(0, 1, "How well the front rebounds.")] = 0.7
    front_hardness: Annotated[float, _within(0, 1000, "How much the front hurts.")] = 0.9
    front_protection: Annotated[float, _within(0, 1, "The share of damage that the front stops.")] = 0.9
    side_bounce: Annotated[float, _within(0, 1, "How well the rest of a robot rebounds.")] = 0.7
    side_hardness: Annotated[float, _within(0, 1000, "How much the rest hurts.")] = 0.5
    side_protection: Annotated[float, _within(0, 1, "The share of damage that the rest stops.")] = 0.5
    cookie_min_energy: Annotated[float, _within(0, 1e6, "The least that a cookie gives.")] = 10.0
    cookie_max_energy: Annotated[float, _within(0, 1e6, "The most that a cookie gives.")] = 15.0
    cookie_rate: Annotated[float, _within(0, 1000, "New cookies a second, on average.")] = 0.03
    cookie_radius: Annotated[float, _within(0.001, 100, "A cookie's size.")] = 0.3
    mine_min_energy: Annotated[float, _within(0, 1e6, "The least that a mine takes.")] = 15.0
    mine_max_energy: Annotated[float, _within(0, 1e6, "The most that a mine takes.")] = 25.0
    mine_rate: Annotated[float, _within(0, 1000, "New mines a second, on average.")] = 0.06
    mine_radius: Annotated[float, _within(0.001, 100, "A mine's size.")] = 0.3
    arena_scale: Annotated[float, _within(0.001, 1000, "Multiplies every length in the arena.")] = 1.0


class Rules(Options, frozen=True):
    """The settings of a match."""

    arena: Annotated[
        str,
        Meta(
            max_length=MAX_ARENA_LENGTH,
            description="square, orbit, stadium, hangar, or an .arena file, sent as its text.",
        ),
    ] = "square"


class Me(Struct, gc=False):
    """Your own robot. Place and speed are those after this tick's turning, and before its move."""

    x: Annotated[float, Meta(description="Like `y` and `heading`, 0 if the rule `coordinates` is 0.")]
    y: float
    heading: Annotated[float, Meta(description="Never wrapped: it counts whole turns.")]
    speed: Annotated[float, Meta(description="Never negative.")]
    cannon_angle: Annotated[float, Meta(description="From the body's heading.")]
    energy: Annotated[float, Meta(description="To the nearest multiple of `energy_levels`.")]
    charge: Annotated[float, Meta(description="The most energy that a shot can have now.")]
    alive: Annotated[bool, Meta(description="False only in the view that ends a round.")]
    shots_lost: Annotated[
        int, Meta(description="How many of your shots in this round vanished, as too many were in flight.")
    ] = 0


class Radar(Struct, gc=False):
    """The first thing on one ray from your centre. In a round's first view it is nothing."""

    object: Object
    distance: Annotated[float, Meta(description="To its edge; 1e10 for nothing.")]
    angle: Annotated[float, Meta(description="The radar's, from the body's heading.")]
    energy: Annotated[float, Meta(description="A robot's, rounded like your own; otherwise 0.")]
    teammate: Annotated[bool, Meta(description="It is a robot that named the same `team` as you.")]
    earlier_events: Annotated[int, Meta(description="How many of this tick's events came before it.")]


class _Event(Struct, tag_field="kind", gc=False):
    pass


class Collision(_Event, tag="collision"):
    """You touched something, or were shot."""

    kind: ClassVar[Literal["collision"]] = "collision"
    object: Object
    angle: Annotated[float, Meta(description="Where, from the body's heading. Not wrapped.")]


class RotationReached(_Event, tag="rotation_reached"):
    """A `rotate_by` or a `rotate_to` is complete."""

    kind: ClassVar[Literal["rotation_reached"]] = "rotation_reached"
    parts: Parts


class SweepReversed(_Event, tag="sweep_reversed"):
    """A sweep came to one of its ends."""

    kind: ClassVar[Literal["sweep_reversed"]] = "sweep_reversed"
    parts: Parts


Event = Collision | RotationReached | SweepReversed


class View(Struct, gc=False):
    """All that a robot knows after a tick."""

    time: Annotated[float, Meta(description="Seconds since this round began: 0 in its first view.")]
    robots_left: Annotated[int, Meta(description="How many are alive, you included.")]
    me: Me
    radar: Radar
    events: Annotated[list[Event], Meta(description="Oldest first.")]


class Turn(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """How one part turns from now on. The body can neither `rotate_to` nor `sweep`."""

    kind: Literal["keep", "rotate", "rotate_by", "rotate_to", "sweep"] = "keep"
    speed: Annotated[
        float, Meta(description="Radians a second, up to the part's limit. Signed for `rotate` and `sweep`.")
    ] = 0.0
    angle: Annotated[float, Meta(description="The amount of `rotate_by`, or the goal of `rotate_to`.")] = 0.0
    low: Annotated[float, Meta(description="The clockwise end of a `sweep`.")] = 0.0
    high: Annotated[float, Meta(description="The anticlockwise end of a `sweep`.")] = 0.0


class Order(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """New commands. Engine, brake and turns hold until they are changed, so a field left out keeps them."""

    accelerate: Annotated[float | None, Meta(description="Clamped to the engine's range, -0.5 to 2.")] = None
    brake: Annotated[float | None, Meta(description="0 to 1. It does not cut the engine.")] = None
    shoot: Annotated[float, Meta(description="A shot's energy, as far as the charge goes.")] = 0.0
    body: Turn = field(default_factory=Turn)
    cannon: Turn = field(default_factory=Turn)
    radar: Turn = field(default_factory=Turn)
    team: Annotated[int, Meta(description="In a round's first order, any number but 0 joins that team.")] = 0


DECLARATION = Declaration(
    "rtb",
    "Robots with momentum, a cannon and one radar ray, by RealTimeBattle's rules.",
    View,
    Order,
    Rules,
    first_rival="rotate-and-fire",
    file_rules=(("arena", ".arena"),),
)
