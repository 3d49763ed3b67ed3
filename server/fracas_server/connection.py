"""One TCP connection: its encoding, its limits, and its hello."""

import asyncio
import socket
import struct
import sys
from collections.abc import Callable, Iterable
from typing import Any, Protocol

import msgspec

from fracas_protocol.address import keep_alive
from fracas_protocol.codec import Codec, FramingError, codec_for
from fracas_protocol.errors import explain
from fracas_protocol.messages import PROTOCOL, Error, Hello

HELLO_SECONDS = 10.0
HELLO_BYTES = 16 * 1024  # Less, since anyone may have us hold this much.
MESSAGE_BYTES = 64 * 1024
UNREAD_BYTES = 1024 * 1024
_LINGER_SECONDS = 1.0
_MIN_RTT_OFFSET = 148  # Of tcpi_min_rtt, in microseconds, in Linux's struct tcp_info.


class Refused(Exception):
    """A hello is turned down."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Listener(Protocol):
    """Whoever a connection belongs to after its hello."""

    def receive(self, frames: list[bytes]) -> None: ...

    def lose(self, connection: "Connection", fault: str | None) -> None:
        """`fault` says why, if it was we who hung up."""


class Connection(asyncio.Protocol):
    """`greet` takes a valid hello, and gives the connection's listener or raises Refused."""

    codec: Codec

    def __init__(self, greet: Callable[["Connection", Hello], Listener], strangers: "Strangers") -> None:
        self._greet, self._strangers = greet, strangers
        self._listener: Listener | None = None
        self._closed = False
        self.peer = ""

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport
        self.peer = (transport.get_extra_info("peername") or ("",))[0]
        self._transport.set_write_buffer_limits(UNREAD_BYTES)
        self._timer = asyncio.get_running_loop().call_later(
            HELLO_SECONDS,
            self.drop,
            "no_hello",
            f"Send a hello within {HELLO_SECONDS:.0f} s, ending in a newline.",
        )
        self._strangers.add(self)

    def data_received(self, data: bytes) -> None:
        if self._closed:
            self._transport.pause_reading()  # Whatever it still sends costs us nothing.
            return
        try:
            if self._listener is None and not hasattr(self, "codec"):
                self.codec = codec_for(data[0], HELLO_BYTES)
            frames = self.codec.split(data)
            if self._listener is None and frames:
                self._introduce(frames.pop(0))
        except (FramingError, Refused) as error:
            self.drop(error.code, str(error))
            return
        if frames and self._listener:
            self._listener.receive(frames)

    def _introduce(self, frame: bytes) -> None:
        try:
            hello = self.codec.decoder(Hello)(frame)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            example = '{"type":"hello","protocol":1,"name":"alice","games":["..."]}'
            raise Refused(
                "bad_hello", f"Bad hello: {explain(error)}. It should look like {example}."
            ) from None
        if hello.protocol != PROTOCOL:
            raise Refused("bad_protocol", f"This server speaks protocol {PROTOCOL}, not {hello.protocol}.")
        self._listener = self._greet(self, hello)
        self._timer.cancel()
        self._strangers.discard(self)
        if not self._transport.is_closing():
            endpoint = self._transport.get_extra_info("socket")
            endpoint.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Not every event loop sets it.
            keep_alive(endpoint)

    def make_room(self, message_bytes: int, unread_bytes: int) -> None:
        """Set the limits of one that has been let in, with this much extra for its seats."""
        self.codec.limit = MESSAGE_BYTES + message_bytes
        self._transport.set_write_buffer_limits(UNREAD_BYTES + unread_bytes)

    def send(self, messages: Iterable[object]) -> None:
        if not self._closed and not self._transport.is_closing():
            self._transport.write(self.codec.encode(messages))

    def pause_writing(self) -> None:
        # Called from inside a write, while a table is handing out views.
        asyncio.get_running_loop().call_soon(
            self.drop, "not_reading", "The bot does not read what it is sent."
        )

    def drop(self, code: str, message: str) -> None:
        """Say why, and hang up."""
        if not hasattr(self, "codec"):
            self.codec = codec_for(ord("{"), 0)
        self.send([Error(code, message, fatal=True)])
        self.close(message)

    def close(self, fault: str | None = None) -> None:
        if self._closed:
            return
        self._closed = True
        self._timer.cancel()
        if hasattr(self, "codec"):
            self.codec = type(self.codec)(0)  # Frees what it had gathered.
        # Closing with input unread would reset the connection, and the peer might never see our last words.
        if self._transport.can_write_eof() and not self._transport.is_closing():
            self._transport.write_eof()
        self._timer = asyncio.get_running_loop().call_later(_LINGER_SECONDS, self._transport.abort)
        if self._listener:
            self._listener.lose(self, fault)

    def abort(self) -> None:
        self._transport.abort()

    def eof_received(self) -> None:
        self.close()  # Left to itself, the transport would wait for ever on a peer that does not read.

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._strangers.discard(self)
        if not self._closed:
            self._closed = True
            if self._listener:
                self._listener.lose(self, None)

    def round_trip(self) -> float:
        """The network's least round trip in seconds. The system measures it, so thinking adds nothing."""
        if sys.platform != "linux" or self._transport.is_closing():
            return 0.0
        info = self._transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 256)
        microseconds: int = struct.unpack_from("I", info.ljust(256, b"\0"), _MIN_RTT_OFFSET)[0]
        return microseconds / 1e6


class Strangers:
    """Connections that have not been let in. Past the limit, the busiest address loses its oldest."""

    LIMIT = 1024

    def __init__(self) -> None:
        self._by_peer: dict[str, dict[Connection, None]] = {}
        self._count = 0

    def add(self, connection: Connection) -> None:
        self._by_peer.setdefault(connection.peer, {})[connection] = None
        self._count += 1
        if self._count > self.LIMIT:
            busiest = max(self._by_peer.values(), key=len)
            oldest = next(iter(busiest))
            self.discard(oldest)
            oldest.abort()

    def discard(self, connection: Connection) -> None:
        waiting = self._by_peer.get(connection.peer, {})
        if connection in waiting:
            del waiting[connection]
            self._count -= 1
            if not waiting:
                del self._by_peer[connection.peer]

    def abort_all(self) -> None:
        for connection in [one for waiting in self._by_peer.values() for one in waiting]:
            connection.abort()
