"""An event as it is stored, and how to tell whether a later one of the same name is the same."""

import glob
import hashlib
import itertools
import os
import sys
from pathlib import Path

from msgspec import Struct, structs

from fracas_protocol.errors import FracasError
from fracas_server.entries import with_distinct_names
from fracas_server.imports import is_module, with_what_it_names
from fracas_server.option_files import files_read
from fracas_server.specs import Entry
from fracas_server.tournaments.schedule import Draw
from fracas_server.tournaments.settings import EventSettings
from fracas_server.tournaments.views import State

EVERYONE = Entry("*")  # What `@*` resolves to.

# Other files in a bot's folder may be its own logs, notes or builds, which change as it plays.
_SOURCES = {".py", ".js", ".mjs", ".ts", ".java", ".c", ".h", ".cpp", ".go", ".rs", ".sh"}


class Plan(Struct, frozen=True):
    """Private: it holds paths, and the key to every seed."""

    settings: EventSettings
    entries: list[Entry]
    programs: list[tuple[str, str]]  # The name and digest of each bot that we start.
    seats: int
    key: int
    local: bool
    created: float

    @property
    def draw(self) -> Draw:
        return Draw(len(self.entries), self.seats, self.settings, self.key)

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]


class Progress(Struct, frozen=True):
    state: State
    total: int | None
    played: int = 0
    to_replay: int = 0
    ticks: int = 0
    seconds: float = 0.0
    closed: bool = False


class Changed(FracasError):
    """An event cannot go on, because its results would be of two different things."""


def enter_everyone(entries: list[Entry], connected: list[str]) -> list[Entry]:
    """Puts in the place of `@*` those who are connected, and not entered by name."""
    named = {entry.name.casefold() for entry in entries if entry.remote}
    guests = [Entry(name) for name in sorted(connected, key=str.casefold) if name.casefold() not in named]
    return with_distinct_names(
        [one for entry in entries for one in (guests if entry == EVERYONE else [entry])]
    )


def relocated(stored: list[Entry], resolved: list[Entry]) -> list[Entry]:
    """A stored event's entries, started in the way that they resolve to now."""
    started = (entry for entry in resolved if not entry.remote)
    return [entry if entry.remote else structs.replace(next(started), name=entry.name) for entry in stored]


def check_programs(plan: Plan) -> None:
    """Reads the files of a stored event's bots again."""
    digests = [digest for _, digest in digest_programs(plan.entries)]
    check_unchanged(
        plan, plan.settings, [(name, now) for (name, _), now in zip(plan.programs, digests, strict=True)]
    )


def digest_programs(entries: list[Entry]) -> list[tuple[str, str]]:
    """Each digest follows the files' contents, and not where they are."""
    return [(entry.name, _digest(entry)) for entry in entries if not entry.remote]


def _digest(entry: Entry) -> str:
    if entry.folder is None and not files_read(entry):
        return entry.fault
    folder = Path(entry.folder or "")
    if entry.sandbox:  # Submitted code runs from a copy that is named after its contents.
        return folder.name if folder.is_dir() else "missing"
    digest = hashlib.sha256()
    for path in (_files_of(entry, folder) if entry.folder else []) + files_read(entry):
        if os.path.isfile(path) and os.access(path, os.R_OK):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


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


def check_unchanged(plan: Plan, settings: EventSettings, programs: list[tuple[str, str]]) -> None:
    before, now = structs.asdict(plan.settings), structs.asdict(settings)
    changes = [f"`{key}`" for key in now if now[key] != before[key]] or [
        f"the bot {name}" for name in sorted({name for name, _ in set(programs) ^ set(plan.programs)})
    ]
    if changes:
        raise Changed(
            f"{settings.name!r} has been run before, and this has changed since: {', '.join(changes[:10])}. "
            "Change it back to resume, or give it another name, or add --restart to start anew. "
            "The old results are kept in any case."
        )
