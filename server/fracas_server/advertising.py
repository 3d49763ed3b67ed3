"""The address that people are told to use, which is not always the one listened on."""

import ipaddress
import socket
import ssl
from pathlib import Path

import psutil

from fracas_protocol.errors import FracasError


def reachable_host(listening_on: str) -> str:
    """For a server that listens everywhere, this machine's address on its first real network."""
    if listening_on not in ("0.0.0.0", "::"):
        return listening_on
    stats = psutil.net_if_stats()
    found = [
        (name.startswith(("docker", "br-", "virbr", "vEthernet")), address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in stats and stats[name].isup
        if not ipaddress.ip_address(address.address).is_loopback
        and not address.address.startswith("169.254.")
    ]
    return min(found, key=lambda one: one[0])[1] if found else "localhost"


def tls_context(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    """`certificate` may hold its key too."""
    if certificate is None:
        if key:
            raise FracasError("--tls-key needs --tls-cert.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        raise FracasError(f"Cannot load the certificate {certificate} with its key: {error}.") from None
    return context
