"""All that one client sends, from its hello on, to a server's own connection, session and table."""

import asyncio
import functools
import re
from pathlib import Path
from typing import Any
from unittest.mock import Mock

import msgspec

from fracas_games.game import find_game
from fracas_protocol.codec import Codec, JsonLines, MessagePack
from fracas_protocol.declaration import declarations
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import (
    PROTOCOL,
    Act,
    Acts,
    Circle,
    Draw,
    End,
    Error,
    Hello,
    Label,
    Log,
    Practice,
    RoundEnd,
    Start,
    Tick,
    Ticks,
    Welcome,
)
from fracas_server.access.door import Door
from fracas_server.arena import Arena
from fracas_server.connection import Connection, Strangers
from fracas_server.replays.archive import notes_path
from fracas_server.replays.notes import read_notes
from fracas_server.session import Session
from fracas_server.specs import Entry, MatchSpec, Timing
from fracas_server.store.database import open_database
from fracas_server.wire import wire_of

from . import mutations
from .target import Target

MODULES = [
    *(f"fracas_protocol.{name}" for name in ("codec", "errors", "limits")),
    *(f"fracas_server.{name}" for name in ("access.door", "arena", "connection", "inbox", "table", "wire")),
]
_PACKET = re.compile(rb"(?<=\n)|(?=[\x80-\x8f]\xa4type)")  # Mostly a message, so that ticks pass between.
_MOST_PACKETS = 64


class _Transport:
    """A socket's end that keeps what is written to it."""

    endpoint = Mock(getsockopt=lambda *_: b"", setsockopt=lambda *_: None)

    def __init__(self) -> None:
        self.written = bytearray()
        self.write = self.written.extend

    def get_extra_info(self, name: str) -> Any:
        return self.endpoint if name == "socket" else ("127.0.0.1", 1)

    def __getattr__(self, name: str) -> Any:
        return lambda *_: False


class _Server:
    def __init__(self, scratch: Path) -> None:
        self._replay, self._runner = scratch / "match", asyncio.Runner()
        self._database = open_database(scratch / "data")
        self._door, self._arena = Door(self._database.__enter__(), open_to_all=True), Arena()
        self._arena.offers_practice = True
        self._faults: list[BaseException] = []
        self._runner.get_loop().set_exception_handler(
            lambda _, fault: self._faults.append(fault["exception"])
        )

    def read(self, data: bytes) -> None:
        """Raises FracasError if the client was sent an error."""
        self._faults.clear()
        written = self._runner.run(self._converse(data))
        for fault in self._faults:
            raise fault
        codec = (JsonLines if written.startswith(b"{") else MessagePack)(len(written))
        for message in map(_decoder(type(codec)), codec.split(written)):
            if isinstance(message, Error):
                raise FracasError(message.message)

    async def _converse(self, data: bytes) -> bytes:
        arena, transport, match = self._arena, _Transport(), None
        connection = Connection(functools.partial(arena._greet, self._door), Strangers())
        connection.connection_made(transport)
        try:
            for packet in filter(None, _PACKET.split(data, _MOST_PACKETS)):
                connection.data_received(packet)
                for pool in [*arena.guests.values(), *arena.practising.values()]:
                    match = match or self._begin(pool.sessions[0])
                for seat in match.seats[1:] if match else ():
                    if seat.match:
                        match.table.skip(seat)
                await asyncio.sleep(0)
            if match and match.seats[0].match:
                match.finish()
                list(read_notes(notes_path(self._replay)))
        finally:
            connection.connection_lost(None)
            if match:
                match.abandon()
            arena.close(goodbye=False)
            await asyncio.sleep(0)
        return bytes(transport.written)

    def _begin(self, session: Session) -> Any:
        """The client has the first seat. The others are always late."""
        game = find_game(next(iter(session.games)))
        others = len(game.seating(game.make_rules({}), 2)) - 1
        rival = Session(Hello(PROTOCOL, "rival", [game.name], others), "rival", {}, 0, lambda: None)
        entries, timing = [Entry("client"), Entry("rival")], Timing(deadline_ms=0)
        spec = MatchSpec("fuzz", game.name, entries, 1, 1, timing=timing, replay=str(self._replay))
        return self._arena.begin(spec, [session.reserve(), *(rival.reserve() for _ in range(others))])


@functools.cache
def _decoder(codec: type[Codec]) -> Any:
    return codec.decoder(Welcome | Start | Tick[Any] | RoundEnd[Any] | Ticks | End | Error)


def _full_order(game: str) -> Any:
    """With every field spelled out, for mutations to find."""

    def spelled(value: Any) -> Any:
        if not isinstance(value, msgspec.Struct):
            return value
        return {name: spelled(inner) for name, inner in msgspec.structs.asdict(value).items()}

    return spelled(declarations()[game].order())


def _conversations(codec: Codec, packed: bool, games: list[str]) -> list[bytes]:
    notes = [Log("a note", 1, 0), Draw([Circle(1, 2, 3, "#ffffff"), Label(1, 2, "here")], 1)]
    conversations = []
    for number, game in enumerate(games):
        practice = Practice(["rival"], 1, True) if number % 2 else None
        hello = Hello(PROTOCOL, "alice", [game], 1 + number % 2, "code", "kept", "key", packed, practice)
        wire = wire_of(declarations()[game])
        acts = [
            Acts(game, wire.pack_order(1, tick, wire.empty_order))
            if packed
            else Act(tick, _full_order(game), 1)
            for tick in range(3)
        ]
        conversations.append(codec.encode([hello, acts[0], *notes, *acts[1:]]))
    return conversations


def _target(scratch: Path, codec: Codec, packed: bool) -> Target:
    mutate = mutations.words if isinstance(codec, JsonLines) else mutations.values
    return Target(_Server(scratch).read, _conversations(codec, packed, list(declarations())), mutate, MODULES)


def json_lines(scratch: Path) -> Target:
    return _target(scratch, JsonLines(0), packed=False)


def message_pack(scratch: Path) -> Target:
    return _target(scratch, MessagePack(0), packed=False)


def packed(scratch: Path) -> Target:
    return _target(scratch, MessagePack(0), packed=True)
