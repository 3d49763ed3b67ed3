"""A bot: its tactics, and how it wants to be run."""

import dataclasses
import functools
import os
import pkgutil
import sys
from collections.abc import Callable, Mapping, Sequence
from types import TracebackType
from typing import Any, Literal, NoReturn

import msgspec

from fracas.link import Link
from fracas.memory import Memory
from fracas.plain import PlainPlayer
from fracas.player import Player
from fracas_protocol.address import parse_address
from fracas_protocol.declaration import Declaration, declarations
from fracas_protocol.errors import FracasError, convert_settings, lower_keys, unknown
from fracas_protocol.messages import PROTOCOL, End, Hello, Start

Tactics = Callable[[Any, Any, Any], object]


def _check_memory(memory: object, base: type[Memory]) -> None:
    if not (isinstance(memory, type) and issubclass(memory, base)):
        package = base.__module__.rpartition(".")[0]
        raise FracasError(f"The bot's memory must be a class that extends {package}.Memory, not {memory!r}.")
    # Its fields would belong to the class, and a list among them to every seat at once.
    if memory.__annotations__ and "__dataclass_fields__" not in vars(memory):
        raise FracasError(f"Write @dataclass above the class {memory.__name__}.")


@functools.cache
def _option_names(memory: type[Memory]) -> set[str]:
    """Fields that are neither filled in for the bot, nor made of many values."""
    example, filled_in = memory(), {field.name for field in dataclasses.fields(Memory)}
    return {
        field.name
        for field in dataclasses.fields(memory)
        if not field.metadata.get("many")
        and not dataclasses.is_dataclass(value := getattr(example, field.name, None))
        and not isinstance(value, msgspec.Struct)
    } - filled_in


def options_given() -> dict[str, object]:
    try:
        return msgspec.json.decode(os.environ.get("FRACAS_OPTIONS") or "{}", type=dict[str, object])
    except msgspec.DecodeError:
        raise FracasError('FRACAS_OPTIONS must be a JSON object, such as {"range":"200"}.') from None


def _exit_with(mistake: FracasError) -> NoReturn:
    print(mistake, file=sys.stderr)
    sys.exit(2)


def _from_the_bots_code(trace: TracebackType | None) -> TracebackType | None:
    """A traceback without our frames at its head, unless it has no others."""
    rest = trace
    while rest and rest.tb_frame.f_globals.get("__package__") == __package__:
        rest = rest.tb_next
    return rest or trace


@dataclasses.dataclass
class Bot:
    """`tick(view, memory, order)` is called on every tick, and fills in the order.

    `game` is a game's name. If it is not installed here, views and orders are plain dictionaries.
    `tick` may also be several functions, which are called in turn.
    `round_end(view, memory)` gets the last view of each round, and `match_end(end, memory)` the result.
    `seats` is how many matches it may play at once, which is safe if all its state is in `memory`.
    `compiled` says that numba can compile its functions, which large tournaments then do.
    "always" is for a bot that is too slow to play even one match without.
    """

    game: str | Declaration
    tick: Tactics | Sequence[Tactics]
    memory: type[Memory] = Memory
    round_end: Callable[[Any, Any], None] | None = None
    match_end: Callable[[End, Any], None] | None = None
    seats: int | None = None
    compiled: bool | Literal["always"] = False
    options: Mapping[str, object] = dataclasses.field(default_factory=dict)
    memory_base: type[Memory] = Memory  # What `memory` must extend, for the sake of a game's helpers.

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
        if not self.options:
            return self.memory()
        names = _option_names(self.memory)  # type: ignore[arg-type]
        for name in lower_keys(self.options, "option").keys() - names:
            raise unknown("option", name, names)
        return convert_settings(self.options, self.memory, "option")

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
            self.options = {**self.options, **lower_keys(options_given(), "option")}
            _check_memory(self.memory, self.memory_base)
            self.fresh_memory().check()  # A wrong option is better found now than at the first match.
            # A bot that compiles has no state outside its memory, so it can take what is offered.
            seats = self.seats or (int(environment.get("FRACAS_SEATS", 1)) if self.compiled else 1)
            offered = environment.get("FRACAS_PACKED")
            packed = offered != "never" if self.compiled == "always" else self.compiled and offered == "1"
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
            _exit_with(error)
        except KeyboardInterrupt:
            sys.exit(130)
        except Exception as error:
            error.__traceback__ = _from_the_bots_code(error.__traceback__)
            raise

    def player(self, seats: int, packed: bool) -> Player:
        if not packed:
            return PlainPlayer(self)
        from fracas.packed import PackedPlayer  # Needs NumPy and numba.

        return PackedPlayer(self, seats)


def load_bot(reference: str, options: Mapping[str, object]) -> Bot:
    """`MODULE:NAME` is a Bot, or a function of the options for one whose code depends on them."""
    found = pkgutil.resolve_name(reference)
    bot: Bot = found if isinstance(found, Bot) else found(lower_keys(options, "option"))
    return dataclasses.replace(bot, options={**bot.options, **lower_keys(options, "option")})


def run_bot(reference: str, options: Mapping[str, object] | None = None) -> None:
    """For a script: load a bot and run it. Options that the script is started with go on top of `options`."""
    try:
        bot = load_bot(reference, lower_keys(options or {}, "option") | lower_keys(options_given(), "option"))
    except FracasError as error:
        _exit_with(error)
    bot.run()
