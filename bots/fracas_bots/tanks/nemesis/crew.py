"""All that the two tanks share: they look, drive and pick a target alike, and differ in how they aim."""

import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from fracas import Ints, ints, several, tanks
from fracas.learning import Learner
from fracas.tanks.bullets import LEAST_POWER
from fracas_bots.tanks.common.enemies import MOST_TANKS, Enemy, best_target, track
from fracas_bots.tanks.common.guns import SWING_TICKS, Shot
from fracas_bots.tanks.common.motion import inside, next_speed
from fracas_bots.tanks.common.radar import Radar, radar_turn
from fracas_bots.tanks.nemesis.driver import Driver, drive
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import End, Start

TALLIED_ROUNDS = 100
SEATS = 32  # A seat has a network for every enemy that it could meet, which takes up to 2 MB.


@dataclass
class Aim:
    target: int = -1
    action: int = 0  # The gunner's choice for the coming shot.


@dataclass
class Crew(Learner, tanks.Memory):
    """Extend it with `brain`, and with `minds`, which holds a copy of that for each enemy."""

    power: Annotated[float, Meta(ge=0, le=3)] = 0.0  # Of every bullet. 0 leaves it to the gunner.
    sweep_every: Annotated[int, Meta(ge=0, le=10**6)] = 15  # Scans between full sweeps; 0 for none.

    enemies: list[Enemy] = several(Enemy, MOST_TANKS)
    driver: Driver = field(default_factory=Driver)
    radar: Radar = field(default_factory=Radar)
    aim: Aim = field(default_factory=Aim)
    shot: Shot = field(default_factory=Shot)
    shots_at: Ints = ints(MOST_TANKS)
    shots_by_round: Ints = ints(TALLIED_ROUNDS)  # For learning curves. Later rounds wrap around.
    hits_by_round: Ints = ints(TALLIED_ROUNDS)

    if TYPE_CHECKING:

        def __post_init__(self) -> None:
            self.minds: list[Any]

    def check(self) -> None:
        super().check()
        if 0 < self.power < LEAST_POWER:
            raise FracasError(f"Bad option: `power` must be from {LEAST_POWER} to 3.")

    def begin(self, start: Start) -> None:
        super().begin(start)
        self.moves.steady_gun = self.moves.steady_radar = True
        self.shot.width, self.shot.height = float(self.rules.width), float(self.rules.height)
        for player in range(self.player_count):
            self.minds[player] = copy.deepcopy(self.brain)

    def finish(self, end: End) -> None:
        """The model keeps what was learned of the enemy that was shot at most."""
        if self.learning and self.shots_at.any():
            self.brain = self.minds[int(self.shots_at.argmax())]
        self.review()
        super().finish(end)

    def review(self) -> None:
        """A last chance to change the brain before it is saved."""


def ticks_to_cool(view: tanks.View, memory: Crew) -> float:
    return view.me.gun_heat / memory.rules.gun_cooling


def look(view: tanks.View, memory: Crew) -> None:
    """Take in a view, which may be a round's last."""
    track(view, memory.enemies, memory.player_count, memory.new_round)
    for event in view.events:
        if event.kind == "bullet_hit":
            memory.hits_by_round[memory.round % TALLIED_ROUNDS] += 1


def fires(view: tanks.View, memory: Crew, order: tanks.Order) -> bool:
    """Fire the shot that was aimed in the last tick, if the gun is cool."""
    if memory.new_round or memory.aim.target < 0 or view.me.gun_heat > 0 or view.me.energy == 0:
        return False
    order.fire = memory.shot.power
    memory.shots_at[memory.aim.target] += 1
    memory.shots_by_round[memory.round % TALLIED_ROUNDS] += 1
    return True


def manoeuvre(view: tanks.View, memory: Crew, order: tanks.Order) -> None:
    """Drive, swing the radar, pick a target, and work out where the next shot at it would start."""
    me, aim, shot, enemies = view.me, memory.aim, memory.shot, memory.enemies
    drive(view, memory.driver, memory, order)
    order.radar_turn = radar_turn(view, memory.radar, enemies, memory.player_count, memory.sweep_every)
    settling = order.fire == 0 and ticks_to_cool(view, memory) < SWING_TICKS
    if aim.target < 0 or not enemies[aim.target].tracked or not settling:
        aim.target = best_target(me, enemies, memory.player_count)
    x, y = tanks.project(me.x, me.y, me.heading + order.turn, next_speed(me.speed, order.speed))
    shot.x, shot.y = inside(x, shot.width), inside(y, shot.height)
    if aim.target >= 0:
        shot.delay = view.turn + 1 - enemies[aim.target].seen
