"""All that an evolution has done so far. It needs no random state: each generation has a seed of its own."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

import msgspec
import zstandard
from filelock import FileLock, Timeout
from msgspec import Struct

from fracas_bots.training.evolution.settings import Settings
from fracas_protocol.errors import FracasError

VERSION = 1
MOST_BYTES = 2**30


class Generation(Struct):
    """Fitness is the square of a tree's points, as a share of the most that it could be."""

    stage: int
    best: float
    mean: float
    worst: float
    size: float  # The mean number of statements.
    battles: int
    ticks: int


class Champion(Struct):
    code: bytes
    share: float  # Of the points in its playoff.


class _Versioned(Struct):
    version: int


class Checkpoint(_Versioned):
    settings: Settings
    history: list[Generation] = []
    population: list[bytes] = []  # The last generation, with its fitness.
    fitness: list[float] = []
    hall: list[bytes] = []
    champions: dict[int, Champion] = {}  # By how many generations had been played.

    def __post_init__(self) -> None:
        judged = len(self.fitness) == len(self.population) and all(0 <= one <= 1 for one in self.fitness)
        played = len(self.history) <= sum(stage.generations for stage in self.settings.stages)
        if not (judged and played and bool(self.population) == bool(self.history)):
            raise ValueError("its parts disagree")


@contextlib.contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other evolutions out of it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        held = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise FracasError(f"Another evolution is at work in {folder}.") from None
    except OSError as error:
        raise FracasError(f"Cannot write in {folder}: {error.strerror}.") from None
    with held:
        yield


def write_file(path: Path, content: bytes) -> None:
    """The file is the old one or the new one, whenever the machine stops."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise FracasError(f"Cannot write {path}: {error.strerror}.") from None


def write_checkpoint(path: Path, checkpoint: Checkpoint) -> None:
    write_file(
        path, zstandard.ZstdCompressor(write_checksum=True).compress(msgspec.msgpack.encode(checkpoint))
    )


def read_checkpoint(path: Path) -> Checkpoint:
    try:
        packed = path.read_bytes()
        if not 0 <= zstandard.frame_content_size(packed) <= MOST_BYTES:
            raise damaged(path)
        content = zstandard.decompress(packed)
        version = msgspec.msgpack.decode(content, type=_Versioned).version
        if version != VERSION:
            raise FracasError(f"{path} is in format {version}, and this Fracas reads {VERSION}.")
        return msgspec.msgpack.decode(content, type=Checkpoint)
    except OSError as error:
        raise FracasError(f"Cannot read {path}: {error.strerror}.") from None
    except (zstandard.ZstdError, msgspec.DecodeError, UnicodeError, RecursionError):
        raise damaged(path) from None


def damaged(path: Path) -> FracasError:
    return FracasError(f"{path} is damaged, or is no checkpoint. Remove it to start afresh.")
