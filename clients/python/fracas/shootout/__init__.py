"""All that a shooter and goalkeeper need. A bot plays both parts: `view.role` says which is asked of it."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

import fracas.memory
from fracas.bot import Bot, Tactics
from fracas_protocol.messages import Start
from fracas_protocol.shootout import DECLARATION, Dive, Event, Kick, Order, Rules, View

__all__ = ["Dive", "Event", "Kick", "Memory", "Order", "Rules", "View", "bot"]


@dataclass
class Memory(fracas.memory.Memory):
    """A player's memory, with the match's rules."""

    rules: Rules = field(default_factory=Rules)

    def begin(self, start: Start) -> None:
        super().begin(start)
        self.rules = msgspec.convert(start.rules, Rules)


def bot(tick: Tactics, memory: type[Memory] = Memory, **settings: Any) -> Bot:
    """`settings` are those of `fracas.Bot`. Its `round_end` hears the result of a round's last kick."""
    return Bot(DECLARATION, tick, memory, memory_base=Memory, **settings)
