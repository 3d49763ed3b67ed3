"""Turns a folder of submitted code into entries, each copied, built and ready to run in its sandbox."""

import functools
import os
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from msgspec import structs

from fracas_jit.compiler import cache_folder
from fracas_protocol.errors import FracasError, convert_settings
from fracas_protocol.messages import MAX_NAME_LENGTH
from fracas_server import reaper
from fracas_server.bot_files import folder_entry
from fracas_server.names import with_distinct_names
from fracas_server.processes import LOG_BYTES
from fracas_server.sandbox.copying import copy_folder, open_untrusted
from fracas_server.sandbox.job import OUT_OF_MEMORY, OUT_OF_TIME, Job
from fracas_server.specs import Entry, Sandbox
from fracas_server.toml_files import read_toml

MOST_ENTRIES = 10_000
LONGEST_START_SECONDS = 30.0
BOT_FILE_BYTES = 16 * 1024
_CLUTTER = {"__MACOSX", "__pycache__"}


class _Broken(Exception):
    """`fault` is shown to everyone, and the details only to the entry's owner and the organiser."""

    def __init__(self, fault: str, details: str) -> None:
        super().__init__(details)
        self.fault = fault


def _say(text: str) -> None:
    print(text, file=sys.stderr)


def list_folder(folder: Path) -> dict[str, Path]:
    """Its entries by name: every sub-folder and script. Nothing is built or run."""
    try:
        paths = [path for path in sorted(folder.iterdir()) if _is_entry(path)]
    except OSError as error:
        raise FracasError(f"Cannot read the entries in {folder}: {error.strerror}.") from None
    if len(paths) > MOST_ENTRIES:
        raise FracasError(f"{folder} has more than {MOST_ENTRIES:,} entries.")
    named = with_distinct_names([Entry(_name_of(path), (str(path),)) for path in paths])
    return {entry.name: path for entry, path in zip(named, paths, strict=True)}


def resolve_folder(
    folder: Path,
    game: str,
    names: Iterable[str] | None = None,
    private: Iterable[Path] = (),
    notify: Callable[[str], None] = _say,
) -> list[Entry]:
    """Every entry in it, or those of `list_folder` that `names` picks. It blocks while they build.

    A broken one is still an entry, which forfeits. Raises FracasError if there can be no sandbox, or if
    one would show any of the `private` folders.
    """
    found = list_folder(folder)
    if not found:
        raise FracasError(f"{folder} holds no entries: neither scripts nor folders with a bot.toml.")
    limits, store = sandbox_settings(), cache_folder().absolute() / "entries"
    check_sandbox(limits, [folder, store, *private])
    store.mkdir(mode=0o700, parents=True, exist_ok=True)
    entries = []
    for name in found if names is None else names:
        try:
            entry = _prepare(found[name], game, limits, store, functools.partial(notify, f"Building {name}."))
        except _Broken as broken:
            notify(f"{name} {broken.fault}, and will forfeit.")
            details = str(broken).encode(errors="replace").decode().replace("\0", "")[-LOG_BYTES:]
            command = (sys.executable, "-I", "-S", "-c", "import sys; sys.exit(sys.argv[1])", details)
            entry = Entry(name, command, game=game, fault=broken.fault)
        entries.append(structs.replace(entry, name=name, sandbox=limits))
    return entries


def sandbox_settings() -> Sandbox:
    """They come from outside the folder of entries, where no entrant can write."""
    path = os.environ.get("FRACAS_SANDBOX")
    if not path:
        return Sandbox()
    limits = convert_settings(read_toml(Path(path)), Sandbox, "sandbox setting")
    shown = tuple(os.path.abspath(Path(path).parent / os.path.expanduser(one)) for one in limits.read_only)
    return structs.replace(limits, read_only=shown)


def _is_entry(path: Path) -> bool:
    if path.name.startswith(".") or path.name in _CLUTTER:
        return False
    if path.is_symlink() or path.is_dir() or path.suffix.lower() == ".py":
        return True
    return path.is_file() and os.access(path, os.R_OK) and _is_program(path)


def _is_program(path: Path) -> bool:
    """By its first bytes, since uploads lose the right to execute, and some disks give it to everything."""
    with open(path, "rb") as file:
        return file.read(4).startswith((b"#!", b"\x7fELF"))


def _name_of(path: Path) -> str:
    """The name of its file, which the organiser controls, so that no entrant can pose as another."""
    name = path.name if path.is_dir() else path.stem
    return "".join(one if one.isprintable() else "?" for one in name).strip()[:MAX_NAME_LENGTH] or "?"


def check_sandbox(limits: Sandbox, private: Sequence[Path] = ()) -> None:
    """Raises FracasError unless this machine can make one, which shows none of the `private` folders."""
    if sys.platform != "linux":
        raise FracasError("Submitted code runs only in a sandbox, which needs Linux and bubblewrap.")
    else:
        from fracas_server.sandbox import bubblewrap

        bubblewrap.program()
        for shown in bubblewrap.visible_paths(limits):
            for folder in private:
                if folder.resolve().is_relative_to(Path(shown).resolve()):
                    raise FracasError(f"Every sandbox can read {shown}, so {folder} must be somewhere else.")
        code, printed = _run(Job(limits, None, [["true"]]))
        if code:
            raise FracasError(
                f"Submitted code runs only in a sandbox, and none could be made: {printed.strip()}\n"
                "It needs bubblewrap 0.8 or later, libseccomp2, and user namespaces, which a container or "
                "AppArmor may refuse. docs/sandbox.md says how to allow them."
            )


def _prepare(path: Path, game: str, limits: Sandbox, store: Path, on_build: Callable[[], None]) -> Entry:
    """Copies are filed by their content, so an entry that is changed later never changes in mid-event."""
    with tempfile.TemporaryDirectory(dir=store) as work:
        source, built = Path(work, "source"), Path(work, "built")
        try:
            kept = store / _copy(path, source, limits)[:32]
            entry = _describe(path, source, game)
        except (FracasError, OSError) as error:
            raise _Broken("was refused as an entry", str(error).replace(str(source), path.name)) from None
        if not kept.exists():
            if entry.build:
                on_build()
                _build(Job(limits, str(source), [list(step) for step in entry.build], str(built)))
            try:
                (built if entry.build else source).rename(kept)
            except OSError:
                if not kept.exists():  # Or else another process was first.
                    raise
    start_seconds = min(entry.start_seconds, LONGEST_START_SECONDS)
    return structs.replace(
        entry,
        folder=str(kept),
        start_seconds=start_seconds,
        build=(),
        sources=(),
        team_size=0,  # Or an entrant could bring five tanks to a duel.
    )


def _copy(path: Path, destination: Path, limits: Sandbox) -> str:
    if path.is_symlink():
        raise FracasError(f"{path.name} is a link. An entry must be a real file or folder.")
    whole = path.is_dir()
    source = open_untrusted(path if whole else path.parent.resolve())
    try:
        return copy_folder(source, destination, limits.entry_mb, None if whole else [path.name])
    finally:
        os.close(source)


def _describe(path: Path, copy: Path, game: str) -> Entry:
    if path.is_dir():
        if (copy / "bot.toml").exists() and (copy / "bot.toml").stat().st_size > BOT_FILE_BYTES:
            raise FracasError(f"Its bot.toml is longer than {BOT_FILE_BYTES:,} bytes.")
        return folder_entry(copy, game)
    if path.suffix.lower() == ".py":
        return Entry("", (sys.executable, f"./{path.name}"), game=game)
    (copy / path.name).chmod(0o755)
    return Entry("", (f"./{path.name}",), game=game)


def _build(job: Job) -> None:
    code, printed = _run(job)
    if code:
        causes = {
            OUT_OF_MEMORY: f" within {job.memory_mb} MB of memory",
            OUT_OF_TIME: f" within {job.limits.build_seconds:g} s",
        }
        raise _Broken(f"failed to build{causes.get(code, '')}", printed)


def _run(job: Job) -> tuple[int, str]:
    """Its exit code, and the last of what it printed."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("FRACAS_")}
    with subprocess.Popen(
        job.command(),
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as warden:
        assert warden.stdout
        try:
            pieces = deque(iter(functools.partial(warden.stdout.read, LOG_BYTES), b""), maxlen=2)
            return warden.wait(), b"".join(pieces).decode(errors="replace")
        finally:
            reaper.kill_tree(warden.pid)
