"""The two encodings, and the cutting of a byte stream into messages. No sockets here."""

import json
from collections.abc import Callable, Iterable
from typing import Any, Protocol

import msgpack
import msgspec


class FramingError(Exception):
    """The stream cannot be read any further."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def _too_large(limit: int) -> FramingError:
    return FramingError("too_large", f"A message may take at most {limit} bytes.")


def _plain_number(value: Any) -> Any:
    """Lets NumPy's scalars, which bots often compute with, stand for Python's."""
    if hasattr(value, "item"):
        return value.item()
    raise TypeError(f"cannot send a {type(value).__name__}")


class Codec(Protocol):
    """One direction's reader, with its partial message, and the other's writer."""

    limit: int

    def __init__(self, limit: int) -> None: ...

    def split(self, data: bytes) -> list[bytes]:
        """The messages that `data` completes, each still encoded. Raises FramingError."""

    def encode(self, messages: Iterable[object]) -> bytes: ...

    @staticmethod
    def decoder(into: Any) -> Callable[[Any], Any]:
        """A function that decodes one message, or raises msgspec.DecodeError."""

    @staticmethod
    def decode_leniently(frame: bytes) -> Any:
        """Plain values, allowing numbers that are not finite. Raises ValueError."""


class JsonLines:
    _encoder = msgspec.json.Encoder(enc_hook=_plain_number)

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._partial = bytearray()

    def split(self, data: bytes) -> list[bytes]:
        lines = data.split(b"\n")
        rest = lines.pop()
        if self._partial and lines:
            lines[0] = bytes(self._partial) + lines[0]
            self._partial.clear()
        self._partial += rest
        if len(self._partial) > self.limit or (lines and max(map(len, lines)) > self.limit):
            raise _too_large(self.limit)
        return lines

    def encode(self, messages: Iterable[object]) -> bytes:
        return self._encoder.encode_lines(messages)

    @staticmethod
    def decoder(into: Any) -> Callable[[Any], Any]:
        return msgspec.json.Decoder(into).decode

    @staticmethod
    def decode_leniently(frame: bytes) -> Any:
        return json.loads(frame)


class MessagePack:
    _encode = msgspec.msgpack.Encoder(enc_hook=_plain_number).encode

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._partial = bytearray()
        self._consumed = 0
        # It only finds where messages end. Its buffer starts at `read_size`, by default a megabyte.
        self._scanner = msgpack.Unpacker(read_size=1024, max_buffer_size=0)

    def split(self, data: bytes) -> list[bytes]:
        scanner, partial = self._scanner, self._partial
        scanner.feed(data)
        frames = []
        start, base = 0, self._consumed
        self._consumed += len(data)
        try:
            while start < len(data):
                scanner.skip()
                end = scanner.tell() - base
                frame, start = data[start:end], end
                if partial:
                    frame = bytes(partial) + frame
                    partial.clear()
                if len(frame) > self.limit:
                    raise _too_large(self.limit)
                frames.append(frame)
        except msgpack.OutOfData:
            partial += data[start:]
            if len(partial) > self.limit:
                raise _too_large(self.limit) from None
        except ValueError:
            raise FramingError("bad_stream", "That is not MessagePack, or it nests too deeply.") from None
        return frames

    def encode(self, messages: Iterable[object]) -> bytes:
        return b"".join(map(self._encode, messages))

    @staticmethod
    def decoder(into: Any) -> Callable[[Any], Any]:
        return msgspec.msgpack.Decoder(into).decode

    @staticmethod
    def decode_leniently(frame: bytes) -> Any:
        return msgspec.msgpack.decode(frame)


def codec_for(first_byte: int, limit: int) -> Codec:
    """The encoding that a client chose by how it began."""
    if first_byte == ord("{"):
        return JsonLines(limit)
    if 0x80 <= first_byte <= 0x8F or first_byte in (0xDE, 0xDF):
        return MessagePack(limit)
    raise FramingError(
        "bad_stream",
        "This is a Fracas arena's port for bots. Begin with a hello, as a line of JSON or a MessagePack map.",
    )
