"""What a tank senses and can order. x runs right and y up; angles are degrees, clockwise from north."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from fracas_protocol.declaration import Declaration
from fracas_protocol.messages import MAX_TEAM_SIZE, whole

MAX_TANKS, LARGEST_SIGNAL = 32, 2**31 - 1
DROID_BONUS, RAM_DAMAGE = 20.0, 0.6  # Energy.
SURVIVAL_POINTS, LAST_SURVIVOR_POINTS, RAM_POINTS = 50.0, 10.0, 1.2
KILL_BONUS, RAM_KILL_BONUS = 0.2, 0.3  # Shares of the damage done to the victim.
SCORE_PARTS = ("survival", "last_survivor", "bullet_damage", "bullet_bonus", "ram_damage", "ram_bonus")
PLACINGS = ("firsts", "seconds", "thirds")
_SIZE = f"([1-9]|1[0-{MAX_TEAM_SIZE - 10}])"

Player = Annotated[int, Meta(description="The other tank's bot, as an index into `players`.")]
Number = Annotated[int, Meta(description="Which tank of its team, from 1.")]
Heading = Annotated[float, Meta(description="Degrees clockwise from north, 0 to 360.")]
Bearing = Annotated[float, Meta(description="Degrees clockwise from your body's heading, -180 to 180.")]
Speed = Annotated[float, Meta(description="Units a tick along the body's heading; negative in reverse.")]
EnergyLeft = Annotated[float, Meta(description="The other tank's energy afterwards.")]


class Rules(Struct, frozen=True):
    """The settings of a match."""

    width: Annotated[int, Meta(ge=400, le=5000, description="The field's size from west to east.")] = 800
    height: Annotated[int, Meta(ge=400, le=5000, description="The field's size from south to north.")] = 600
    gun_cooling: Annotated[float, Meta(ge=0.01, le=0.7, description="Heat that a gun loses a tick.")] = 0.1
    inactivity_ticks: Annotated[
        int, Meta(ge=0, le=100_000, description="Quiet ticks before every tank starts to lose energy.")
    ] = 450
    team_size: Annotated[int, Meta(ge=1, le=MAX_TEAM_SIZE, description="The tanks that each bot fields.")] = 1
    teams: Annotated[
        str,
        Meta(
            max_length=3 * MAX_TANKS,
            pattern=whole(f"({_SIZE}(, ?{_SIZE})*)?"),
            description="For uneven teams, each bot's number of tanks in turn, as in 5,1.",
        ),
    ] = ""


class Me(Struct, gc=False):
    """Your own tank."""

    x: float
    y: float
    heading: Heading
    speed: Speed
    gun_heading: Heading
    radar_heading: Heading
    gun_heat: Annotated[float, Meta(description="The gun fires only at 0.")]
    energy: Annotated[float, Meta(description="At 0 the tank is disabled.")]


class Scan(Struct, gc=False):
    """A tank that your radar swept over in this tick."""

    player: Player
    bearing: Bearing
    distance: Annotated[float, Meta(description="From centre to centre.")]
    heading: Heading
    speed: Speed
    energy: float
    number: Number = 1


class Bullet(Struct, gc=False):
    """A bullet."""

    id: Annotated[int, Meta(description="Counts its owner's shots in this round, from 0.")]
    owner: Annotated[int, Meta(description="An index into `players`.")]
    power: float
    heading: Heading
    x: float
    y: float
    number: Annotated[int, Meta(description="Which tank of its owner's team fired it, from 1.")] = 1


class _Event(Struct, tag_field="kind", gc=False):
    pass


class Win(_Event, tag="win"):
    """Only you and your teammates are left alive."""

    kind: ClassVar[Literal["win"]] = "win"


class Message(_Event, tag="message"):
    """A teammate sent a signal in the last tick."""

    kind: ClassVar[Literal["message"]] = "message"
    number: Number
    signal: int
    x: float
    y: float


class RobotDeath(_Event, tag="robot_death"):
    """Another tank died."""

    kind: ClassVar[Literal["robot_death"]] = "robot_death"
    player: Player
    number: Number = 1


class BulletMissed(_Event, tag="bullet_missed"):
    """Your bullet reached a wall."""

    kind: ClassVar[Literal["bullet_missed"]] = "bullet_missed"
    bullet: Bullet


class BulletHitBullet(_Event, tag="bullet_hit_bullet"):
    """Your bullet and another destroyed each other."""

    kind: ClassVar[Literal["bullet_hit_bullet"]] = "bullet_hit_bullet"
    bullet: Bullet
    other: Bullet


class BulletHit(_Event, tag="bullet_hit"):
    """Your bullet hit a tank."""

    kind: ClassVar[Literal["bullet_hit"]] = "bullet_hit"
    player: Player
    energy: EnergyLeft
    bullet: Bullet
    number: Number = 1


class HitRobot(_Event, tag="hit_robot"):
    """You and another tank collided."""

    kind: ClassVar[Literal["hit_robot"]] = "hit_robot"
    player: Player
    bearing: Bearing
    energy: EnergyLeft
    at_fault: Annotated[bool, Meta(description="You drove into it, and have been stopped.")]
    number: Number = 1


class HitWall(_Event, tag="hit_wall"):
    """You drove into a wall, and have been stopped."""

    kind: ClassVar[Literal["hit_wall"]] = "hit_wall"
    bearing: Bearing


class HitByBullet(_Event, tag="hit_by_bullet"):
    """A bullet hit you, coming from `bearing`."""

    kind: ClassVar[Literal["hit_by_bullet"]] = "hit_by_bullet"
    bearing: Bearing
    bullet: Bullet


class Death(_Event, tag="death"):
    """Your tank died."""

    kind: ClassVar[Literal["death"]] = "death"


# In the order of delivery, which the kinds' codes follow.
Event = (
    Win
    | Message
    | RobotDeath
    | BulletMissed
    | BulletHitBullet
    | BulletHit
    | HitRobot
    | HitWall
    | HitByBullet
    | Death
)


class View(Struct, gc=False):
    """All that a tank knows after a tick."""

    turn: Annotated[int, Meta(description="Ticks since this round began.")]
    others: Annotated[int, Meta(description="How many other tanks are alive.")]
    me: Me
    scans: Annotated[list[Scan], Meta(description="Nearest first.")]
    bullets: Annotated[list[Bullet], Meta(description="Your own in flight, oldest first.")]
    events: list[Event]
    mates: Annotated[int, Meta(description="How many of the `others` are your teammates.")] = 0


class Order(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What a tank does in one tick. A field left out is 0; values beyond the limits are clamped."""

    speed: Annotated[float, Meta(description="The speed wanted, -8 to 8.")] = 0.0
    turn: Annotated[float, Meta(description="Degrees right for the body, up to 10 - 0.75 |speed|.")] = 0.0
    gun_turn: Annotated[float, Meta(description="Degrees right, up to 20, on top of the body's.")] = 0.0
    radar_turn: Annotated[float, Meta(description="Degrees right, up to 45, on top of the gun's.")] = 0.0
    fire: Annotated[float, Meta(description="A bullet's power, 0.1 to 3; 0 or less holds fire.")] = 0.0
    rescan: Annotated[bool, Meta(description="Scan even if nothing on the tank moved.")] = False
    droid: Annotated[
        bool, Meta(description="In a round's first order: give up the radar for 20 more energy.")
    ] = False
    signal: Annotated[int, Meta(description="A number for your teammates, 1 to 2^31 - 1.")] = 0
    signal_x: Annotated[float, Meta(description="Any number, sent with the signal as its `x`.")] = 0.0
    signal_y: Annotated[float, Meta(description="Likewise, as its `y`.")] = 0.0


DECLARATION = Declaration(
    "tanks",
    "Tanks with guns and radars, by classic Robocode's rules.",
    View,
    Order,
    Rules,
    first_rival="walls",
    introductory=True,
)
