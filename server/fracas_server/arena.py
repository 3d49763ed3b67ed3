"""Lets bots in, and keeps the tables that they play at."""

import asyncio
import functools
import ssl
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from fracas_games.game import find_game
from fracas_protocol.address import Address
from fracas_protocol.codec import MessagePack
from fracas_protocol.declaration import declarations
from fracas_protocol.errors import unknown
from fracas_protocol.messages import MAX_SEATS, Hello
from fracas_server.connection import HELLO_SECONDS, Connection, Refused, Strangers
from fracas_server.listening import listening_sockets
from fracas_server.match import Match
from fracas_server.session import GRACE_SECONDS, Pool, Seat, Session
from fracas_server.specs import Entry, MatchSpec
from fracas_server.table import Table
from fracas_server.vigil import Vigil

MOST_CONNECTIONS = 4096
MOST_CONNECTIONS_A_NAME = 64


class Admission(NamedTuple):
    name: str
    proof: str = ""  # Connections pool their seats only if they got in on the same grounds.
    house: bool = False  # A house bot plays guests, and asks for no matches of its own.
    token: str | None = None  # A token just issued to this name.
    sign_in: str | None = None


class Gate(Protocol):
    def admit(self, hello: Hello, peer: str) -> Admission:
        """Raises Refused."""


class Arena:
    def __init__(self) -> None:
        self.guests: dict[str, Pool] = {}  # Remote bots, by their names with letter case folded.
        self.practising: dict[str, Pool] = {}  # Connections that asked for one practice match.
        self.offers_practice = False
        self.on_lateness: Callable[[float], None] | None = None  # Told how late each paced tick was sent.
        self._left_at: dict[str, float] = {}
        self.launched: dict[str, Pool] = {}  # Bots that we started, by their tokens.
        # Each is called when a bot comes, goes or frees a seat, in the midst of that: it may only take note.
        self.watchers: list[Callable[[Pool], None]] = []
        self._games = declarations()
        self.vigil: Vigil | None = None  # For one match with cores to spare.
        self._sessions: dict[str, Session] = {}  # By their resume keys.
        self._tables: dict[object, Table] = {}
        self._servers: list[asyncio.Server] = []
        self._strangers = Strangers()

    async def listen(self, address: Address, gate: Gate | None, tls: ssl.SSLContext | None = None) -> Address:
        """Without a gate, only bots that we started get in. Gives the address with its real port."""
        greet = functools.partial(self._greet, gate)
        sockets = listening_sockets(address)
        for listener in sockets:
            server = await asyncio.get_running_loop().create_server(
                lambda: Connection(greet, self._strangers),
                sock=listener,
                backlog=Strangers.LIMIT,
                ssl=tls,
                ssl_handshake_timeout=HELLO_SECONDS if tls else None,
            )
            self._servers.append(server)
        return Address(address.host, sockets[0].getsockname()[1])

    def pool_for(self, entry: Entry) -> Pool | None:
        """A remote bot's connections, if it has any."""
        return self.practising.get(entry.pool) if entry.pool else self.guests.get(entry.name.casefold())

    def left_at(self, entry: Entry) -> float:
        return self._left_at.get(entry.name.casefold(), 0.0)

    def connected(self, game: str) -> list[str]:
        """The guests that could play a game now."""
        return sorted(pool.name for pool in self.guests.values() if not pool.house and pool.capacity(game))

    def begin(self, spec: MatchSpec, seats: list[Seat]) -> Match:
        game = find_game(spec.game)
        rules = game.make_rules(spec.rules, spec.team_sizes)
        key = (game, rules, len(spec.entries), spec.timing, spec.replay is not None)
        if key not in self._tables:
            self._tables[key] = table = Table(*key, lambda: self._tables.pop(key))
            table.on_lateness, table.vigil = self.on_lateness, self.vigil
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
        pool, admission = self._identify(gate, hello, connection.peer)
        if len(pool.sessions) >= MOST_CONNECTIONS_A_NAME:
            raise Refused("full", f"One name may have {MOST_CONNECTIONS_A_NAME} connections.")
        if sum(session.capacity for session in pool.sessions) + hello.seats > MAX_SEATS:
            raise Refused("full", f"One name may have {MAX_SEATS} seats in all.")
        grace = GRACE_SECONDS if gate else 0.0
        session = Session(hello, pool.name, games, grace, lambda: self._changed(pool, session))
        self._sessions[session.key] = session
        pool.sessions.append(session)
        session.attach(connection, admission.token, admission.sign_in)
        return session

    def _identify(self, gate: Gate | None, hello: Hello, peer: str) -> tuple[Pool, Admission]:
        if gate is None:
            if hello.token not in self.launched:
                raise Refused("bad_token", "Say hello with the `token` that you were given in FRACAS_TOKEN.")
            return self.launched[hello.token], Admission(hello.name)
        if hello.practice and not self.offers_practice:
            raise Refused("bad_practice", "Only `fracas serve` offers practice matches.")
        admission = gate.admit(hello, peer)
        fresh = Pool(admission.name, admission.proof, admission.house, hello.practice)
        if admission.token and fresh.key in self.guests:
            self.guests[fresh.key].close("name_taken", "Someone has claimed this name with the join code.")
        pool = (self.practising if fresh.practice else self.guests).setdefault(fresh.key, fresh)
        if pool.proof != fresh.proof:
            raise Refused("name_taken", f"Another bot is connected as {pool.name}. Choose another name.")
        return pool, admission

    def _changed(self, pool: Pool, session: Session) -> None:
        if session.ended and session.key in self._sessions:
            del self._sessions[session.key]
            pool.sessions.remove(session)
            pools = self.practising if pool.practice else self.guests
            if not pool.sessions and pools.get(pool.key) is pool:
                del pools[pool.key]
                self._left_at.pop(pool.key, None)
                self._left_at[pool.key] = time.monotonic()
                if len(self._left_at) > 2 * MOST_CONNECTIONS:
                    del self._left_at[next(iter(self._left_at))]
        for watcher in self.watchers:
            watcher(pool)
