"""What happens on a server, told to whoever listens: its log, its metrics, MQTT."""

from collections.abc import Callable
from typing import NamedTuple


class Item(NamedTuple):
    """All of it is public. No part of a topic is ever a user's text; names go in the payload.

    ("lobby",): who is connected, retained.
    ("matches", match id): a finished match, without its seed or what its bots printed.
    ("events", event id, "standings"): an event's state and standings, retained.
    """

    topic: tuple[str, ...]
    payload: object  # Anything that msgspec encodes.
    retain: bool = False


class News:
    def __init__(self) -> None:
        self.listeners: list[Callable[[Item], None]] = []  # None of them may block.

    def publish(self, item: Item) -> None:
        for listener in self.listeners:
            listener(item)
