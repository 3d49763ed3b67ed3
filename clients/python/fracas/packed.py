"""Runs a bot's functions compiled, on many seats' records at once."""

import contextlib
import functools
import re
import sys
from collections import namedtuple
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from fracas.catching_up import Seen, newest_only
from fracas.memory import Memory
from fracas.memory_record import MemoryRecord
from fracas.player import Player
from fracas_jit import UNBOUND, Record, Records, compile_function, on_compile
from fracas_protocol.declaration import Declaration
from fracas_protocol.errors import FracasError
from fracas_protocol.layout import dtype
from fracas_protocol.messages import Acts, End, Error, Start, Ticks, Welcome
from fracas_protocol.records import writer

if TYPE_CHECKING:
    from fracas.bot import Bot

think: Callable[[Record, Any, Record, Record, bool], None] = UNBOUND  # Bound when compiled for a bot.
_compiled: dict[object, Callable[..., Any]] = {}


@functools.cache
def _say_compiling(subject: str) -> None:
    """A server that started this bot reads this line, and allows it the time."""
    print(f"fracas: compiling {subject}", file=sys.stderr)


on_compile(_say_compiling)


class Side(NamedTuple):
    """Compiled code that plays seats, such as `play_all`, and what it takes after views and their lists.

    A seat's row in `memories` and `bookkeeping` is its label less 1.
    """

    play: Callable[..., int]
    memories: Records
    bookkeeping: Records
    blank: Records  # One empty order.
    orders: Records


def play_all(
    views: Records, lists: Any, memories: Records, last: Records, blank: Records, orders: Records
) -> int:
    """Fill an order for each view that needs one, and count them."""
    count = 0
    for index in range(len(views)):
        sensed = views[index]
        own = (sensed.seat - 1) % len(memories)
        # After a lost connection, a tick may come again.
        if sensed.final or last[own].seat != sensed.seat or last[own].tick != sensed.tick:
            memories[own].round = sensed.round
            last[own] = blank[0]
            last[own].seat, last[own].tick = sensed.seat, -1 if sensed.final else sensed.tick
            think(sensed["view"], lists, memories[own], last[own].order, sensed.final)
        orders[count] = last[own]
        count += not sensed.final
    return count


def thinker(bot: "Bot", declaration: Declaration) -> Any:
    """A function that hands the bot a view in which each list is a slice, as its code expects."""
    fields = declaration.layout.view.fields[-1].fields
    lists = list(declaration.layout.lists)
    values = ", ".join(
        f"lists[{lists.index(name)}][seen['{name}'].start : seen['{name}'].start + seen['{name}'].count]"
        if name in lists
        else f"seen['{name}']"
        for name in (field.name for field in fields)
    )
    stages = {f"stage{index}": stage for index, stage in enumerate(bot.stages)}
    names = {"__name__": __name__, "View": namedtuple("View", [field.name for field in fields]), **stages}
    names["round_end"] = bot.round_end
    source = f"""def think(seen, lists, memory, order, final):
        view = View({values})
        if final:
            {"round_end(view, memory)" if bot.round_end else "pass"}
        else:
            {"; ".join(f"{stage}(view, memory, order)" for stage in stages)}"""
    exec(source, names)
    return names["think"]


def blank_order(declaration: Declaration) -> Records:
    layout = declaration.layout.order
    return np.frombuffer(writer(layout, "seat", "tick", "order")(0, 0, declaration.order()), dtype(layout))


@contextlib.contextmanager
def explaining_failure(verdict: str) -> Iterator[None]:
    """For a user's code that does not compile. numba buries the cause under a page for each caller."""
    try:
        yield
    except KeyError as error:
        cause = f"{error} is not a field. Compiled code can use only those that are declared."
        raise FracasError(f"{cause}\n{verdict}") from None
    except (TypeError, NumbaError, UnsupportedBytecodeError) as error:
        innermost = re.split(r"Failed in .* pipeline.*", str(error))[-1].partition("During: ")[0]
        lines = [line[:200] for line in innermost.splitlines() if line.strip()]
        raise FracasError("\n".join([*lines[:16], verdict])) from None


class PackedPlayer(Player):
    message_type = Player.message_type | Ticks

    def __init__(self, bot: "Bot", seats: int) -> None:
        super().__init__(bot)
        declaration = self._declaration
        if declaration is None:
            raise FracasError(f"A compiled bot needs its game, {bot.game_name}, to be installed.")
        self._layout = layout = declaration.layout
        codes = dict(declaration.codes)
        self._memory = MemoryRecord(bot.fresh_memory(), codes)
        self._view_type = dtype(layout.view)
        self._list_types = {name: dtype(row) for name, row in layout.lists.items()}
        self.records = np.zeros(seats, self._memory.dtype)  # The memories, as compiled code has them.
        self._last = np.zeros(seats, dtype(layout.order))
        self.orders = np.zeros(seats + 1, dtype(layout.order))
        self._own = (self.records, self._last, blank_order(declaration), self.orders)
        nothing = self._unpack(Ticks(bot.game_name, b"", dict.fromkeys(layout.lists, b"")))
        key = (declaration, *bot.stages, bot.round_end, self._memory.dtype, *codes)
        with explaining_failure("This bot does not compile. Change that, or leave out compiled=True."):
            self._play_all = _compiled[key] = _compiled.get(key) or compile_function(
                play_all,
                (*nothing, *self._own),
                subject="this bot",
                codes=codes,
                bindings={"think": thinker(bot, declaration)},
                checked=True,  # An overrun would land in the next seat's memory.
            )
        self.side = Side(self._play_all, *self._own)

    def welcome(self, welcome: Welcome, resumed: bool) -> None:
        super().welcome(welcome, resumed)
        if (welcome.layouts or {}).get(self.bot.game_name) != self._layout:
            raise FracasError("The server packs this game differently. Install its version of Fracas.")

    def start(self, start: Start) -> None:
        if start.seat not in self.memories:
            super().start(start)
            own = self._index(start.seat)
            self._last["seat"][own] = 0
            self.records[own] = self._memory.pack(self.memories[start.seat])

    def end(self, end: End) -> None:
        wanted = self.bot.match_end or self.bot.memory.finish is not Memory.finish
        if wanted and end.seat in self.memories:
            self._memory.unpack(self.records[self._index(end.seat)], self.memories[end.seat])
        super().end(end)

    def answer(self, messages: list[Any]) -> list[Any]:
        seen = [self._unpack(message) for message in messages if type(message) is Ticks]
        # The server sends `late` between a tick that it gave up on and the next.
        if len(seen) > 1 and any(type(one) is Error and one.code == "late" for one in messages):
            seen = newest_only(seen, list(self._list_types))
        orders, unplayed = [], iter(seen)
        for message in messages:
            if type(message) is Ticks:
                orders.append(self.orders[: self._play_all(*next(unplayed), *self._own)].tobytes())
            else:
                self.note(message)
        packed = b"".join(orders)
        most = len(self.records) * self.orders.itemsize  # The server takes no more in one message.
        return [Acts(self.bot.game_name, packed[at : at + most]) for at in range(0, len(packed), most)]

    def _index(self, seat: int) -> int:
        """No two seats held at once leave the same remainder."""
        return (seat - 1) % len(self.records)

    def _unpack(self, ticks: Ticks) -> Seen:
        lists = tuple([np.frombuffer(ticks.lists[name], row) for name, row in self._list_types.items()])
        return np.frombuffer(ticks.views, self._view_type), lists
