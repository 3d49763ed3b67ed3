"""A bot: its tactics, and how it wants to be run."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from fracas.link import Link
from fracas.memory import Memory
from fracas.plain import PlainPlayer
from fracas.player import Player
from fracas_protocol.address import parse_address
from fracas_protocol.declaration import Declaration, declarations
from fracas_protocol.errors import FracasError, convert_settings
from fracas_protocol.messages import PROTOCOL, End, Hello, Start

Tactics = Callable[[Any, Any, Any], None]


@dataclass
class Bot:
    """`tick(view, memory, order)` is called on every tick, and fills in the order.

    `game` is a game's name. If it is not installed here, views and orders are plain dictionaries.
    `tick` may also be several functions, which are called in turn.
    `round_end(view, memory)` gets the last view of each round, and `match_end(end, memory)` the result.
    `seats` is how many matches it may play at once, which is safe if all its state is in `memory`.
    `compiled` says that numba can compile its functions, which large tournaments then do.
    """

    game: str | Declaration
    tick: Tactics | Sequence[Tactics]
    memory: type[Memory] = Memory
    round_end: Callable[[Any, Any], None] | None = None
    match_end: Callable[[End, Any], None] | None = None
    seats: int | None = None
    compiled: bool = False
    options: Mapping[str, object] = field(default_factory=dict)

    @property
    def stages(self) -> Sequence[Tactics]:
        return [self.tick] if callable(self.tick) else self.tick

    @property
    def game_name(self) -> str:
        return self.game if isinstance(self.game, str) else self.game.name

    @property
    def declaration(self) -> Declaration | None:
        return declarations().get(self.game) if isinstance(self.game, str) else self.game

    def fresh_memory(self) -> Memory:
        """Options are starting values for its fields."""
        return convert_settings(self.options, self.memory, "option") if self.options else self.memory()

    def memory_for(self, start: Start) -> Memory:
        memory = self.fresh_memory()
        memory.begin(start)
        return memory

    def run(self, server: str | None = None, name: str | None = None, token: str | None = None) -> None:
        """Join a server and play until it says goodbye.

        What is left out comes from FRACAS_SERVER, FRACAS_NAME and FRACAS_TOKEN. Failing those, it
        joins localhost under the name of its script.
        """
        environment = os.environ
        try:
            self.options = {**self.options, **msgspec.json.decode(environment.get("FRACAS_OPTIONS", "{}"))}
            self.fresh_memory()  # A wrong option is better found now than at the first match.
            # A bot that compiles has no state outside its memory, so it can take what is offered.
            seats = self.seats or (int(environment.get("FRACAS_SEATS", 1)) if self.compiled else 1)
            packed = self.compiled and environment.get("FRACAS_PACKED") == "1"
            script = os.path.splitext(os.path.basename(sys.argv[0]))[0]
            hello = Hello(
                PROTOCOL,
                name or environment.get("FRACAS_NAME") or script or "bot",
                [self.game_name],
                seats,
                token or environment.get("FRACAS_TOKEN") or None,
                packed=packed,
            )
            address = parse_address(server or environment.get("FRACAS_SERVER") or "localhost")
            Link(address, hello, self.player(seats, packed)).play()
        except FracasError as error:
            print(error, file=sys.stderr)
            sys.exit(2)
        except KeyboardInterrupt:
            sys.exit(130)

    def player(self, seats: int, packed: bool) -> Player:
        if not packed:
            return PlainPlayer(self)
        from fracas.packed import PackedPlayer  # Needs NumPy and numba.

        return PackedPlayer(self, seats)
