"""A disk that is full. `benchmarks/full_disk.py` fills a real one under the real commands."""

import errno
import io
import json
import shutil
import sqlite3
import sys
from pathlib import Path

import pytest
import structlog

from fracas_protocol.errors import FracasError
from fracas_server.friendlies import Friendlies
from fracas_server.monitoring import configure_logging
from fracas_server.news import News
from fracas_server.store.database import StoreError, open_database
from fracas_server.store.files import write_whole
from made_up import Dice
from venue import match_spec


class Cramped(io.StringIO):
    is_full = True

    def write(self, text):
        if self.is_full:
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().write(text)


def test_a_log_that_cannot_be_written_stops_nothing_and_marks_its_gap(monkeypatch):
    monkeypatch.setattr(sys, "stderr", log := Cramped())
    configure_logging()
    try:
        for event in ("lost", "first", "second"):
            structlog.get_logger().info(event)
            log.is_full = False
    finally:
        structlog.reset_defaults()
    lines = [(one["event"], one.get("after_gap")) for one in map(json.loads, log.getvalue().splitlines())]
    assert lines == [("first", "No space left on device"), ("second", None)]


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path, monkeypatch):
    def write_half(path, content):
        path.write_text("Ha")
        raise OSError(errno.ENOSPC, "No space left on device")

    (file := tmp_path / "private.csv").touch(mode=0o600)
    (link := tmp_path / "link.csv").symlink_to(file)
    write_whole(link, b"First")
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(OSError, match="No space"):
        write_whole(link, b"Second")
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("First", 0o600)
    assert sorted(tmp_path.iterdir()) == [link, file]


async def test_a_single_match_that_cannot_be_stored_is_still_shown(tmp_path):
    with open_database(tmp_path) as database:
        await database.in_background(lambda one: one.connection.execute("PRAGMA query_only = ON"))
        friendlies = Friendlies(Dice(), database, News())
        with structlog.testing.capture_logs() as log:
            result = await friendlies.play(match_spec("a", "b"))
        assert friendlies.result(result.id) == result
        assert log[0]["event"] == "result not stored"


def test_a_failure_to_save_names_no_path(tmp_path):
    with open_database(tmp_path) as database:
        database.connection.execute("PRAGMA query_only = ON")
        with pytest.raises(StoreError) as caught:
            database.secret("new")
    assert tmp_path.name not in str(caught.value)


async def test_results_can_be_read_where_no_file_can_be_made(tmp_path, monkeypatch):
    class NoRoomForItsIndex(sqlite3.Connection):
        def executescript(self, script):
            raise sqlite3.OperationalError("disk I/O error")

    with open_database(tmp_path) as database:
        secret = database.secret("kept")
    connect, usage = sqlite3.connect, shutil.disk_usage(tmp_path)
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=NoRoomForItsIndex))
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage._replace(free=0))
    with open_database(tmp_path, only_reading=True) as database:
        assert await database.in_background(lambda one: one.secret("kept")) == secret
    with pytest.raises(FracasError, match="the disk is full"), open_database(tmp_path):
        pass
    (tmp_path / "fracas.db-wal").write_bytes(b"Results that the database itself lacks.")
    with pytest.raises(FracasError, match="the disk is full"), open_database(tmp_path, only_reading=True):
        pass
