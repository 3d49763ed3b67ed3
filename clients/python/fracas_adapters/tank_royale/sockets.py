"""The WebSocket server that bots join."""

import asyncio
import hmac
import secrets
from collections.abc import Callable

import msgspec
from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport, ws_create_server

from fracas_adapters.tank_royale import messages as royale
from fracas_protocol.address import Address
from fracas_protocol.errors import FracasError, explain

LARGEST_MESSAGE = 2**24  # An intent holds all that the bot printed and drew in its turn.
_LARGEST_HANDSHAKE = 2**16
_HANDSHAKE_SECONDS = 60.0
_TEXT, _CONTINUATION = WSMsgType.TEXT, WSMsgType.CONTINUATION

encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(royale.FromBot).decode


class Guest(WSListener):
    """One bot's connection. `admit` gives the reason to refuse its handshake, if there is any.

    Once it is in, `on_intent` gets its intents, and `on_loss` the reason why there will be no more.
    """

    handshake: royale.BotHandshake

    def __init__(self, admit: Callable[["Guest"], str | None]) -> None:
        self.on_intent: Callable[[royale.BotIntent], None] = lambda intent: None
        self.on_loss: Callable[[str], None] = lambda reason: None
        self.ready = asyncio.Event()
        self._admit, self._is_in = admit, False
        self._pong = asyncio.Event()
        self._fragments = bytearray()

    def knows(self, secret: str) -> bool:
        return hmac.compare_digest((self.handshake.secret or "").encode(), secret.encode())

    def send(self, message: royale.Message) -> None:
        self._transport.send(_TEXT, encode(message))

    async def ping(self) -> None:
        """Afterwards it has read all that it was sent, and we all that it had sent by then."""
        self._pong.clear()
        self._transport.send_ping()
        await self._pong.wait()

    def hang_up(self, reason: str) -> None:
        # The Python API would never exit after either of the codes for a normal end.
        self._transport.send_close(WSCloseCode.POLICY_VIOLATION, reason.encode("ascii", "replace")[:120])
        self._transport.disconnect()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport
        self._timer = asyncio.get_running_loop().call_later(_HANDSHAKE_SECONDS, self.hang_up, "No handshake.")
        session = secrets.token_urlsafe(16)
        self.send(royale.ServerHandshake(session, "Fracas", "Tank Royale", royale.VERSION, royale.GAME_TYPES))

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._timer.cancel()
        self.on_loss("hung up")

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind = frame.msg_type
        if kind == _TEXT and frame.fin and self._is_in:
            self._hear(frame.get_payload_as_bytes())
        elif kind in (_TEXT, _CONTINUATION):
            self._gather(frame)
        elif kind == WSMsgType.PONG:
            self._pong.set()
        elif kind == WSMsgType.CLOSE:
            self.hang_up("Goodbye.")

    def _gather(self, frame: WSFrame) -> None:
        limit = LARGEST_MESSAGE if self._is_in else _LARGEST_HANDSHAKE
        if len(self._fragments) + frame.payload_size > limit:
            self._refuse(f"sent a message of more than {limit} bytes")
            return
        self._fragments += frame.get_payload_as_memoryview()
        if frame.fin:
            whole, self._fragments = bytes(self._fragments), bytearray()
            self._hear(whole)

    def _hear(self, data: bytes) -> None:
        try:
            message = _decode(data)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            self._refuse(f"sent a message that cannot be read ({explain(error)})")
            return
        if type(message) is royale.BotIntent:
            self.on_intent(message)
        elif type(message) is royale.BotReady:
            self.ready.set()
        elif type(message) is royale.BotHandshake and not hasattr(self, "handshake"):
            self.handshake = message
            if refusal := self._admit(self):
                self.hang_up(refusal)
            else:
                self._is_in = True
                self._timer.cancel()

    def _refuse(self, reason: str) -> None:
        self.on_loss(reason)
        self.hang_up(f"The bot {reason}.")


async def listen(address: Address, admit: Callable[[Guest], str | None]) -> asyncio.Server:
    try:
        return await ws_create_server(
            lambda request: Guest(admit),
            *address,
            max_frame_size=LARGEST_MESSAGE,
            websocket_handshake_timeout=_HANDSHAKE_SECONDS,
        )
    except OSError as error:
        raise FracasError(f"Cannot listen on {address}: {error.strerror}.") from None
