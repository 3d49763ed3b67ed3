"""A data folder's SQLite database, which one process at a time may hold."""

import asyncio
import contextlib
import functools
import secrets
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import filelock

from fracas_protocol.errors import FracasError

T = TypeVar("T")
_FULL_BYTES = 64 * 1024  # With less than this free, a failure is put down to that.

# Each step takes the format to the next version. A released step never changes.
MIGRATIONS = (
    """
    CREATE TABLE secrets (purpose TEXT PRIMARY KEY, value BLOB NOT NULL);
    CREATE TABLE friendlies (id TEXT PRIMARY KEY, result BLOB NOT NULL);
    CREATE TABLE bots (
        key TEXT PRIMARY KEY,  -- The name, with letter case folded.
        name TEXT NOT NULL,
        token_hash BLOB,  -- NULL once revoked.
        created REAL NOT NULL
    );
    CREATE TABLE events (id INTEGER PRIMARY KEY, plan BLOB NOT NULL);
    CREATE TABLE progress (event INTEGER PRIMARY KEY REFERENCES events, progress BLOB NOT NULL);
    CREATE TABLE results (
        id INTEGER PRIMARY KEY,  -- In the order that they were saved.
        event INTEGER NOT NULL REFERENCES events,
        number INTEGER NOT NULL,
        result TEXT NOT NULL,  -- JSON.
        UNIQUE (event, number)
    );
    CREATE INDEX recent_results ON results (event);
    CREATE TABLE ledger_pages (
        event INTEGER NOT NULL REFERENCES events,
        first INTEGER NOT NULL,
        rows BLOB NOT NULL,
        PRIMARY KEY (event, first)
    );
    """,
    # The last result that the broker is known to have. There is no row until there has been a broker.
    "CREATE TABLE announced (result INTEGER NOT NULL)",
)


class StoreError(FracasError):
    """Something could not be saved, as when the disk is full. What was saved before is intact."""

    def __init__(self, cause: str) -> None:  # It names no path, as a guest may be told.
        super().__init__(f"Nothing can be saved: {cause}. All that came before is kept.")
        self.cause = cause


class Database:
    def __init__(self, folder: Path, connection: sqlite3.Connection, only_reading: bool = False) -> None:
        self.folder, self.connection, self.only_reading = folder, connection, only_reading
        self._thread = ThreadPoolExecutor(1, "store")

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Once the block has ended, its changes survive a crash or a power cut."""
        try:
            with self.connection:
                yield self.connection
        except sqlite3.OperationalError as error:
            raise StoreError(_cause(error, self.folder)) from None

    async def in_background(self, work: "Callable[[Database], T]") -> T:
        """Jobs run in order, on one thread with a connection of its own: the disk never delays a tick."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, lambda: work(self._twin))

    @functools.cached_property
    def _twin(self) -> "Database":
        return Database(self.folder, _connect(self.folder, self.only_reading))

    def close(self) -> None:
        self._thread.shutdown()
        if "_twin" in vars(self):
            self._twin.close()
        self.connection.close()

    def secret(self, purpose: str) -> bytes:
        """Random, and the same every time for this data folder."""
        row = self.connection.execute("SELECT value FROM secrets WHERE purpose = ?", [purpose]).fetchone()
        value: bytes = row[0] if row else secrets.token_bytes(32)
        if not row:
            with self.transaction() as transaction:
                transaction.execute("INSERT INTO secrets VALUES (?, ?)", [purpose, value])
        return value


@contextlib.contextmanager
def open_database(folder: Path, only_reading: bool = False) -> Iterator[Database]:
    """A reader may look on while another process holds the folder."""
    with contextlib.ExitStack() as stack:
        try:
            if not only_reading:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(filelock.FileLock(folder / "lock", timeout=0))
                (folder / "fracas.db").touch(mode=0o600)
            database = stack.enter_context(
                contextlib.closing(Database(folder, _connect(folder, only_reading), only_reading))
            )
            _migrate(database.connection, folder)
        except filelock.Timeout:
            raise FracasError(
                f"Another Fracas is using the data folder {folder}. Stop it, or choose another with --data."
            ) from None
        except (OSError, sqlite3.Error) as error:
            raise FracasError(f"Cannot use the data folder {folder}: {_cause(error, folder)}.") from None
        yield database


def _cause(error: Exception, folder: Path) -> str:
    """For some of its files, SQLite calls a full disk an I/O error."""
    with contextlib.suppress(OSError):
        if shutil.disk_usage(folder).free < _FULL_BYTES:
            return "the disk is full"
    return str(error)


def _connect(folder: Path, only_reading: bool) -> sqlite3.Connection:
    address, journal = (folder / "fracas.db").absolute().as_uri(), folder / "fracas.db-wal"
    connection = sqlite3.connect(f"{address}?mode=rw", uri=True, check_same_thread=False)
    try:
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
        )
    except sqlite3.OperationalError:
        connection.close()
        if not only_reading or (journal.exists() and journal.stat().st_size):
            raise
        # Even a reader makes files beside the database. Where it cannot, nobody is writing either.
        return sqlite3.connect(f"{address}?immutable=1", uri=True, check_same_thread=False)
    return connection


def _migrate(connection: sqlite3.Connection, folder: Path) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise FracasError(f"{folder} was written by a later Fracas (format {version}). Upgrade this one.")
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT")
