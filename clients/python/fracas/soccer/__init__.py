"""All that a footballer's tactics need, in soccer and keepaway: types, geometry, motion and actions."""

from typing import Any

from fracas.bot import Bot, Tactics
from fracas.soccer.actions import dash, kick, look_at, move, run_to, turn
from fracas.soccer.geometry import (
    angle_of,
    bearing_to,
    cone_angle,
    distance_to,
    in_own_penalty_area,
    project,
    relative,
)
from fracas.soccer.memory import Memory
from fracas.soccer.motion import (
    ball_after,
    can_kick,
    coasting,
    cycles_to_reach,
    dash_acceleration,
    interception,
    kick_rate,
    pass_speed,
    tackle_chance,
    top_speed,
    turn_limit,
)
from fracas_protocol import keepaway, pitch
from fracas_protocol.soccer import DECLARATION, Ball, Event, Me, Order, PlayerType, Sighting, View

__all__ = [
    "Ball",
    "Event",
    "Me",
    "Memory",
    "Order",
    "PlayerType",
    "Sighting",
    "View",
    "angle_of",
    "ball_after",
    "bearing_to",
    "bot",
    "can_kick",
    "coasting",
    "cone_angle",
    "cycles_to_reach",
    "dash",
    "dash_acceleration",
    "distance_to",
    "in_own_penalty_area",
    "interception",
    "keepaway_bot",
    "kick",
    "kick_rate",
    "look_at",
    "move",
    "pass_speed",
    "pitch",
    "project",
    "relative",
    "run_to",
    "tackle_chance",
    "top_speed",
    "turn",
    "turn_limit",
]


def bot(tick: Tactics, memory: type[Memory] = Memory, **settings: Any) -> Bot:
    """A soccer team, whose every member runs `tick`. `settings` are those of `fracas.Bot`."""
    return Bot(DECLARATION, tick, memory, memory_base=Memory, **settings)


def keepaway_bot(tick: Tactics, memory: type[Memory] = Memory, **settings: Any) -> Bot:
    """The same for keepaway. It has the keepers if `memory.you` is 0, and else the takers."""
    return Bot(keepaway.DECLARATION, tick, memory, memory_base=Memory, **settings)
