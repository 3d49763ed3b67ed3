"""The connection from `fracas run` to a server: TLS, tokens, and coming back after a loss."""

import asyncio
import ssl
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from fracas.link import HANDSHAKE_SECONDS, RETRY_SECONDS
from fracas.tokens import keep_token, kept_token
from fracas_cli import output
from fracas_cli.streams import Stream
from fracas_protocol.address import Address, keep_alive, parse_address
from fracas_protocol.codec import Codec, FramingError
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Error, Hello, Welcome

_TLS = "tls://"
_LARGEST_MESSAGE = 2**28


@dataclass(frozen=True)
class Destination:
    address: Address
    tls: ssl.SSLContext | None
    # A team's first connection trades the join code for the token that the others need.
    joining: asyncio.Lock = field(default_factory=asyncio.Lock)


def parse_destination(server: str, tls: bool, ca_file: Path | None) -> Destination:
    server = server.strip()
    if server.lower().startswith(_TLS):
        server, tls = server[len(_TLS) :], True
    try:
        context = ssl.create_default_context(cafile=ca_file) if tls or ca_file else None
    except OSError as error:
        raise FracasError(f"Cannot read certificates from {ca_file}: {error.strerror}.") from None
    return Destination(parse_address(server), context)


class _Unreachable(Exception):
    pass


class Uplink:
    def __init__(self, destination: Destination, hello: Hello, codec: type[Codec], announces: bool) -> None:
        self._announces = announces
        self._address, self._tls = destination.address, destination.tls
        self._hello, self._codec, self._joining = hello, codec, destination.joining
        self.stream: Stream | None = None

    async def join(self) -> tuple[Welcome, list[bytes]]:
        """Gives the welcome, and the messages that came with it."""
        try:
            async with self._joining:
                welcome, frames = await self._attempt()
        except _Unreachable as cause:
            raise FracasError(
                f"Cannot join {self._address}: {cause}. Is that the port for bots of a running server, "
                f"and one that {'uses' if self._tls else 'does not use'} TLS?"
            ) from None
        if self._announces:
            output.say(f"{welcome.name} joined {self._address}.")
        if self._announces and welcome.sign_in:
            output.say(f"Its owner signs in with this link, which is a secret: {welcome.sign_in}")
        return welcome, frames

    async def rejoin(self) -> tuple[bool, list[bytes]]:
        """Tells whether the seats were kept, and gives the messages that came with the welcome."""
        self.close()
        output.say(f"Lost {self._address}; trying again.")
        key, limit = self._hello.resume, time.monotonic() + RETRY_SECONDS
        while True:
            await asyncio.sleep(0.25)
            try:
                welcome, frames = await self._attempt()
            except _Unreachable as cause:
                if time.monotonic() > limit:
                    raise FracasError(
                        f"Gave up on {self._address} after {RETRY_SECONDS:.0f} s: {cause}."
                    ) from None
            else:
                output.say(f"{welcome.name} is back.")
                return welcome.resume == key, frames

    async def read(self) -> list[bytes]:
        assert self.stream
        try:
            return await self.stream.read()
        except FramingError:
            return []

    def close(self) -> None:
        if self.stream:
            self.stream.close()
            self.stream = None

    async def _attempt(self) -> tuple[Welcome, list[bytes]]:
        hello = self._hello
        hello.kept_token = hello.kept_token or kept_token(self._address, hello.name)
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                stream, first, frames = await self._greet()
        except ssl.SSLCertVerificationError as error:
            raise FracasError(
                f"The certificate of {self._address} is not trusted: {error.verify_message.rstrip('.')}. "
                "If the organiser gave you a certificate, name it with --ca-file."
            ) from None
        except OSError as error:
            raise _Unreachable(error.strerror or str(error) or "it does not answer") from None
        if isinstance(first, Error):
            stream.close()
            raise FracasError(first.message)
        if first.token:
            hello.kept_token = first.token
            output.say(keep_token(self._address, hello.name, first.token))
        self.stream, hello.resume = stream, first.resume
        return first, frames

    async def _greet(self) -> tuple[Stream, Any, list[bytes]]:
        reader, writer = await asyncio.open_connection(*self._address, ssl=self._tls)
        stream = Stream(reader, writer, _LARGEST_MESSAGE, self._codec)
        try:
            keep_alive(writer.get_extra_info("socket"))
            await stream.send(self._hello)
            frames = await stream.read()
            if not frames:
                raise _Unreachable("it closed the connection")
            return stream, stream.codec.decoder(Welcome | Error)(frames[0]), frames[1:]
        except BaseException as error:
            stream.close()
            if isinstance(error, FramingError | msgspec.DecodeError | UnicodeError):
                raise _Unreachable("it does not speak Fracas's protocol") from None
            raise
