"""Events' tables. What goes in them is opaque here; `fracas_server.tournaments` gives it meaning."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from fracas_server.store.database import Database

_encode = msgspec.json.encode


def add_event(database: Database, plan: object, progress: object) -> int:
    with database.transaction() as transaction:
        event = transaction.execute("INSERT INTO events (plan) VALUES (?)", [_encode(plan)]).lastrowid
        transaction.execute("INSERT INTO progress VALUES (?, ?)", [event, _encode(progress)])
    assert event is not None
    return event


def save_plan(database: Database, event: int, plan: object) -> None:
    with database.transaction() as transaction:
        transaction.execute("UPDATE events SET plan = ? WHERE id = ?", [_encode(plan), event])


def save_progress(
    database: Database,
    event: int,
    progress: object,
    pages: Sequence[tuple[int, bytes]],
    results: Mapping[int, object],
) -> None:
    """All of it or none. A result replaces any earlier one of its number."""
    with database.transaction() as transaction:
        transaction.execute("UPDATE progress SET progress = ? WHERE event = ?", [_encode(progress), event])
        transaction.executemany(
            "INSERT OR REPLACE INTO ledger_pages VALUES (?, ?, ?)", [(event, *page) for page in pages]
        )
        # One statement for them all: after each, this thread must wait its turn with the event loop.
        transaction.execute(
            "INSERT OR REPLACE INTO results (event, number, result) SELECT ?, key, value FROM json_each(?)",
            [event, _encode(results).decode()],
        )


def load_events(database: Database) -> list[tuple[int, bytes, bytes]]:
    query = "SELECT id, plan, progress FROM events JOIN progress ON event = id ORDER BY id"
    return database.connection.execute(query).fetchall()


def load_pages(database: Database, event: int) -> Iterable[tuple[int, bytes]]:
    """The last comes first, which tells the reader how much room to make."""
    query = "SELECT first, rows FROM ledger_pages WHERE event = ? ORDER BY first DESC"
    return database.connection.execute(query, [event])


def load_results(database: Database, event: int, numbers: list[int]) -> list[str]:
    wanted = "event = ? AND number IN (SELECT value FROM json_each(?))"
    query = f"SELECT result FROM results WHERE {wanted} ORDER BY number"
    return [result for (result,) in database.connection.execute(query, [event, _encode(numbers).decode()])]


def load_recent(database: Database, event: int | None, limit: int) -> list[str]:
    """Newest first."""
    which = "" if event is None else "WHERE event = :event"
    query = f"SELECT result FROM results {which} ORDER BY id DESC LIMIT :limit"
    return [result for (result,) in database.connection.execute(query, {"event": event, "limit": limit})]


def newest_result(database: Database) -> int:
    return int(database.connection.execute("SELECT coalesce(max(id), 0) FROM results").fetchone()[0])


def begin_announcing(database: Database) -> None:
    """What was played before there was any broker is no news."""
    with database.transaction() as transaction:
        first = "INSERT INTO announced SELECT ? WHERE NOT EXISTS (SELECT * FROM announced)"
        transaction.execute(first, [newest_result(database)])


def mark_announced(database: Database, newest: int) -> None:
    with database.transaction() as transaction:
        transaction.execute("UPDATE announced SET result = ?1 WHERE result != ?1", [newest])


def load_unannounced(database: Database, limit: int) -> list[str]:
    """The newest of them, oldest first."""
    query = "SELECT result FROM results WHERE id > (SELECT result FROM announced) ORDER BY id DESC LIMIT ?"
    return [result for (result,) in database.connection.execute(query, [limit])][::-1]
