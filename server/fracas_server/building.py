"""Builds a user's own bot, in its folder, when its sources have changed."""

import contextlib
import glob
import hashlib
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from fracas_jit.compiler import cache_folder
from fracas_protocol.errors import FracasError
from fracas_server.programs import located
from fracas_server.specs import Entry

_STANDARD_ERROR = 2


def build_entries(entries: Iterable[Entry], notify: Callable[[str], None]) -> list[Entry]:
    """Gives them back, ready to start. What a compiler prints goes to our standard error as it is."""
    entries = list(entries)
    for entry in entries:
        if entry.folder and not entry.sandbox:
            if entry.build:
                _build_if_changed(entry, Path(entry.folder), notify)
            _toolchain(entry, entry.command)
    return entries


def _build_if_changed(entry: Entry, folder: Path, notify: Callable[[str], None]) -> None:
    from filelock import FileLock  # Slow to import, and most matches build nothing.

    stamp = cache_folder() / "builds" / hashlib.sha256(os.fsencode(folder)).hexdigest()[:32]
    with FileLock(stamp.with_suffix(".lock")):
        digest = _digest(entry, folder)
        # The stamp also lists what the folder held, so that deleting the build's output is noticed.
        built, *names = stamp.read_bytes().split(b"\0") if stamp.exists() else [b""]
        if entry.sources and built == digest and all((folder / os.fsdecode(one)).exists() for one in names):
            return
        stamp.unlink(missing_ok=True)
        notify(f"Building {entry.name}.")
        for command in entry.build:
            _run(entry, command)
        stamp.write_bytes(b"\0".join([digest, *map(os.fsencode, os.listdir(folder))]))


def _digest(entry: Entry, folder: Path) -> bytes:
    digest = hashlib.sha256(repr(entry.build).encode())
    names = {
        name for pattern in entry.sources for name in glob.glob(pattern, root_dir=folder, recursive=True)
    }
    files = [name for name in sorted(names) if (folder / name).is_file()]
    if entry.sources and not files:
        raise FracasError(f"No file in {folder} matches the `sources` of its bot.toml.")
    for name in files:
        with open(folder / name, "rb") as file:
            digest.update(os.fsencode(name) + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest().encode()


def _run(entry: Entry, command: tuple[str, ...]) -> None:
    try:
        code = subprocess.call(
            _toolchain(entry, command), cwd=entry.folder, stdin=subprocess.DEVNULL, stdout=_STANDARD_ERROR
        )
    except OSError as error:
        raise FracasError(
            f"{entry.name} needs {command[0]}, which cannot be run: {error.strerror}."
        ) from None
    if code:
        raise FracasError(f"{entry.name} failed to build: `{shlex.join(command)}` exited with code {code}.")


def _toolchain(entry: Entry, command: tuple[str, ...]) -> list[str]:
    try:
        found = located(command, entry.folder)
    except FileNotFoundError as error:
        raise FracasError(f"{entry.name} needs {command[0]}, but {error.strerror}.") from None
    if sys.platform != "win32":
        with contextlib.suppress(OSError), open(found[0], "rb") as program:
            _check_script(found[0], program.read(256))
    return found


def _check_script(path: str, head: bytes) -> None:
    """Of all these, the system would say only "No such file" or "Exec format error"."""
    if b"\0" in head:
        return
    if not head.startswith(b"#!"):
        raise FracasError(f"{path} must begin with the likes of #!/bin/sh, and no byte-order mark.")
    line = head[2:].partition(b"\n")[0]
    if line.endswith(b"\r"):
        raise FracasError(f"{path} has Windows line endings, which its #! line cannot. Save it with LF.")
    for interpreter in map(os.fsdecode, line.split()[:1]):
        if os.path.isabs(interpreter) and not os.path.exists(interpreter):
            raise FracasError(f"{path} needs {interpreter}, but there is no such file.")
