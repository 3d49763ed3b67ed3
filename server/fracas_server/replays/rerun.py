"""Plays a replay's orders through today's rules: to check it, or to see again what a seat sensed."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec
import numpy as np
import zstandard

from fracas_games.batch import Batch, Core
from fracas_games.camera import Camera
from fracas_games.film import FIRST_SEAT, OUT, ROUND, TICK
from fracas_games.game import Game, find_game
from fracas_games.lockstep import ROUND_OVER, Desk
from fracas_jit import Records
from fracas_jit.calls import call
from fracas_protocol.errors import FracasError
from fracas_protocol.records import packer, reader
from fracas_server.replays.replay import Replay, joined
from fracas_server.wire import wire_of

COPY_ROWS = 1024  # Between two copies of the state, at least.
_COPIES_BYTES = 2_000_000  # For all of them, roughly: a long or crowded match has them further apart.


class Differs(FracasError):
    def __init__(self, tick: int, round: int, what: str) -> None:
        super().__init__(
            f"The replay differs from today's rules at tick {tick}, in round {round + 1}: {what}."
        )
        self.tick = tick


class Moment(NamedTuple):
    """One row of a replay, as a seat knew it."""

    row: int
    message: Any  # The Tick or RoundEnd that the seat was sent after this row, if any.
    status: int  # In the tick that made this row: on time, late or out.
    order: Any  # What it did in that tick.


def play_rows(desk: Desk, advance: Any, record: Any, orders: Records, gone: Records) -> tuple[int, int, int]:
    """Stops early when the round ends or the camera needs attention.

    Counts the rows played and the last one's new views, and gives what the camera made of it.
    """
    played = told = ended = filled = 0
    while played < len(orders) and ended == 0 and filled == 0:
        for seat in range(orders.shape[1]):
            desk.seats[seat].out = gone[played, seat]
            for word in range(orders.shape[2]):
                desk.order_words[seat, word] = orders[played, seat, word]
        desk.matches[0].waiting = 0
        told, ended, _ = call(advance[0], (0, 0, False), advance[1])
        filled = call(record[0], 0, record[1])
        played += 1
    return played, told, filled


def _compiled_play(camera: Camera, core: Core) -> Callable[..., tuple[int, int, int]]:
    batch = camera.batch
    batch.are_valid(core.desk.order_words)  # So that playing has nothing left to compile.
    rows = core.desk.order_words[np.newaxis], np.zeros(batch.seats.shape, np.bool_)
    return batch.compile(play_rows, core.desk, (core.advance, core.advancing), camera.core(), *rows)


def prepare_reruns(game: Game) -> None:
    batch = Batch(game, game.make_rules({}), game.min_players)
    _compiled_play(Camera(batch), batch.core())


class Rerun:
    """Every row is compared with the recorded one, a block at a time."""

    def __init__(self, replay: Replay) -> None:
        self.replay, header = replay, replay.header
        game = find_game(header.game)
        self.batch = Batch(game, game.make_rules(header.rules), len(header.players))
        self._camera = Camera(self.batch)
        layout = game.declaration.layout.order.fields[-1]
        if header.order != layout or list(header.seating) != list(self.batch.seating):
            raise Differs(0, 0, "the game's orders or seats have changed")
        self.batch.open(header.seed, [1] * len(header.seating))
        core = self.batch.core()
        self._advance, self._news = (core.advance, core.advancing), core.news
        self._play_rows = _compiled_play(self._camera, core)
        self.row = 0  # The next to be played.
        self._read_order = reader(layout, msgspec.inspect.type_info(game.declaration.order))
        self._unpack_order = packer(layout).unpack
        self._copies: dict[int, list[bytes]] = {}  # By row. They are mostly zeros, and so are compressed.
        self._next_copy = 0
        self._keep_copy()

    def jump_towards(self, row: int) -> None:
        """To the nearest place at or before `row` that it has been to and can go on from."""
        nearest = max(kept for kept in self._copies if kept <= row)
        if not nearest <= self.row <= row:
            for array, copy in zip(self.batch.changing_arrays(), self._copies[nearest], strict=True):
                array.view(np.uint8).data.cast("B")[:] = zstandard.decompress(copy)
            self.row = nearest

    def _keep_copy(self) -> None:
        if self.row >= self._next_copy:
            arrays = self.batch.changing_arrays()
            copy = self._copies[self.row] = [zstandard.compress(one.view(np.uint8).data, 1) for one in arrays]
            spacing = len(self.replay) * sum(map(len, copy)) // _COPIES_BYTES
            self._next_copy = self.row + max(spacing, COPY_ROWS)

    def skip_to(self, row: int) -> Iterator[int]:
        """Yields how far it has come after each block, for a caller with other things to do."""
        while self.row < min(row, len(self.replay)):
            rows = next(self.replay.blocks(self.row))[: row - self.row]
            for _ in self._play(rows, len(rows)):
                pass
            yield self.row

    def moments(self, seat: int, count: int) -> list[Moment]:
        """The next rows, as one seat knew them."""
        rows, first = self.replay.rows(self.row, count), self.row
        statuses, orders = self.replay.seat_columns(rows)
        wire, place = wire_of(self.batch.game.declaration), np.array([seat])
        moments = []
        for index, news in enumerate(self._play(rows)):
            message = next(wire.messages(*self.batch.observe_bytes(place))) if seat in news else None
            order = self._read_order(self._unpack_order(orders[index, seat].tobytes()))
            moments.append(Moment(first + index, message, int(statuses[index, seat]), order))
        return moments

    def check_ending(self) -> None:
        """After the last row. Scores are compared to the last bit, which frames are not."""
        ending, match = self.replay.ending, self.batch.matches[0]
        assert ending
        recorded = [(player.score, player.wins, player.stats) for player in ending.players]
        over = match["phase"] == ROUND_OVER and match["round"] + 1 == self.replay.header.rounds
        if not over or match["tick"] != ending.ticks or recorded != list(self.batch.scores(0)):
            raise Differs(
                int(match["tick"]), int(match["round"]), "the match does not end with its recorded result"
            )

    def _play(self, rows: Records, at_once: int = 1) -> Iterator[Records]:
        """Yields the seats that have a new view, after each row or after up to `at_once`."""
        batch, camera = self.batch, self._camera
        statuses, orders = self.replay.seat_columns(rows)
        if not batch.are_valid(orders.reshape(-1, orders.shape[2])):
            raise Differs(
                int(rows[0, TICK]), int(rows[0, ROUND]), "soon after it comes an order that is not valid"
            )
        phases, gone = batch.matches["phase"], np.ascontiguousarray(statuses == OUT)
        ours, at = [], 0
        while at < len(rows):
            if phases[0] == ROUND_OVER:
                batch.next_round(0)
            given = orders[at : at + at_once], gone[at : at + at_once]
            played, told, filled = self._play_rows(batch.desk, self._advance, camera.core(), *given)
            at += played
            if filled < 0:  # The last frame needs a longer tape.
                filled = len(camera.record())
            if filled or at == len(rows):
                ours.append(camera.rows(0))
                camera.rewind(0)
            yield self._news[:told]
        if ours:
            self._compare(joined([*ours, rows]))
        self.row += len(rows)
        self._keep_copy()

    def _compare(self, both: Records) -> None:
        both[:, FIRST_SEAT : self.replay.header.frame_start] = 0
        ours, recorded = np.split(both, 2)
        wrong = np.flatnonzero((ours != recorded).any(axis=1))
        if len(wrong):
            row = recorded[wrong[0]]
            raise Differs(int(row[TICK]), int(row[ROUND]), "the same orders lead to another frame")


def verify(replay: Replay) -> int:
    """Gives the number of ticks, or raises Differs."""
    rerun = Rerun(replay)
    for _ in rerun.skip_to(len(replay)):
        pass
    rerun.check_ending()
    return int(rerun.batch.matches["tick"][0])
