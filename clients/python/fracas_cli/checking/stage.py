"""A match of any game, played by its real rules against idle rivals, whose rounds end on cue."""

from typing import Any

import msgspec
import numpy as np

from fracas_games.batch import Batch
from fracas_games.game import Game
from fracas_games.lockstep import INVALID, ROUND_OVER
from fracas_protocol.codec import Codec
from fracas_protocol.layout import dtype
from fracas_protocol.messages import End, Start
from fracas_server.specs import Timing
from fracas_server.wire import BadOrder, wire_of

Message = dict[str, Any]

_TICKS_WHILE_DEAD = 50
_MINE = np.zeros(1, np.int64)  # The bot has the first place.


class Stage:
    """Gives messages as plain values, so that a check can alter them."""

    def __init__(self, game: Game, seat: int, name: str, rounds: int) -> None:
        self.seat, self.rounds, self.round = seat, rounds, 0
        self._batch = Batch(game, game.make_rules({}), game.min_players)
        self._wire = wire_of(game.declaration)
        self._slot = self._batch.open(seat, [seat] * len(self._batch.seating))
        self._names = [name, *(f"Zoë 対 {number}" for number in range(1, game.min_players))]

    def start(self) -> Message:
        batch, deadline = self._batch, Timing().deadline_ms
        player, role, number = batch.seating[0]
        match = (f"check-{self.seat}", batch.game.name, player, self._names, self.rounds, self.seat, deadline)
        return _plain(Start(self.seat, *match, _plain(batch.rules), role, number))

    def tick(self) -> Message | None:
        """The seat's next one, unless the round has ended by itself."""
        while not self._is_round_over():
            if self._advance():
                return None if self._is_round_over() else self._view()
        return None

    def obey(self, codec: Codec, tick: int, order: object) -> None:
        """Raises BadOrder."""
        record = bytearray(self._wire.order_record(codec, self.seat, tick, order))
        verdict = self._batch.submit(_MINE, np.frombuffer(record, dtype(self._wire.declaration.layout.order)))
        if verdict >= INVALID:
            raise BadOrder(self._wire.invalid_word(verdict - INVALID))

    def round_end(self, dead: bool = False) -> Message:
        """A seat that is `dead` is taken out of play, and the round goes on for a while without it."""
        batch = self._batch
        if dead:
            batch.forfeit(0)
        self._advance()
        last = {"type": "round_end", "seat": self.seat, "round": self.round, "view": self._view()["view"]}
        batch.desk.seats["out"][0] = False
        batch.matches["tick"][self._slot] += _TICKS_WHILE_DEAD * dead
        self.round += 1
        if self.round < self.rounds:
            batch.next_round(self._slot)
        return last

    def end(self) -> Message:
        return _plain(End(self.seat, self._batch.results(self._slot, self._names)))

    def _is_round_over(self) -> bool:
        return bool(self._batch.matches["phase"][self._slot] == ROUND_OVER)

    def _advance(self) -> bool:
        """Tells whether the seat has a new view."""
        for place in np.flatnonzero(self._batch.desk.seats["asked"]).tolist():
            self._batch.skip(place)
        return 0 in self._batch.advance()[0]

    def _view(self) -> Message:
        return _plain(next(self._wire.messages(*self._batch.observe_bytes(_MINE))))


def _plain(message: object) -> Message:
    plain: Message = msgspec.json.decode(msgspec.json.encode(message))
    return plain
