"""Where a server is, and staying in touch with it."""

import socket
from typing import NamedTuple
from urllib.parse import urlsplit

from fracas_protocol.errors import FracasError
from fracas_protocol.messages import DEFAULT_PORT


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Reads `host`, `host:port` and `[ipv6]:port`."""
    try:
        parts = urlsplit("//" + text.strip())
        more = parts.path or parts.query or parts.fragment or "@" in parts.netloc or "\0" in text
        if parts.hostname and parts.hostname.encode("idna") and not more:  # As sockets will.
            return Address(parts.hostname, DEFAULT_PORT if parts.port is None else parts.port)
    except ValueError:
        pass
    raise FracasError(f"{text!r} is not an address. Write HOST:PORT, such as localhost:7411 or [::1]:7411.")


def keep_alive(connection: socket.socket) -> None:
    """Have the system notice within half a minute that an idle peer has vanished, as laptops do.

    The first probe comes well within a seat's grace, since the server may have lost us without our knowing.
    """
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in (("TCP_KEEPIDLE", 4), ("TCP_KEEPINTVL", 3), ("TCP_KEEPCNT", 7)):
        if hasattr(socket, name):
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
