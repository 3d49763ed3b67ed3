"""All that a tank's tactics need: its types, geometry, and moves that span ticks."""

from typing import Any

from fracas.bot import Bot, Tactics
from fracas.tanks.geometry import (
    absolute,
    bullet_speed,
    distance_to,
    gun_bearing,
    heading_to,
    position_of,
    project,
    radar_bearing,
    relative,
    turn_limit,
)
from fracas.tanks.moves import (
    Memory,
    drive,
    face,
    is_idle,
    make_moves,
    stop,
    track_moves,
    turn,
    turn_gun,
    turn_radar,
)
from fracas_protocol.tanks import DECLARATION, Bullet, Event, Me, Order, Scan, View

__all__ = [
    "Bullet",
    "Event",
    "Me",
    "Memory",
    "Order",
    "Scan",
    "View",
    "absolute",
    "bot",
    "bullet_speed",
    "distance_to",
    "drive",
    "face",
    "gun_bearing",
    "heading_to",
    "is_idle",
    "position_of",
    "project",
    "radar_bearing",
    "relative",
    "stop",
    "turn",
    "turn_gun",
    "turn_limit",
    "turn_radar",
]


def bot(tick: Tactics, memory: type[Memory] = Memory, **settings: Any) -> Bot:
    """A tank that carries out the moves that `tick` sets. `settings` are those of `fracas.Bot`."""
    return Bot(DECLARATION, (track_moves, tick, make_moves), memory, memory_base=Memory, **settings)
