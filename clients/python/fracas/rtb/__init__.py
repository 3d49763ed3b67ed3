"""All that a RealTimeBattle robot's tactics need: its types, geometry and turning commands."""

from typing import Any

from fracas.bot import Bot, Tactics
from fracas.rtb.commands import Memory, rotate, rotate_by, rotate_to, sweep, turn_limit
from fracas.rtb.geometry import angle_to, radar_point, relative
from fracas_protocol.rtb import BODY, CANNON, DECLARATION, RADAR, Event, Me, Options, Order, Radar, Turn, View

__all__ = [
    "BODY",
    "CANNON",
    "RADAR",
    "Event",
    "Me",
    "Memory",
    "Options",
    "Order",
    "Radar",
    "Turn",
    "View",
    "angle_to",
    "bot",
    "radar_point",
    "relative",
    "rotate",
    "rotate_by",
    "rotate_to",
    "sweep",
    "turn_limit",
]


def bot(tick: Tactics, memory: type[Memory] = Memory, **settings: Any) -> Bot:
    """A robot. `view.time` is 0 on the first tick of each round. `settings` are those of `fracas.Bot`."""
    return Bot(DECLARATION, tick, memory, memory_base=Memory, **settings)
