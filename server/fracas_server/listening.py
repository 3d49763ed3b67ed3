"""Opens the sockets that a server listens on."""

import errno
import ipaddress
import os
import socket

from fracas_protocol.address import Address
from fracas_protocol.errors import FracasError


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def listening_sockets(address: Address) -> list[socket.socket]:
    """`localhost` means both IPv4 and IPv6, since clients differ in which they try."""
    host, port = address
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        first = socket.create_server(
            ("127.0.0.1" if host == "localhost" else host, port), family=family, dualstack_ipv6=both
        )
    except (OSError, OverflowError, TypeError) as error:  # The last is for a host that cannot be a name.
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else str(error)
        hint = " Stop what is using it, or choose another port." if number == errno.EADDRINUSE else ""
        raise FracasError(f"Cannot listen on {address}: {cause}.{hint}") from None
    if host == "localhost":
        try:
            return [first, socket.create_server(("::1", first.getsockname()[1]), family=socket.AF_INET6)]
        except OSError:  # Many containers have no IPv6.
            pass
    return [first]
