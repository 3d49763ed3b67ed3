"""What a member of a team knows from the start."""

from dataclasses import dataclass

import fracas.memory
from fracas_protocol.messages import Start


@dataclass
class Memory(fracas.memory.Memory):
    """Each member has its own. The rules are in `start.rules`, for a `begin` of yours to copy from."""

    number: int = 0  # From 1, which in soccer is the goalie's. A coach has 0.

    def begin(self, start: Start) -> None:
        super().begin(start)
        self.number = start.number or 0
