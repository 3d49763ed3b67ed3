"""Whole messages over an asyncio stream, for the commands that stand between a bot and a server."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any

from fracas_protocol.address import Address
from fracas_protocol.codec import Codec, JsonLines, codec_for

_READ_SIZE = 2**16


class Stream:
    """Without a `codec`, the peer's first byte chooses one."""

    codec: Codec

    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        limit: int,
        codec: type[Any] | None = None,
    ) -> None:
        self._reader, self._writer, self._limit = reader, writer, limit
        self.codec = (codec or JsonLines)(limit)
        self._is_chosen = codec is not None
        self.bytes_read = 0

    async def read(self) -> list[bytes]:
        """The messages that have come, still encoded; none once it has closed. Raises FramingError."""
        with contextlib.suppress(OSError):
            while data := await self._reader.read(_READ_SIZE):
                self.bytes_read += len(data)
                if not self._is_chosen:
                    self.codec, self._is_chosen = codec_for(data[0], self._limit), True
                if frames := self.codec.split(data):
                    return frames
        return []

    def encoded(self, message: object) -> bytes:
        """As `read` would give it."""
        data = self.codec.encode([message])
        return data[:-1] if type(self.codec) is JsonLines else data

    async def forward(self, frames: list[bytes]) -> None:
        if frames:
            await self.write((b"\n" if type(self.codec) is JsonLines else b"").join([*frames, b""]))

    async def send(self, *messages: object) -> None:
        await self.write(self.codec.encode(messages))

    async def write(self, data: bytes) -> None:
        """A lost connection is left for `read` to find."""
        if not self._writer.is_closing():
            self._writer.write(data)
            with contextlib.suppress(OSError):
                await self._writer.drain()

    def close(self) -> None:
        self._writer.close()


async def listen_on_loopback(limit: int, accept: Callable[[Stream], None]) -> tuple[asyncio.Server, Address]:
    server = await asyncio.start_server(
        lambda reader, writer: accept(Stream(reader, writer, limit)), "127.0.0.1", 0
    )
    return server, Address(*server.sockets[0].getsockname())
