"""What a seat remembers."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fracas_protocol.messages import Act, End, Shape, Start

RANDOM_MODULUS = 2**31 - 1


def random_state_of(seed: int) -> int:
    return seed % (RANDOM_MODULUS - 1) + 1


@dataclass
class Memory:
    """New at the start of a match, and kept across its rounds.

    A plain bot may set any attribute on it. To give attributes starting values, or to be compiled,
    declare them in a dataclass that extends this one. The fields here are filled in for you.
    """

    you: int = 0
    player_count: int = 0
    rounds: int = 0
    round: int = 0
    random_state: int = 1

    if TYPE_CHECKING:

        def __post_init__(self) -> None:
            self.start: Start  # The whole message, with the players' names. Not in compiled code.
            self.unsent: list[str | Shape]  # See `fracas.notes`.
            self._last_act: Act[Any] | None

    def check(self) -> None:
        """Called once, before the bot joins. Raise FracasError if its options are no good."""

    def begin(self, start: Start) -> None:
        """Called before a seat's first tick, as ordinary Python even in a compiled bot."""
        self.start, self.unsent, self._last_act = start, [], None
        self.you, self.player_count, self.rounds = start.you, len(start.players), start.rounds
        self.random_state = random_state_of(start.seed)

    def finish(self, end: End) -> None:
        """Likewise after its last."""
