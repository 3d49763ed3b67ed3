"""Messages between the members of a team. They never leave the adapter."""

from collections import deque

import msgspec
from msgspec import Raw

from fracas_adapters.tank_royale.messages import TeamMessage, TeamMessageEvent

# The limits of Tank Royale 1.4, for one sender in one turn. Earlier versions' are lower.
MOST_MESSAGES, MESSAGE_BYTES, TURN_BYTES = 64, 48 * 1024, 256 * 1024
BATCH = "team-message-batch-v1"
_BOX_BYTES = 900_000  # The Python API hangs up on a tick of 1 MiB.
_KEPT_TURNS = 2  # The APIs discard older events.


def within_limits(messages: list[TeamMessage]) -> list[TeamMessage]:
    kept, total = [], 0
    for message in messages[:MOST_MESSAGES]:
        size = len(message.message.encode())
        if size <= MESSAGE_BYTES and total + size <= TURN_BYTES:
            kept.append(message)
            total += size
    return kept


class Mailbox:
    """One member's, for one match."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[tuple[int, int], bytes]] = (
            deque()
        )  # By the round and turn they are due in.
        self._bytes = 0

    def post(self, message: TeamMessage, sender: int, round: int, turn: int) -> bool:
        """Tells whether there was room."""
        self._take_until(round, turn - _KEPT_TURNS - 1)
        event = msgspec.json.encode(TeamMessageEvent(turn, message.message, message.message_type, sender))
        if self._bytes + len(event) > _BOX_BYTES:
            return False
        self._waiting.append(((round, turn), event))
        self._bytes += len(event)
        return True

    def collect(self, round: int, turn: int) -> list[Raw]:
        if not self._waiting:
            return []
        self._take_until(round, 0)
        return self._take_until(round, turn)

    def _take_until(self, round: int, turn: int) -> list[Raw]:
        taken = []
        while self._waiting and self._waiting[0][0] <= (round, turn):
            event = self._waiting.popleft()[1]
            self._bytes -= len(event)
            taken.append(Raw(event))
        return taken
