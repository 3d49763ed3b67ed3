"""The files that a bot is made of, and their digests."""

import glob
import hashlib
import itertools
import os
import re
import sys
from pathlib import Path

from fracas_server.imports import is_module, with_what_it_names
from fracas_server.option_files import files_read
from fracas_server.specs import Entry

# Other files in a bot's folder may be its own logs, notes or builds, which change as it plays.
_SOURCES = {".py", ".js", ".mjs", ".ts", ".java", ".c", ".h", ".cpp", ".go", ".rs", ".sh"}
_QUOTED = re.compile(r"""(?=["'`]([^"'`\n\0]{1,200})["'`])""")
_MOST_FOLDERS_NAMED = 16


def digest_programs(entries: list[Entry]) -> list[tuple[str, str]]:
    """Each digest follows the files' contents, and not where they are."""
    return [(entry.name, _digest(entry)) for entry in entries if not entry.remote]


def digest_file(path: Path) -> bytes:
    """Empty if it cannot be read."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return b""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def data_files_of(entry: Entry) -> list[str]:
    """Other files, which its sources name by a relative path in quotes, or by a folder and then a name."""
    if entry.folder is None or entry.sandbox:
        return []
    folder = Path(entry.folder)
    program = _files_of(entry, folder)
    sources = [path for path in program if path.suffix.lower() in _SOURCES and os.access(path, os.R_OK)]
    texts = (path.read_text("utf-8", "replace") for path in sources if path.is_file())
    words = sorted({word for text in texts for word in _QUOTED.findall(text) if not os.path.isabs(word)})
    inner = [word for word in words if word.strip("./ ") and os.path.isdir(folder / word)]
    places = ["", *inner[:_MOST_FOLDERS_NAMED]]
    names = {os.path.normpath(os.path.join(place, word)) for place in places for word in words}
    return sorted(name for name in names if os.path.isfile(folder / name) and folder / name not in program)


def _digest(entry: Entry) -> str:
    if entry.folder is None and not files_read(entry):
        return entry.fault
    folder = Path(entry.folder or "")
    if entry.sandbox:  # Submitted code runs from a copy that is named after its contents.
        return folder.name if folder.is_dir() else "missing"
    paths = (_files_of(entry, folder) if entry.folder else []) + files_read(entry)
    return hashlib.sha256(b"".join(map(digest_file, paths))).hexdigest()


def _files_of(entry: Entry, folder: Path) -> list[Path]:
    if entry.sources:
        found = (glob.glob(pattern, root_dir=folder, recursive=True) for pattern in entry.sources)
        return [folder / name for name in sorted({"bot.toml"}.union(*found))]
    programs = [] if entry.build else [folder / word for word in entry.command if word != sys.executable]
    files = [path for program in programs for path in with_what_it_names(program, is_module)]
    if os.path.isfile(folder / "bot.toml"):
        nearby = itertools.chain(folder.glob("*"), folder.glob("src/**/*"))
        files += [folder / "bot.toml", *sorted(path for path in nearby if path.suffix.lower() in _SOURCES)]
    return files
