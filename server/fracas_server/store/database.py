"""A data folder's SQLite database, which one process at a time may hold."""

import contextlib
import secrets
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import filelock

from fracas_protocol.errors import FracasError

# Each step takes the format to the next version. A released step never changes.
MIGRATIONS = (
    """
    CREATE TABLE secrets (purpose TEXT PRIMARY KEY, value BLOB NOT NULL);
    CREATE TABLE bots (
        key TEXT PRIMARY KEY,  -- The name, with letter case folded.
        name TEXT NOT NULL,
        token_hash BLOB,  -- NULL once revoked.
        created REAL NOT NULL
    );
    """,
)


class StoreError(FracasError):
    """Something could not be saved, as when the disk is full. What was saved before is intact."""


class Database:
    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder, self.connection = folder, connection

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Once the block has ended, its changes survive a crash or a power cut."""
        try:
            with self.connection:
                yield self.connection
        except sqlite3.OperationalError as error:
            raise StoreError(
                f"Cannot save to {self.folder}: {error}. All that came before is kept."
            ) from None

    def secret(self, purpose: str) -> bytes:
        """Random, and the same every time for this data folder."""
        row = self.connection.execute("SELECT value FROM secrets WHERE purpose = ?", [purpose]).fetchone()
        value: bytes = row[0] if row else secrets.token_bytes(32)
        if not row:
            with self.transaction() as transaction:
                transaction.execute("INSERT INTO secrets VALUES (?, ?)", [purpose, value])
        return value


@contextlib.contextmanager
def open_database(folder: Path) -> Iterator[Database]:
    with contextlib.ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(folder / "lock", timeout=0))
            (folder / "fracas.db").touch(mode=0o600)
            connection = stack.enter_context(contextlib.closing(sqlite3.connect(folder / "fracas.db")))
            _migrate(connection, folder)
        except filelock.Timeout:
            raise FracasError(
                f"Another Fracas is using the data folder {folder}. Stop it, or choose another with --data."
            ) from None
        except (OSError, sqlite3.Error) as error:
            raise FracasError(f"Cannot use the data folder {folder}: {error}.") from None
        yield Database(folder, connection)


def _migrate(connection: sqlite3.Connection, folder: Path) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise FracasError(f"{folder} was written by a later Fracas (format {version}). Upgrade this one.")
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT")
