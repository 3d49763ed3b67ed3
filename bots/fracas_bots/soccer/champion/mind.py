"""What a member of the team remembers."""

import dataclasses
from dataclasses import dataclass, field

import msgspec

from fracas import Floats, Ints, floats, ints, several, soccer
from fracas_bots.soccer.champion.style import Style
from fracas_bots.soccer.plays import POSITIONS, positions_for
from fracas_bots.soccer.race import NEVER
from fracas_bots.soccer.world import LOST, TEAM_SIZE, Track
from fracas_protocol.messages import Start
from fracas_protocol.soccer import Rules

SECTORS = 36  # Of the directions round a player.
NOBODY = -1
NOTHING, SHOT, PASS, DRIBBLE, RUN_ON, HOLD = range(6)
# Who gets the fastest players.
_BY_SPEED = (
    "left_wing",
    "right_wing",
    "striker",
    "left_centre_back",
    "right_centre_back",
    "left_back",
    "right_back",
    "left_midfielder",
    "right_midfielder",
    "holding_midfielder",
)

Flight = tuple[float, float, float, float]  # A ball's place and velocity.


@dataclass
class Ball(Track):
    """`age` counts from the last news of it, seen or heard."""

    covariance: Floats = floats(4, 4)  # Of x, y, vx and vy.
    gain: Floats = floats(4)
    unseen: int = LOST
    missing: bool = True  # It was not where it should have been.
    push_x: float = 0.0  # What this player's last order does to it, if that succeeds.
    push_y: float = 0.0


@dataclass
class Figure(Track):
    """A player, as another knows it."""

    seen_x: float = 0.0
    seen_y: float = 0.0
    facing_x: float = 0.0  # A unit vector along its body, which shrinks as the sighting ages.
    facing_y: float = 0.0
    sure: float = 0.0  # Its length.
    pace: float = 0.0  # Its speed, as a share of a sprint.
    blur: float = 0.0  # Metres by which the sighting may be off.
    named: bool = False  # Its number was read at the last sighting.
    misses: int = 0  # Looks since then that should have shown it.
    down: int = 0  # Cycles until it can act.
    speed: float = 1.0
    lag: float = 2 / 3  # Cycles that getting up to speed costs it.
    grasp: float = 1.085  # How far off it can play the ball.
    position: int = 0  # The rest is known only of teammates.
    home_x: float = 0.0
    home_y: float = 0.0
    busy: bool = False


@dataclass
class Plan:
    """The best thing found to do with the ball."""

    kind: int = NOTHING
    vx: float = 0.0
    vy: float = 0.0
    receiver: int = NOBODY
    cycles: int = 0  # Until it is played again.
    chance: float = 0.0
    worth: float = 0.0  # In goals.
    teed: bool = False  # It takes a touch to set up.


@dataclass
class Mind:
    """Players are indices: their numbers less 1."""

    style: Style = field(default_factory=Style)
    me: int = NOBODY  # For the coach.
    size: int = TEAM_SIZE
    half_cycles: int = 1
    has_coach: bool = False
    mixed_types: bool = True
    offside_called: bool = True
    positions: Ints = ints(TEAM_SIZE)  # Those of the outfield, the one that needs most speed first.

    ball: Ball = field(default_factory=Ball)
    mates: list[Figure] = several(Figure, TEAM_SIZE)
    rivals: list[Figure] = several(Figure, TEAM_SIZE)
    unwatched: Floats = floats(SECTORS)  # Cycles since it looked that way.
    interest: Floats = floats(SECTORS)

    mine: float = NEVER  # Cycles to the ball: its own, the first teammate's and the first rival's.
    mate: float = NEVER
    rival: float = NEVER
    first_mate: int = NOBODY
    first_rival: int = NOBODY
    focus_x: float = 0.0  # Where the ball will next be played.
    focus_y: float = 0.0
    ours: bool = False
    we_touched: bool = False
    offside: float = 0.0

    plan: Plan = field(default_factory=Plan)
    on_ball: bool = False
    chasing: bool = False
    receiver: int = NOBODY  # Of the last kick that was called,
    called: int = 0  # and the cycles for which that holds.
    running_on: int = 0  # Cycles until the next touch of a dribble.
    held: int = 0  # Cycles for which it has stood on the ball.
    barred: int = 0  # Cycles for which it keeps off the ball, having taken a restart.
    ready: int = 0  # Cycles spent over the ball at this restart.
    catch_ban: int = 0
    booked: bool = False
    marked: int = NOBODY
    space_x: float = 0.0  # From its place in the formation to where it is most use.
    space_y: float = 0.0
    turned: float = 0.0  # By this cycle's order.


@dataclass
class Player(Style, soccer.Memory):
    mind: Mind = field(default_factory=Mind)

    def begin(self, start: Start) -> None:
        super().begin(start)
        rules, mind = msgspec.convert(start.rules, Rules), self.mind
        mind.style = Style(**{one.name: getattr(self, one.name) for one in dataclasses.fields(Style)})
        mind.me, mind.size, mind.half_cycles = self.number - 1, rules.team_size, rules.half_cycles
        mind.has_coach, mind.mixed_types, mind.offside_called = (
            rules.coaches,
            rules.mixed_types,
            rules.offside,
        )
        filled = positions_for(rules.team_size)
        mind.positions[: mind.size - 1] = [one for one in map(POSITIONS.index, _BY_SPEED) if one in filled]
