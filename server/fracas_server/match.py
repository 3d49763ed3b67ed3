"""One match at a table, from its `start` messages to its result."""

import asyncio
import time
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from fracas_games.chance import seat_seed
from fracas_games.ranks import set_ranks
from fracas_protocol.messages import Draw, End, Error, Log, PlayerResult, Start
from fracas_server.replays.recorder import Recorder
from fracas_server.session import Seat
from fracas_server.specs import MatchResult, MatchSpec, PlayerReport

if TYPE_CHECKING:
    from fracas_server.table import Table


class Match:
    """`seats` follow the game's seating. Await `result`."""

    slot: int

    def __init__(self, spec: MatchSpec, table: "Table", seats: list[Seat]) -> None:
        self.spec, self.table, self.seats = spec, table, seats
        self.names = [entry.name for entry in spec.entries]
        self.rounds_played = 0
        self.result: asyncio.Future[MatchResult] = asyncio.get_running_loop().create_future()
        self._started, self._started_clock = time.time(), time.perf_counter()
        rules = msgspec.to_builtins(table.batch.rules)
        for index, (seat, (player, role, number)) in enumerate(zip(seats, table.batch.seating, strict=True)):
            seat.start = Start(
                seat.label,
                spec.id,
                spec.game,
                player,
                self.names,
                spec.rounds,
                seat_seed(spec.seed, index),
                spec.timing.deadline_ms,
                rules,
                role,
                number,
                notes=spec.replay is not None,
            )
        table.open(self)
        self.recorder: Recorder | None = None
        if spec.replay and table.camera:
            self.recorder = Recorder(Path(spec.replay), spec, table.camera, self.slot, self._started)

    @property
    def ticks(self) -> int:
        return self.table.tick_of(self.seats[0])

    def note(self, seat: Seat, message: Log | Draw, size: int) -> None:
        """Keep what a bot printed or drew, if the match is being recorded."""
        if self.recorder:
            tick = self.ticks if message.tick is None else min(message.tick, self.ticks)
            self.recorder.note(seat.place % len(self.seats), tick, message, size)

    def save_tape(self) -> None:
        assert self.recorder
        self.recorder.flush()

    def seats_of(self, player: int) -> list[Seat]:
        return [
            seat for seat, at in zip(self.seats, self.table.batch.seating, strict=True) if at.player == player
        ]

    def standing(self) -> list[PlayerResult]:
        """The players' results so far."""
        players = []
        for player, (score, wins, stats) in enumerate(self.table.batch.scores(self.slot)):
            seats = self.seats_of(player)
            worst = next((seat for seat in seats if seat.outcome != "ok"), seats[0])
            missed = sum(seat.missed for seat in seats)
            players.append(
                PlayerResult(
                    self.names[player], score, wins, worst.outcome, missed, stats, reason=worst.reason
                )
            )
        set_ranks(players)
        return players

    def finish(self) -> None:
        spec, players = self.spec, self.standing()
        seconds = time.perf_counter() - self._started_clock
        reports = [self._report(index, player) for index, player in enumerate(players)]
        result = MatchResult(
            spec.id, spec.game, spec.seed, spec.rounds, self.ticks, seconds, self._started, reports
        )
        if self.recorder:
            self.recorder.finish(result.ticks, players)
            result.replay_failure = self.recorder.failure
        self._leave(players)
        if not self.result.done():
            self.result.set_result(result)

    def _report(self, index: int, player: PlayerResult) -> PlayerReport:
        seats = self.seats_of(index)
        return PlayerReport(
            **msgspec.structs.asdict(player),
            bad_orders=sum(seat.bad_orders for seat in seats),
            first_bad_order=max(seat.first_bad_order for seat in seats),
            guest=self.spec.entries[index].remote,
        )

    def abandon(self) -> None:
        """End it early, if it has not ended."""
        if self.table.matches.get(self.slot) is self:
            for seat in self.seats:
                if seat.session:
                    seat.session.send(
                        [Error("abandoned", "The match was stopped, and does not count.", seat.label)]
                    )
            if self.recorder:
                self.recorder.discard("The match was stopped.")
            self._leave(self.standing())

    def _leave(self, players: list[PlayerResult]) -> None:
        for seat in self.seats:
            if seat.session:
                seat.session.release(seat, End(seat.label, players))
            seat.match = None
        self.table.close(self)
