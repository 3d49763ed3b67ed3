"""The client that holds a team's seats. They come packed, since the sights are written from records."""

import os
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from msgspec import inspect

from fracas import Bot
from fracas.link import Link
from fracas.player import Player
from fracas_adapters.robocup.fixture import Fixture
from fracas_adapters.robocup.gate import MOST_PLAYERS, say
from fracas_adapters.robocup.side import Sensed
from fracas_adapters.robocup.sights import SIGHTING, VIEW, compiled_writer
from fracas_adapters.robocup.squad import Options, Squad, team_command
from fracas_jit import on_compile
from fracas_protocol.address import parse_address
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import PROTOCOL, Acts, End, Error, Hello, Start, Ticks, Welcome
from fracas_protocol.records import packer, reader, writer
from fracas_protocol.soccer import DECLARATION, Event, PlayerType, View

SEATS = MOST_PLAYERS + 1
_TENDING_SECONDS = 0.1
_LAYOUT = DECLARATION.layout
_unpack_views, _read_view = (
    packer(_LAYOUT.view).iter_unpack,
    reader(_LAYOUT.view, inspect.type_info(View), "view"),
)
_LISTS = [
    (name, packer(_LAYOUT.lists[name]).iter_unpack, reader(_LAYOUT.lists[name], inspect.type_info(kind)))
    for name, kind in (("types", PlayerType), ("events", Event))
]
_pack_order = writer(_LAYOUT.order, "seat", "tick", "order")


def unpack(ticks: Ticks) -> Iterator[Sensed]:
    views, others = np.frombuffer(ticks.views, VIEW), np.frombuffer(ticks.lists["others"], SIGHTING)
    lists = [list(map(read, rows(ticks.lists[name]))) for name, rows, read in _LISTS]
    for index, row in enumerate(_unpack_views(ticks.views)):
        yield Sensed(row[0], row[1], row[2], row[3], _read_view(row, [], *lists), (views, index, others))


@dataclass
class _Match:
    starts: list[Start] = field(default_factory=list)
    round: int = -1
    fixture: Fixture | None = None

    def close(self) -> None:
        if self.fixture:
            self.fixture.close()
        self.fixture = None


class Adapter(Player):
    """Each round gets a fresh squad: the types are new, and programs leave at the final whistle."""

    message_type = Player.message_type | Ticks

    def __init__(self, command: Sequence[str], options: Options) -> None:
        super().__init__(Bot(DECLARATION, ()))
        self._command, self._options = command, options
        self._matches: dict[tuple[str, int], _Match] = {}
        self._seats: dict[int, _Match] = {}
        self._last_orders: dict[
            int, tuple[int, bytes]
        ] = {}  # After a lost connection, a tick may come again.
        self._busy, self._closed = threading.Lock(), threading.Event()
        self._spare: Squad | None = Squad(command, options)

    def gather(self) -> str:
        """Wait for the first squad before joining, so that its start costs no ticks. Gives its name."""
        assert self._spare
        while not self._spare.has_gathered(MOST_PLAYERS, coach=False):
            self._spare.tend(_TENDING_SECONDS)
        threading.Thread(target=self._tend_meanwhile, daemon=True).start()
        return self._spare.gate.team

    def _tend_meanwhile(self) -> None:
        """While the server keeps us waiting, for a match or for the rival."""
        while not self._closed.wait(_TENDING_SECONDS):
            if self._busy.acquire(blocking=False):
                try:
                    playing = [one.fixture.squad for one in self._matches.values() if one.fixture]
                    for squad in filter(None, [self._spare, *playing]):
                        squad.tend(0)
                finally:
                    self._busy.release()

    def welcome(self, welcome: Welcome, resumed: bool) -> None:
        if (welcome.layouts or {}).get(DECLARATION.name) != _LAYOUT:
            raise FracasError("The adapter needs a match's packed seats, from this version of Fracas.")
        with self._busy:
            for seat in [] if resumed else list(self._seats):
                self.end(End(seat, []))

    def start(self, start: Start) -> None:
        if start.seat not in self._seats:
            self._seats[start.seat] = self._matches.setdefault((start.match, start.you), _Match())
            self._seats[start.seat].starts.append(start)

    def end(self, end: End) -> None:
        self._last_orders.pop(end.seat, None)
        if match := self._seats.pop(end.seat, None):
            self._matches.pop((match.starts[0].match, match.starts[0].you), None)
            self._finish_round(match)

    def _finish_round(self, match: _Match) -> None:
        match.close()
        if not self._command and not self._spare:
            self._spare = Squad(self._command, self._options)

    def answer(self, messages: list[Any]) -> list[Any]:
        with self._busy:
            orders = []
            for message in messages:
                if type(message) is Ticks:
                    orders += [again for sensed in unpack(message) if (again := self._take(sensed))]
                    continue
                if type(message) is Error and message.code == "late" and message.seat in self._seats:
                    fixture = self._seats[message.seat].fixture
                    if fixture:
                        fixture.was_late(message.seat)
                self.note(message)
            for match in self._matches.values():
                for seat, tick, order in match.fixture.orders() if match.fixture else ():
                    orders.append(_pack_order(seat, tick, order))
                    self._last_orders[seat] = tick, orders[-1]
        return [
            Acts(DECLARATION.name, b"".join(orders[at : at + SEATS])) for at in range(0, len(orders), SEATS)
        ]

    def _take(self, sensed: Sensed) -> bytes | None:
        """Gives the order, if it has been given before."""
        tick, order = self._last_orders.get(sensed.seat, (-1, None))
        if tick == sensed.tick and not sensed.final:
            return order
        match = self._seats[sensed.seat]
        if sensed.round != match.round and not sensed.final:
            if match.fixture:
                self._finish_round(match)
            squad, self._spare = self._spare or Squad(self._command, self._options), None
            match.fixture, match.round = Fixture(match.starts, squad, self._options.real_time), sensed.round
        if match.fixture:
            match.fixture.take(sensed)
        return None

    def close(self) -> None:
        self._closed.set()
        with self._busy:
            for one in filter(None, [self._spare, *self._matches.values()]):
                one.close()
            self._spare, self._matches = None, {}


def play(words: Sequence[str], options: Options) -> None:
    """Until the server says goodbye. `words` name a team's folder or command, or nothing."""
    command, environment = team_command(words), os.environ
    address = parse_address(environment.get("FRACAS_SERVER") or "localhost")
    on_compile(lambda subject: say(f"compiling {subject}"))  # A server that started us allows the time.
    compiled_writer()
    adapter = Adapter(command, options)
    try:
        team = adapter.gather()
        name, token = environment.get("FRACAS_NAME") or team, environment.get("FRACAS_TOKEN") or None
        Link(address, Hello(PROTOCOL, name, [DECLARATION.name], SEATS, token, packed=True), adapter).play()
    finally:
        adapter.close()
