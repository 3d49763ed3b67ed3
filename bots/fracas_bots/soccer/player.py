"""What a member of the scripted team remembers."""

from dataclasses import dataclass, field
from typing import Literal

import msgspec

from fracas import several, soccer
from fracas_bots.soccer.behaviours import DEFENDING, KICKS, USUAL
from fracas_bots.soccer.kicks import Kick
from fracas_bots.soccer.plays import BALANCED, CAPTAIN, PLAYS, Role, positions_for, role_in
from fracas_bots.soccer.race import Race
from fracas_bots.soccer.world import World
from fracas_protocol.messages import Start
from fracas_protocol.soccer import Rules


@dataclass
class Mind:
    """What is not an option."""

    world: World = field(default_factory=World)
    race: Race = field(default_factory=Race)
    kicks: list[Kick] = several(Kick, KICKS)
    roles: list[Role] = several(Role, len(PLAYS))
    number: int = 0
    position: int = 0
    captain: int = 0  # A number.
    match_cycles: int = 1
    offside_called: bool = True  # By the rules.

    play: int = BALANCED
    fixed_play: int = USUAL
    phase: int = DEFENDING
    preferred: int = USUAL  # A behaviour that a learner puts before the script's.
    offside: float = 0.0  # Where the line is.
    called: int = 0  # Cycles for which a pass is still meant for this player,
    leaving: int = 0  # or for another.
    barred: int = 0  # Cycles for which it keeps off the ball, having taken a restart.
    catch_ban: int = 0
    turning: int = 0  # Cycles for which it stands by the dribble that it is turning for.
    teed_up: bool = False
    ready: int = 0  # Cycles spent over the ball at this restart.
    space_x: float = 0.0  # From its place in the formation to where it is most open.
    space_y: float = 0.0


@dataclass
class Player(soccer.Memory):
    play: Literal["auto", "balanced", "attack", "counter", "defend", "wide"] = "auto"
    mind: Mind = field(default_factory=Mind)

    def begin(self, start: Start) -> None:
        super().begin(start)
        rules, mind = msgspec.convert(start.rules, Rules), self.mind
        positions = positions_for(rules.team_size)
        mind.number, mind.position = self.number, positions[self.number - 1]
        mind.captain = positions.index(CAPTAIN) + 1 if CAPTAIN in positions else len(positions)
        mind.roles = [role_in(play, mind.position) for play in PLAYS]
        mind.match_cycles, mind.offside_called = 2 * rules.half_cycles, rules.offside
        if self.play != "auto":
            mind.play = mind.fixed_play = [play.name for play in PLAYS].index(self.play)
