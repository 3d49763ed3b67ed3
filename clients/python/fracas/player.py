"""What plain and packed play have in common. No sockets here."""

import sys
from typing import TYPE_CHECKING, Any

from fracas.memory import Memory
from fracas_protocol.messages import End, Error, Start, Welcome

if TYPE_CHECKING:
    from fracas.bot import Bot


class Player:
    """Turns the server's messages into the bot's answers."""

    message_type: Any = Welcome | Start | End | Error

    def __init__(self, bot: "Bot") -> None:
        self.bot, self._declaration = bot, bot.declaration
        self._last_error = ""
        self.memories: dict[int, Memory] = {}

    def answer(self, messages: list[Any]) -> list[Any]:
        """`messages` are all that have arrived, oldest first."""
        raise NotImplementedError

    def welcome(self, welcome: Welcome, resumed: bool) -> None:
        if not resumed:
            self.memories.clear()

    def start(self, start: Start) -> None:
        if start.seat not in self.memories:  # It is sent again after a lost connection.
            self.memories[start.seat] = self.bot.memory_for(start)

    def end(self, end: End) -> None:
        memory = self.memories.pop(end.seat, None)
        if memory is not None:
            if self.bot.match_end:
                self.bot.match_end(end, memory)
            memory.finish(end)

    def drop_unknown_events(self, view: dict[str, Any]) -> None:
        if (declaration := self._declaration) and "events" in view:
            view["events"] = [event for event in view["events"] if event.get("kind") in declaration.codes]

    def note(self, message: object) -> None:
        """Deal with a message that needs no answer."""
        if isinstance(message, Start):
            self.start(message)
        elif isinstance(message, End):
            self.end(message)
        elif isinstance(message, Error) and message.message != self._last_error:  # Not once for each seat.
            self._last_error = message.message
            print(f"fracas: {message.message}", file=sys.stderr)
