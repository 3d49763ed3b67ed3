"""Packs the files of a local bot, and sets it up again on another machine."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import Literal

import msgspec
import zstandard
from msgspec import Struct, structs

from fracas_protocol.errors import FracasError
from fracas_server.imports import with_what_it_names
from fracas_server.option_files import writes
from fracas_server.specs import Entry

MOST_MEGABYTES, MOST_FILES = 100, 50_000
_PYTHON, _FOLDER = "\0python", "\0folder"  # Stand for what differs between machines. No path has a null.
_DATA_FOLDER_MARK = "fracas.db"
_PRIVATE_FOLDER_MARKS = (_DATA_FOLDER_MARK, "pyvenv.cfg")
_PRIVATE_NAMES = (".*", "__pycache__", "*.pem", "*.key", "*.p12", "*.pfx", "*.env", "id_rsa*", "id_e*")
_MADE_BY_BUILDS = ("node_modules", "target")


class _File(Struct, array_like=True):
    name: bytes  # Not every name is text.
    kind: Literal["file", "program", "link", "folder"]
    content: bytes = b""


class _Parcel(Struct):
    entry: Entry
    files: list[_File]


def pack(entry: Entry) -> bytes:
    """It holds no path of this machine's that the bot needs, and none of our secrets."""
    if writes(entry):
        raise _refusal(entry, "what it saves would stay on a worker")
    folder = Path(entry.folder or "").absolute()
    try:
        files = _read(entry, folder, _paths(entry, folder))
    except OSError as error:
        raise _refusal(entry, f"{error.filename} cannot be read ({error.strerror})") from None

    def portable(word: str) -> str:
        if word == sys.executable:
            return _PYTHON
        inside = files and not entry.sandbox and Path(word).is_relative_to(folder)
        return f"{_FOLDER}/{Path(word).relative_to(folder).as_posix()}" if inside else word

    return zstandard.compress(msgspec.msgpack.encode(_Parcel(_reworded(entry, portable), files)))


def unpack(parcel: bytes, folder: Path) -> Entry:
    """The bot as this machine starts it, from a new `folder`. It may still need building."""
    opened = msgspec.msgpack.decode(zstandard.decompress(parcel), type=_Parcel)
    folder.mkdir()
    for file in opened.files:
        path = folder / os.fsdecode(file.name)
        (path if file.kind == "folder" else path.parent).mkdir(parents=True, exist_ok=True)
        if file.kind == "link":
            path.symlink_to(os.fsdecode(file.content))
        elif file.kind != "folder":
            path.write_bytes(file.content)
            path.chmod(0o755 if file.kind == "program" else 0o644)
    for inner, _, _ in os.walk(folder):
        os.chmod(inner, 0o755)  # A sandbox's user may be another, whatever our umask.
    entry = _reworded(
        opened.entry, lambda word: word.replace(_PYTHON, sys.executable).replace(_FOLDER, str(folder))
    )
    return structs.replace(entry, folder=str(folder) if opened.files else None)


def _reworded(entry: Entry, change: Callable[[str], str]) -> Entry:
    return structs.replace(
        entry,
        command=tuple(map(change, entry.command)),
        build=tuple(tuple(map(change, step)) for step in entry.build),
        options=tuple((name, change(value)) for name, value in entry.options),
    )


def _refusal(entry: Entry, cause: str) -> FracasError:
    return FracasError(f"{entry.name} cannot be sent to the cluster: {cause}.")


def _paths(entry: Entry, folder: Path) -> Iterator[Path]:
    if entry.sandbox:  # Its folder is a built copy, which holds only what the entrant gave.
        yield from _walk(folder, lambda path: True) if entry.folder else ()
        return
    if entry.folder and (folder / _DATA_FOLDER_MARK).exists():
        raise _refusal(entry, f"its folder, {folder}, is also a data folder")
    outside = [pattern for pattern in entry.sources if pattern.startswith(os.pardir)]
    if outside and not (folder / "bot.toml").exists():  # An adapter lists only what the bot needs to start.
        raise _refusal(entry, f"it needs {os.path.dirname(outside[0])}, which is outside {folder}")
    values = [value for _, value in entry.options]
    # A command may well name a tool by its full path, which the worker then has too.
    relative = [word for step in (entry.command, *entry.build) for word in step if not os.path.isabs(word)]
    for word in values + relative:
        if os.path.isfile(folder / word) and not _may_send(folder / word, folder):
            raise _refusal(entry, f"it names {word}, which is private or outside {folder}")
    yield from (folder / value for value in values if os.path.isfile(folder / value))
    script = Path(entry.command[-1])
    if script.parent == folder and not entry.build:  # It may lie among anything.
        yield from with_what_it_names(script, lambda path: _may_send(path, folder))
    elif entry.folder:
        left_out = _MADE_BY_BUILDS if entry.build else ()
        for path in _walk(folder, lambda path: path.name not in left_out and not _is_private(path)):
            if path.is_symlink() and not _may_send(Path(os.path.realpath(path)), folder.resolve()):
                raise _refusal(entry, f"{path} is a link to something private, or outside its folder")
            yield path


def _is_private(path: Path) -> bool:
    return any(map(PurePosixPath(path.name.lower()).match, _PRIVATE_NAMES)) or any(
        os.path.exists(path / mark) for mark in _PRIVATE_FOLDER_MARKS
    )


def _may_send(path: Path, folder: Path) -> bool:
    path = Path(os.path.abspath(path))
    steps = [step for step in (path, *path.parents) if folder in step.parents]
    return bool(steps) and not any(map(_is_private, steps))


def _walk(folder: Path, wanted: Callable[[Path], bool]) -> Iterator[Path]:
    for path in filter(wanted, sorted(folder.iterdir())):
        yield path
        if path.is_dir() and not path.is_symlink():
            yield from _walk(path, wanted)


def _read(entry: Entry, folder: Path, paths: Iterator[Path]) -> list[_File]:
    """No link in submitted code is followed."""
    files: dict[bytes, _File] = {}
    megabytes, size = entry.sandbox.entry_mb if entry.sandbox else MOST_MEGABYTES, 0
    for path in paths:
        name = os.fsencode(Path(os.path.relpath(path, folder)).as_posix())
        if path.is_symlink() and (entry.sandbox or not path.is_file()):
            target = os.path.relpath(os.path.realpath(path), path.parent.resolve())
            files[name] = _File(name, "link", os.fsencode(target))
        elif path.is_dir():
            files[name] = _File(name, "folder")
        elif path.is_file() and name not in files:
            status = path.stat()
            size += status.st_size
            if size > megabytes * 2**20:
                raise _refusal(entry, f"it has more than {megabytes} MB")
            files[name] = _File(
                name, "program" if status.st_mode & stat.S_IXUSR else "file", path.read_bytes()
            )
        if len(files) > MOST_FILES:
            raise _refusal(entry, f"it has more than {MOST_FILES:,} files")
    return list(files.values())
