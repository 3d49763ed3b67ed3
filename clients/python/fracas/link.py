"""A bot's connection to a server, made again when it is lost."""

import select
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from fracas.player import Player
from fracas.tokens import keep_token, kept_token
from fracas_protocol.address import Address, keep_alive
from fracas_protocol.codec import FramingError, MessagePack
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Error, Hello, Welcome

RETRY_SECONDS = 120.0  # Long enough for a server to be restarted.
HANDSHAKE_SECONDS = 15.0
_LARGEST_MESSAGE = 2**30
_READ_SIZE = 2**16  # Any more, and each read would map fresh memory.
_MESSAGE_TYPES = {"welcome", "start", "tick", "ticks", "round_end", "end", "error"}


class _Lost(Exception):
    """The connection failed. Kept apart from OSError, which a bot's own code may raise."""


class _Goodbye(Exception):
    """The server has nothing more for this bot."""


class Link:
    def __init__(self, address: Address, hello: Hello, player: Player) -> None:
        self._address, self._hello, self._player = address, hello, player
        hello.kept_token = kept_token(address, hello.name)
        self._decode = MessagePack.decoder(player.message_type)
        self._welcome: Welcome | None = None
        self._lost_at: float | None = None

    def play(self) -> None:
        while True:
            try:
                with self._connect() as connection:
                    self._converse(connection)
            except _Goodbye:
                return
            except _Lost as lost:
                if self._welcome is None:
                    raise FracasError(
                        f"Cannot join {self._address}: {lost}. Is `fracas serve` running there?"
                    ) from None
                if not self._welcome.grace_ms:  # The server started this bot, and is done with it.
                    return
                self._wait_to_retry(lost)

    def _wait_to_retry(self, cause: _Lost) -> None:
        if self._lost_at is None:
            self._lost_at = time.monotonic()
            print(f"fracas: lost {self._address} ({cause}); trying again.", file=sys.stderr)
        elif time.monotonic() - self._lost_at > RETRY_SECONDS:
            raise FracasError(f"Gave up on {self._address} after {RETRY_SECONDS:.0f} s: {cause}.")
        time.sleep(0.25)

    @contextmanager
    def _connect(self) -> Iterator[socket.socket]:
        try:
            connection = socket.create_connection(self._address, HANDSHAKE_SECONDS)
        except OSError as error:
            raise _Lost(error.strerror or error) from None
        with connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            keep_alive(connection)
            yield connection

    def _converse(self, connection: socket.socket) -> None:
        codec, decode, answer = MessagePack(_LARGEST_MESSAGE), self._decode, self._player.answer
        outgoing: list[Any] = [self._hello]
        while True:
            try:
                unsent = codec.encode(outgoing)
            except (TypeError, ValueError, OverflowError) as error:
                raise FracasError(
                    f"A value of the bot's cannot be sent ({error}): {outgoing}"[:1000]
                ) from None
            try:
                if unsent:
                    connection.sendall(unsent)
                data = connection.recv(_READ_SIZE)
                frames = codec.split(data)
                # A bot can skip to its newest ticks only if it has read them.
                while len(data) == _READ_SIZE and select.select([connection], [], [], 0)[0]:
                    data = connection.recv(_READ_SIZE)
                    frames += codec.split(data)
            except (OSError, FramingError) as error:
                raise _Lost(getattr(error, "strerror", None) or error) from None
            if not (data or frames):
                raise _Lost("the server closed the connection")
            try:
                messages = list(map(decode, frames))
            except msgspec.DecodeError:
                messages = self._known(frames)
            if messages and type(messages[0]) is Welcome:
                self._welcomed(messages[0])
                connection.settimeout(None)
            farewell = (
                messages.pop() if messages and type(messages[-1]) is Error and messages[-1].fatal else None
            )
            outgoing = answer(messages)
            if farewell:
                raise _Goodbye if farewell.code == "goodbye" else FracasError(farewell.message)

    def _known(self, frames: list[bytes]) -> list[Any]:
        """A later server may send kinds of message, and of event, that this client has no use for."""
        messages = []
        for message in map(msgspec.msgpack.decode, frames):
            if not isinstance(message, dict):
                raise _Lost("it does not speak Fracas's protocol")
            if message.get("type") in _MESSAGE_TYPES:
                self._player.drop_unknown_events(message.get("view", {}))
                try:
                    messages.append(self._decode(msgspec.msgpack.encode(message)))
                except msgspec.DecodeError as error:
                    raise FracasError(f"The server's game differs from the one here: {error}") from None
        return messages

    def _welcomed(self, welcome: Welcome) -> None:
        self._player.welcome(welcome, resumed=welcome.resume == self._hello.resume)
        self._welcome, self._lost_at = welcome, None
        self._hello.resume = welcome.resume
        if welcome.token:
            self._hello.kept_token = welcome.token
            print(f"fracas: {keep_token(self._address, self._hello.name, welcome.token)}", file=sys.stderr)
        if welcome.grace_ms:
            print(f"fracas: {welcome.name} joined {self._address}.", file=sys.stderr)
        if welcome.sign_in:
            print(f"fracas: sign in to see what it senses and draws: {welcome.sign_in}", file=sys.stderr)
