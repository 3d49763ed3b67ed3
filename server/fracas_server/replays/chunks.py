"""The container that replays and notes are kept in: a signature, a version, and checksummed chunks."""

import struct
import threading
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import zstandard

from fracas_protocol.errors import FracasError

SIGNATURE = b"FRACAS\r\n"  # Its line end shows up a transfer that took the file for text.
VERSION = 1
START = SIGNATURE + struct.pack("<I", VERSION)
HEADER, ROWS, RESULT, NOTES = b"H", b"R", b"E", b"N"
LARGEST_CHUNK = 32 * 1024 * 1024  # Unpacked.
LARGEST_RATIO = 2000  # Of a whole file, beyond its first LARGEST_CHUNK. Idle bots reach about 500.

_HEAD = struct.Struct("<cIIII")  # Kind, size, size unpacked, rows, checksum.
_local = threading.local()


class Damaged(FracasError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path.name} is damaged: {cause}.")


class Chunk(NamedTuple):
    offset: int
    kind: bytes
    size: int
    unpacked: int
    rows: int
    checksum: int

    @property
    def end(self) -> int:
        return self.offset + _HEAD.size + self.size


def _checksum(chunk: Chunk, packed: bytes) -> int:
    """Its offset counts, so that a chunk that has been moved fails too."""
    return zlib.crc32(packed, zlib.crc32(struct.pack("<QcIII", *chunk[:5])))


def pack(offset: int, kind: bytes, data: bytes, rows: int = 0) -> tuple[Chunk, bytes]:
    if not hasattr(_local, "compressor"):
        _local.compressor = zstandard.ZstdCompressor(level=1)
    packed = _local.compressor.compress(data)
    chunk = Chunk(offset, kind, len(packed), len(data), rows, 0)
    chunk = chunk._replace(checksum=_checksum(chunk, packed))
    return chunk, _HEAD.pack(*chunk[1:]) + packed


def open_file(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise FracasError(f"Cannot read {path.name}: {error.strerror}.") from None


def scan(path: Path, file: BinaryIO) -> Iterator[Chunk]:
    """Finds the chunks without unpacking any."""
    size, start = file.seek(0, 2), file.seek(0) or file.read(len(START))
    assert isinstance(start, bytes)
    if len(start) < len(START) or not start.startswith(SIGNATURE):
        raise FracasError(f"{path.name} is not a Fracas replay.")
    if start != START:
        (version,) = struct.unpack_from("<I", start, len(SIGNATURE))
        raise FracasError(f"{path.name} has format {version}, and this Fracas reads {VERSION}. Upgrade it.")
    offset, unpacked = len(START), 0
    while offset < size:
        file.seek(offset)
        head = file.read(_HEAD.size)
        chunk = Chunk(offset, *_HEAD.unpack(head.ljust(_HEAD.size, b"\0")))
        if chunk.end > size:
            raise FracasError(f"{path.name} is cut off: it ends in the middle of the chunk at byte {offset}.")
        if chunk.kind not in (HEADER, ROWS, RESULT, NOTES):
            raise Damaged(path, f"there is no chunk at byte {offset}")
        unpacked += chunk.unpacked
        if chunk.unpacked > LARGEST_CHUNK or unpacked > LARGEST_CHUNK + LARGEST_RATIO * size:
            raise FracasError(f"{path.name} would unpack to far more than any replay of its size.")
        yield chunk
        offset = chunk.end


def unpack(path: Path, file: BinaryIO, chunk: Chunk) -> bytes:
    file.seek(chunk.offset + _HEAD.size)
    packed = file.read(chunk.size)
    if _checksum(chunk, packed) != chunk.checksum:
        raise Damaged(path, f"the chunk at byte {chunk.offset} fails its checksum")
    try:
        if zstandard.frame_content_size(packed) == chunk.unpacked:
            return zstandard.decompress(packed)
    except zstandard.ZstdError:
        pass
    raise Damaged(path, f"the chunk at byte {chunk.offset} does not unpack to the size that it states")


class ChunkWriter:
    """Writes under a draft's name until `finish`. It holds no descriptor, as thousands record at once."""

    def __init__(self, path: Path) -> None:
        self.path, self.draft = path, path.with_name(path.name + ".part")
        self._size = 0

    def append(self, kind: bytes, data: bytes, rows: int = 0) -> Chunk:
        chunk, encoded = pack(self._size or len(START), kind, data, rows)
        with open(self.draft, "ab" if self._size else "wb") as file:
            file.write(encoded if self._size else START + encoded)
        self._size = chunk.end
        return chunk

    def finish(self) -> None:
        if self._size:
            self.draft.replace(self.path)
        else:
            self.path.unlink(missing_ok=True)  # It would be an earlier match's.

    def discard(self) -> None:
        self.draft.unlink(missing_ok=True)
