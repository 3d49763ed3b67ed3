"""Lets bots in, and keeps the tables that they play at."""

import asyncio
import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from fracas_games.game import find_game
from fracas_protocol.address import Address
from fracas_protocol.codec import MessagePack
from fracas_protocol.declaration import declarations
from fracas_protocol.errors import unknown
from fracas_protocol.messages import Hello
from fracas_server.connection import Connection, Refused, Strangers
from fracas_server.listening import listening_sockets
from fracas_server.match import Match
from fracas_server.session import GRACE_SECONDS, Pool, Seat, Session
from fracas_server.specs import MatchSpec
from fracas_server.table import Table

MOST_CONNECTIONS = 4096
MOST_CONNECTIONS_A_NAME = 64


class Admission(NamedTuple):
    name: str
    house: bool = False  # A house bot plays guests, and asks for no matches of its own.
    token: str | None = None  # A token just issued to this name.


class Gate(Protocol):
    def admit(self, hello: Hello, peer: str) -> Admission:
        """Raises Refused."""


class Arena:
    def __init__(self) -> None:
        self.guests: dict[str, Pool] = {}  # Remote bots, by name.
        self.launched: dict[str, Pool] = {}  # Bots that we started, by their tokens.
        # Each is called when a bot comes, goes or frees a seat, in the midst of that: it may only take note.
        self.watchers: list[Callable[[Pool], None]] = []
        self._games = declarations()
        self._sessions: dict[str, Session] = {}  # By their resume keys.
        self._tables: dict[object, Table] = {}
        self._servers: list[asyncio.Server] = []
        self._strangers = Strangers()

    async def listen(self, address: Address, gate: Gate | None) -> Address:
        """Without a gate, only bots that we started get in. Gives the address with its real port."""
        greet = functools.partial(self._greet, gate)
        sockets = listening_sockets(address)
        for listener in sockets:
            server = await asyncio.get_running_loop().create_server(
                lambda: Connection(greet, self._strangers), sock=listener, backlog=Strangers.LIMIT
            )
            self._servers.append(server)
        return Address(address.host, sockets[0].getsockname()[1])

    def begin(self, spec: MatchSpec, seats: list[Seat]) -> Match:
        game = find_game(spec.game)
        key = (spec.game, rules := game.make_rules(spec.rules), len(spec.entries), spec.timing)
        if key not in self._tables:
            self._tables[key] = Table(
                game, rules, len(spec.entries), spec.timing, lambda: self._tables.pop(key)
            )
        return Match(spec, self._tables[key], seats)

    def matches(self) -> Iterator[Match]:
        for table in self._tables.values():
            yield from table.matches.values()

    def close(self, goodbye: bool) -> None:
        """Without a goodbye, remote bots take it for a restart, and keep trying to come back."""
        for server in self._servers:
            server.close()
        self._strangers.abort_all()
        for session in list(self._sessions.values()):
            session.close("goodbye" if goodbye else None, "There are no more matches.")

    def _greet(self, gate: Gate | None, connection: Connection, hello: Hello) -> Session:
        if hello.packed and not isinstance(connection.codec, MessagePack):
            raise Refused("bad_hello", "Packed seats need MessagePack.")
        resumed = self._sessions.get(hello.resume or "")
        if resumed and resumed.packed == hello.packed:
            resumed.attach(connection)
            return resumed
        games = {name: self._games[name] for name in hello.games if name in self._games}
        if not games:
            raise Refused("unknown_game", str(unknown("game", hello.games[0][:64], self._games)))
        if len(self._sessions) >= MOST_CONNECTIONS:
            raise Refused("full", f"The server is full: it holds {MOST_CONNECTIONS} connections.")
        pool, token = self._identify(gate, hello, connection.peer)
        if len(pool.sessions) >= MOST_CONNECTIONS_A_NAME:
            raise Refused("full", f"One name may have {MOST_CONNECTIONS_A_NAME} connections.")
        grace = GRACE_SECONDS if gate else 0.0
        session = Session(hello, pool.name, games, grace, lambda: self._changed(pool, session))
        self._sessions[session.key] = session
        pool.sessions.append(session)
        session.attach(connection, token)
        return session

    def _identify(self, gate: Gate | None, hello: Hello, peer: str) -> tuple[Pool, str | None]:
        if gate:
            name, house, token = gate.admit(hello, peer)
            return self.guests.setdefault(name, Pool(name, house)), token
        if hello.token not in self.launched:
            raise Refused("bad_token", "Say hello with the `token` that you were given in FRACAS_TOKEN.")
        return self.launched[hello.token], None

    def _changed(self, pool: Pool, session: Session) -> None:
        if session.ended and session.key in self._sessions:
            del self._sessions[session.key]
            pool.sessions.remove(session)
            if not pool.sessions and self.guests.get(pool.name) is pool:
                del self.guests[pool.name]
        for watcher in self.watchers:
            watcher(pool)
