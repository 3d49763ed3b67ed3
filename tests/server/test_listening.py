"""Opening the server's port."""

import socket

import pytest

from fracas_protocol.address import Address
from fracas_protocol.errors import FracasError
from fracas_server.listening import is_loopback, listening_sockets


def test_a_port_that_is_taken_is_named_with_what_to_do():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(FracasError, match=f"localhost:{port}: .*choose another port"):
            listening_sockets(Address("localhost", port))


@pytest.mark.parametrize("address", [Address("127.0.0.1", 70_000), Address("é" * 70, 0), Address("a\0b", 0)])
def test_an_impossible_address_is_a_users_mistake(address):
    with pytest.raises(FracasError, match="Cannot listen"):
        listening_sockets(address)


def test_only_loopback_counts_as_loopback():
    assert all(map(is_loopback, ["localhost", "127.0.0.1", "127.9.9.9", "::1"]))
    assert not any(map(is_loopback, ["", "0.0.0.0", "::", "192.168.1.2", "localhost.example"]))
