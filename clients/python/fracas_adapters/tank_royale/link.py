"""The connection to the Fracas server. The SDK's own would block, and bots must be heard meanwhile.

It does not come back after a loss: `fracas run` does that on its behalf.
"""

import asyncio
import os
import sys
from collections.abc import Callable
from typing import Any

import msgspec

from fracas.tokens import keep_token, kept_token
from fracas_protocol.address import parse_address
from fracas_protocol.codec import FramingError, MessagePack
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import PROTOCOL, End, Error, Hello, RoundEnd, Start, Tick, Welcome
from fracas_protocol.tanks import DECLARATION, View

_LARGEST_MESSAGE = 2**24
_KNOWN = ("welcome", "start", "tick", "round_end", "end", "error")
_decode = MessagePack.decoder(Welcome | Start | Tick[View] | RoundEnd[View] | End | Error)


class Link(asyncio.Protocol):
    """`finish` is given what went wrong, or None when the server has no more matches."""

    def __init__(self, on_message: Callable[[Any], None], finish: Callable[[Exception | None], None]) -> None:
        self._address = parse_address(os.environ.get("FRACAS_SERVER") or "localhost")
        self._on_message, self._finish = on_message, finish
        self._codec = MessagePack(_LARGEST_MESSAGE)
        self._welcome: Welcome | None = None

    async def join(self, name: str, seats: int) -> None:
        self._name = os.environ.get("FRACAS_NAME") or name
        try:
            self._transport, _ = await asyncio.get_running_loop().create_connection(
                lambda: self, *self._address
            )
        except OSError as error:
            raise FracasError(f"Cannot join {self._address}: {error.strerror or error}.") from None
        tokens = (os.environ.get("FRACAS_TOKEN") or None, kept_token(self._address, self._name))
        self.send([Hello(PROTOCOL, self._name, [DECLARATION.name], seats, *tokens)])

    def send(self, messages: list[Any]) -> None:
        if not self._transport.is_closing():
            self._transport.write(self._codec.encode(messages))

    def data_received(self, data: bytes) -> None:
        try:
            for frame in self._codec.split(data):
                try:
                    message = _decode(frame)
                except msgspec.ValidationError:
                    message = _from_a_later_server(frame)
                if type(message) is Welcome:
                    self._welcomed(message)
                elif type(message) is Error and message.fatal:
                    self._finish(None if message.code == "goodbye" else FracasError(message.message))
                elif message:
                    self._on_message(message)
        except (FramingError, msgspec.DecodeError) as error:
            self._finish(FracasError(f"{self._address} sent what cannot be read: {error}"))
        except Exception as error:  # The loop would only log it.
            self._finish(error)

    def connection_lost(self, exc: Exception | None) -> None:
        dismissed = self._welcome and not self._welcome.grace_ms
        self._finish(None if dismissed else FracasError(f"Lost {self._address}."))

    def _welcomed(self, welcome: Welcome) -> None:
        self._welcome = welcome
        if welcome.token:
            print(f"fracas: {keep_token(self._address, self._name, welcome.token)}", file=sys.stderr)


def _from_a_later_server(frame: bytes) -> Any:
    """Leaves out kinds of message, and of event, that are unknown here."""
    message = msgspec.msgpack.decode(frame, type=dict[str, Any])
    if view := message.get("view"):
        view["events"] = [event for event in view["events"] if event.get("kind") in DECLARATION.codes]
    return _decode(msgspec.msgpack.encode(message)) if message.get("type") in _KNOWN else None
