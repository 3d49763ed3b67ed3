"""What a footballer senses and can order, in metres, degrees and cycles of 100 ms.

Each team has a frame of its own, in which it attacks +x from the centre spot. +y is to the right of that,
and angles run from +x towards +y, -180 to 180.
"""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from fracas_protocol.declaration import Declaration
from fracas_protocol.messages import whole

Team = Literal["none", "ours", "theirs"]
Action = Literal["none", "dash", "turn", "kick", "tackle", "catch", "move"]
Width = Literal["narrow", "normal", "wide"]
Mode = Literal[
    "before_kick_off",
    "play_on",
    "time_over",
    # Restarts, in which the clock runs.
    "kick_off",
    "kick_in",
    "corner_kick",
    "goal_kick",
    "free_kick",
    "indirect_free_kick",
    "goalie_catch_ball",
    # Stoppages, which end in a restart.
    "goal",
    "offside",
    "free_kick_fault",
    "catch_fault",
    "back_pass",
    "foul_charge",
]
Decision = Literal[Mode, "drop_ball", "half_time", "time_extended", "time_up", "yellow_card", "red_card"]

Vision = Annotated[
    Literal["cone", "all_round", "full"],
    Meta(description="`cone` and `all_round` are quantised; `full` is exact. The last two come every cycle."),
]
Noise = Annotated[float, Meta(ge=0, le=10, description="Scales the noise of motion and kicks; 0 for none.")]
Angle = Annotated[float, Meta(description="Degrees from +x towards +y, -180 to 180.")]
Velocity = Annotated[float, Meta(description="Metres a cycle: how far it will coast in the next one.")]
Decay = Annotated[float, Meta(description="The share of its velocity that a player keeps each cycle.")]
Inertia = Annotated[float, Meta(description="A turn is divided by 1 + inertia * speed.")]
DashRate = Annotated[float, Meta(description="Acceleration for each unit of a dash's power.")]
Margin = Annotated[float, Meta(description="The widest gap between player and ball at which it can kick.")]
Speech = Annotated[str, Meta(max_length=10)]


class Rules(Struct, frozen=True):
    """The settings of a match."""

    team_size: Annotated[int, Meta(ge=1, le=11, description="Players a side; number 1 keeps goal.")] = 11
    coaches: Annotated[bool, Meta(description="Each team has one more seat, its coach.")] = False
    half_cycles: Annotated[int, Meta(ge=1, le=30_000, description="The length of each half.")] = 3000
    extra_half_cycles: Annotated[
        int, Meta(ge=0, le=30_000, description="The length of two more halves after a draw; 0 for none.")
    ] = 0
    kick_off_wait: Annotated[int, Meta(ge=1, le=1000, description="Cycles to line up before a half.")] = 20
    vision: Vision = "cone"
    noise: Noise = 1.0
    offside: Annotated[bool, Meta(description="Whether the referee calls offside.")] = True
    foul_chance: Annotated[float, Meta(ge=0, le=1, description="That the referee notices a foul.")] = 0.5
    mixed_types: Annotated[
        bool, Meta(description="A team may use each player type once. If false, all may stay type 0.")
    ] = True


class Me(Struct, gc=False):
    """Your own player, exactly. All zeros for a coach."""

    x: float
    y: float
    vx: Velocity
    vy: Velocity
    body: Angle
    neck: Annotated[float, Meta(description="From the body, -90 to 90. You look along body + neck.")]
    stamina: Annotated[float, Meta(description="Up to 8000. At 2400 or less it does lasting harm.")]
    effort: Annotated[float, Meta(description="Scales every dash.")]
    capacity: Annotated[float, Meta(description="The stamina that can still be regained in this half.")]
    width: Annotated[Width, Meta(description="Of the view cone.")]
    focus_distance: float
    focus_direction: Annotated[float, Meta(description="From where you look.")]
    did: Annotated[Action, Meta(description="Your last action, or `none` if it was ignored or failed.")]
    tackling: Annotated[int, Meta(description="Cycles until you can act again after a tackle.")]
    fouled: Annotated[int, Meta(description="Cycles until you can act again after being fouled.")]
    collided: Annotated[int, Meta(description="In the last cycle, a sum of: 1 ball, 2 player, 4 post.")]
    type: Annotated[int, Meta(description="An index into `types`, which the next four fields come from.")]
    decay: Decay
    inertia: Inertia
    dash_rate: DashRate
    kickable_margin: Margin


class Ball(Struct, gc=False):
    """The ball, as you see it in this cycle."""

    seen: Annotated[bool, Meta(description="If false, the rest is 0.")]
    x: float
    y: float
    detailed: Annotated[bool, Meta(description="If false, its velocity is unknown, and given as 0.")]
    vx: Velocity
    vy: Velocity


class Sighting(Struct, gc=False):
    """Another player, as you see it in this cycle."""

    team: Annotated[Team, Meta(description="`none` for one within 3 m but outside the cone.")]
    number: Annotated[int, Meta(description="From 1. If 0, only its team and place are known.")]
    x: float
    y: float
    vx: Velocity
    vy: Velocity
    body: Angle
    face: Annotated[float, Meta(description="Where it looks, as an angle like `body`.")]
    doing: Annotated[Action, Meta(description="`kick` if it just tried one, `tackle` while down, or `none`.")]


class PlayerType(Struct, gc=False):
    """One of the builds that were drawn for this match."""

    decay: Decay
    inertia: Inertia
    dash_rate: DashRate
    kickable_margin: Margin
    kick_noise: float
    stamina_gain: Annotated[float, Meta(description="The most stamina regained in a cycle.")]
    extra_stamina: Annotated[float, Meta(description="What a dash can still spend at no stamina.")]
    effort_max: float
    effort_min: float
    catch_stretch: Annotated[float, Meta(description="A catch reaches 1.2 m times this, but less surely.")]


class _Event(Struct, tag_field="kind", gc=False):
    pass


class Call(_Event, tag="call"):
    """The referee announced something."""

    kind: ClassVar[Literal["call"]] = "call"
    call: Decision
    team: Annotated[Team, Meta(description="That takes the restart, that scored, or that offended.")]
    number: Annotated[int, Meta(description="Who is shown a card; otherwise 0.")]


class Heard(_Event, tag="heard"):
    """A player spoke in the last cycle. It may be you."""

    kind: ClassVar[Literal["heard"]] = "heard"
    team: Team
    number: Annotated[int, Meta(description="0 for an opponent, unless you are a coach.")]
    direction: Annotated[float, Meta(description="Whole degrees from your body.")]
    text: Speech
    signal: int


class Advice(_Event, tag="advice"):
    """Your coach spoke in the last cycle."""

    kind: ClassVar[Literal["advice"]] = "advice"
    text: Speech
    signal: int


class Substitution(_Event, tag="substitution"):
    """A player was given another type."""

    kind: ClassVar[Literal["substitution"]] = "substitution"
    team: Team
    number: int
    type: Annotated[int, Meta(description="An index into `types`; -1 for an opponent.")]


Event = Call | Heard | Advice | Substitution


class View(Struct, gc=False):
    """All that a member of a team knows after a cycle."""

    time: Annotated[int, Meta(description="The round's clock in cycles. It stands still in stoppages.")]
    mode: Mode
    restart: Annotated[Team, Meta(description="Who takes the restart that is under way, or that is coming.")]
    mode_age: Annotated[int, Meta(description="Cycles since the mode last changed.")]
    goals_for: int
    goals_against: int
    me: Me
    looked: Annotated[bool, Meta(description="If false, no sight was due: `ball` and `others` are empty.")]
    ball: Ball
    others: list[Sighting]
    types: Annotated[list[PlayerType], Meta(description="Empty from the first kick-off on.")]
    events: list[Event]


class Order(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One action, and what may go with it. Values beyond the limits are clamped."""

    action: Action = "none"
    power: Annotated[float, Meta(description="Of a dash, 0 to 100, or of a kick, -100 to 100.")] = 0.0
    direction: Annotated[
        float, Meta(description="Degrees from the body: of a dash, kick, tackle or catch; a turn's moment.")
    ] = 0.0
    x: Annotated[float, Meta(description="Where to move to.")] = 0.0
    y: Annotated[float, Meta(description="Where to move to.")] = 0.0
    foul: Annotated[bool, Meta(description="Make the tackle a deliberate foul.")] = False
    right_power: Annotated[
        float | None, Meta(description="For the right leg; `power` and `direction` are then the left's.")
    ] = None
    right_direction: Annotated[float, Meta(description="Goes with `right_power`.")] = 0.0
    turn_neck: Annotated[float, Meta(description="Degrees to add to the neck's angle.")] = 0.0
    width: Annotated[
        Width | None, Meta(description="From now on see 60, 120 or 180 degrees, every 1, 2 or 3 cycles.")
    ] = None
    move_focus: Annotated[float, Meta(description="Metres to add to `focus_distance`, 0 to 40.")] = 0.0
    turn_focus: Annotated[float, Meta(description="Degrees to add to `focus_direction`.")] = 0.0
    say: Annotated[
        str,
        Meta(
            max_length=10,
            pattern=whole("[-A-Za-z0-9 ().+*/?<>_]*"),
            description="Carries 50 m. A coach reaches all its players, but not during `play_on`.",
        ),
    ] = ""
    signal: Annotated[int, Meta(description="A number to say, 1 to 2^31 - 1, with the text or alone.")] = 0
    listen_to: Annotated[
        int, Meta(description="Whom to hear if several speak now: a teammate's number, or minus a rival's.")
    ] = 0
    substitute: Annotated[int, Meta(description="For a coach: the number that gets `player_type`.")] = 0
    player_type: Annotated[int, Meta(description="An index into `types`.")] = 0


DECLARATION = Declaration(
    "soccer",
    "Eleven a side, by the rules of the RoboCup 2D simulator.",
    View,
    Order,
    Rules,
    first_rival="idle",
)
