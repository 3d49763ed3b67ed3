"""Runs a bot's functions as they are, on ordinary objects."""

from typing import TYPE_CHECKING, Any

from fracas.notes import take_notes
from fracas.player import Player
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Act, RoundEnd, Tick

if TYPE_CHECKING:
    from fracas.bot import Bot


class PlainPlayer(Player):
    def __init__(self, bot: "Bot") -> None:
        super().__init__(bot)
        declaration = self._declaration
        view = declaration.view if declaration else dict[str, Any]
        self.message_type = Player.message_type | Tick[view] | RoundEnd[view]  # type: ignore[valid-type]
        self._new_order: Any = declaration.order if declaration else dict
        self._stages = tuple(bot.stages)

    def answer(self, messages: list[Any]) -> list[Any]:
        # A seat has several ticks here only if the bot has fallen behind. It answers the newest.
        newest: dict[int, Tick[Any]] = {}
        acts: list[Any] = []
        for message in messages:
            kind = type(message)
            if kind is Tick or kind is RoundEnd:
                if message.seat in newest:
                    _events(message.view)[:0] = _events(newest.pop(message.seat).view)
                if kind is Tick:
                    newest[message.seat] = message
                elif self.bot.round_end:
                    self.bot.round_end(message.view, self.memories[message.seat])
                    acts += take_notes(self.memories[message.seat], None)
            else:
                self.note(message)
        for seat, tick in newest.items():
            memory = self.memories.get(seat)
            if memory is None:
                continue
            act = memory._last_act
            if act is None or act.tick != tick.tick:  # After a lost connection, a tick may come again.
                memory.round = tick.round
                order = self._new_order()
                for stage in self._stages:
                    returned: object = stage(tick.view, memory, order)
                    if (
                        returned is not None
                        and returned is not order
                        and isinstance(returned, (dict, type(order)))
                    ):
                        raise FracasError(
                            "`tick` returned an order. Fill in the one that it is given instead."
                        )
                if memory.unsent:
                    acts += take_notes(memory, tick.tick)
                act = memory._last_act = Act(tick.tick, order, seat)
            acts.append(act)
        return acts


def _events(view: Any) -> list[Any]:
    events: list[Any] = view.get("events", []) if isinstance(view, dict) else getattr(view, "events", [])
    return events
