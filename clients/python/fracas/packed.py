"""Runs a bot's functions compiled, on many seats' records at once."""

import re
import sys
from collections import namedtuple
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from fracas.memory import Memory
from fracas.memory_record import MemoryRecord
from fracas.player import Player
from fracas_jit import UNBOUND, Record, Records, compile_function, on_compile
from fracas_protocol.declaration import Declaration
from fracas_protocol.errors import FracasError
from fracas_protocol.layout import dtype
from fracas_protocol.messages import Acts, End, Start, Ticks, Welcome
from fracas_protocol.records import writer

if TYPE_CHECKING:
    from fracas.bot import Bot

think: Callable[[Record, Any, Record, Record, bool], None] = UNBOUND  # Bound when compiled for a bot.
_compiled: dict[object, Callable[..., Any]] = {}


# A server that started this bot reads this line, and allows it the time.
on_compile(lambda subject: print(f"fracas: compiling {subject}", file=sys.stderr))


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


def cause_of(error: Exception) -> str:
    """numba wraps the cause and its place in a page for each calling function."""
    if isinstance(error, KeyError):
        return f"{error} is not a field. Compiled code can use only those that are declared."
    innermost = re.split(r"Failed in .* pipeline.*", str(error))[-1].partition("During: ")[0]
    return "\n".join([line[:200] for line in innermost.splitlines() if line.strip()][:16])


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
        self._records = np.zeros(seats, self._memory.dtype)
        self._view_type = dtype(layout.view)
        self._list_types = {name: dtype(row) for name, row in layout.lists.items()}
        blank = writer(layout.order, "seat", "tick", "order")(0, 0, declaration.order())
        self._blank = np.frombuffer(blank, dtype(layout.order))
        self._last = np.zeros(seats, dtype(layout.order))
        self.orders = np.zeros(seats + 1, dtype(layout.order))
        self._own = (self._records, self._last, self._blank, self.orders)
        nothing = self._unpack(Ticks(bot.game_name, b"", dict.fromkeys(layout.lists, b"")))
        key = (declaration, *bot.stages, bot.round_end, self._memory.dtype, *codes)
        try:
            self._play_all = _compiled[key] = _compiled.get(key) or compile_function(
                play_all,
                (*nothing, *self._own),
                subject="this bot",
                codes=codes,
                bindings={"think": thinker(bot, declaration)},
                checked=True,  # An overrun would land in the next seat's memory.
            )
        except (KeyError, NumbaError, UnsupportedBytecodeError) as error:
            raise FracasError(
                f"{cause_of(error)}\nThis bot does not compile. Change that, or leave out compiled=True."
            ) from None

    def welcome(self, welcome: Welcome, resumed: bool) -> None:
        super().welcome(welcome, resumed)
        if (welcome.layouts or {}).get(self.bot.game_name) != self._layout:
            raise FracasError("The server packs this game differently. Install its version of Fracas.")

    def start(self, start: Start) -> None:
        if start.seat not in self.memories:
            super().start(start)
            own = self._index(start.seat)
            self._last["seat"][own] = 0
            self._records[own] = self._memory.pack(self.memories[start.seat])

    def end(self, end: End) -> None:
        wanted = self.bot.match_end or self.bot.memory.finish is not Memory.finish
        if wanted and end.seat in self.memories:
            self._memory.unpack(self._records[self._index(end.seat)], self.memories[end.seat])
        super().end(end)

    def play(self, views: Records, lists: tuple[Records, ...]) -> int:
        """Fill the head of `orders`, and tell how many."""
        count: int = self._play_all(views, lists, *self._own)
        return count

    def answer(self, messages: list[Any]) -> list[Any]:
        orders = []
        for message in messages:
            if type(message) is Ticks:
                orders.append(self.orders[: self.play(*self._unpack(message))].tobytes())
            else:
                self.note(message)
        packed = b"".join(orders)
        most = len(self._records) * self.orders.itemsize  # The server takes no more in one message.
        return [Acts(self.bot.game_name, packed[at : at + most]) for at in range(0, len(packed), most)]

    def _index(self, seat: int) -> int:
        """No two seats held at once leave the same remainder."""
        return (seat - 1) % len(self._records)

    def _unpack(self, ticks: Ticks) -> tuple[Records, tuple[Records, ...]]:
        lists = tuple([np.frombuffer(ticks.lists[name], row) for name, row in self._list_types.items()])
        return np.frombuffer(ticks.views, self._view_type), lists
