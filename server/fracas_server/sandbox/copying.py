"""Copies files that a stranger chose, and may be changing, without following their links."""

import hashlib
import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path

from fracas_protocol.errors import FracasError

MOST_FILES, MOST_DEPTH = 50_000, 40
LEFT_OUT = {".git", "__pycache__"}


def open_untrusted(path: str | Path, within: int | None = None) -> int:
    """It may have become a link, or a pipe that would keep us waiting, since we last looked."""
    if sys.platform == "win32":
        raise NotImplementedError
    else:
        return os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=within)


def copy_folder(source: int, destination: Path, megabytes: int, names: Iterable[str] | None = None) -> str:
    """Copy an open folder, or only those `names` in it, and give a digest of what was copied.

    Pipes, devices and links that lead outside are left out. Raises FracasError past a limit, and OSError.
    """
    copy = _Copy(megabytes)
    copy.folder(source, destination, names, 0)
    top = os.path.realpath(destination)
    for link in [link for link in copy.links if not Path(os.path.realpath(link)).is_relative_to(top)]:
        link.unlink()
    return copy.digest.hexdigest()


class _Copy:
    def __init__(self, megabytes: int) -> None:
        self.digest = hashlib.sha256()
        self.links: list[Path] = []
        self._megabytes = megabytes
        self._files = self._bytes = 0

    def folder(self, source: int, destination: Path, names: Iterable[str] | None, depth: int) -> None:
        if depth > MOST_DEPTH:
            raise FracasError(f"Its folders nest more than {MOST_DEPTH} deep.")
        destination.mkdir()
        destination.chmod(0o755)  # The sandbox's user may be another, whatever our umask.
        for name in sorted(set(names or os.listdir(source)) - LEFT_OUT):
            self._files += 1
            if self._files > MOST_FILES:
                raise FracasError(f"It has more than {MOST_FILES:,} files.")
            mode = os.lstat(name, dir_fd=source).st_mode
            self.digest.update(repr((depth, name, stat.S_IFMT(mode), mode & stat.S_IXUSR)).encode())
            if stat.S_ISLNK(mode):
                target = os.readlink(name, dir_fd=source)
                self.digest.update(repr(target).encode())
                (destination / name).symlink_to(target)
                self.links.append(destination / name)
            elif stat.S_ISDIR(mode):
                inner = open_untrusted(name, source)
                try:
                    self.folder(inner, destination / name, None, depth + 1)
                finally:
                    os.close(inner)
            elif stat.S_ISREG(mode):
                self._file(open_untrusted(name, source), destination / name)
                (destination / name).chmod(0o755 if mode & stat.S_IXUSR else 0o644)

    def _file(self, source: int, destination: Path) -> None:
        content = hashlib.sha256()
        with open(source, "rb") as reading, open(destination, "xb") as writing:
            while piece := reading.read(2**20):
                self._bytes += len(piece)
                if self._bytes > self._megabytes * 2**20:
                    raise FracasError(f"Its files take more than {self._megabytes} MB.")
                content.update(piece)
                writing.write(piece)
        self.digest.update(content.digest())
