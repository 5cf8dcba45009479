"""Opening the database file, and transactions that are safe between processes."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.errors import DaycastError
from assistant.journal import migrations
from assistant.settings.home import private_folder

WAIT_FOR_WRITER = 60
"""Seconds: longer than the largest import holds the lock."""


def connect(path: Path) -> sqlite3.Connection:
    with explained(path):
        if not path.exists():
            private_folder(path.parent)
            path.touch(mode=0o600)
        connection = sqlite3.connect(path, timeout=WAIT_FOR_WRITER, isolation_level=None)
        if _version(connection, path) < migrations.VERSION:
            _upgrade(connection, path)
        return connection


@contextmanager
def transaction(connection: sqlite3.Connection, *, writing: bool) -> Iterator[None]:
    """A writer takes the lock before it reads, so that what it read is still true when it writes."""
    if connection.in_transaction:
        yield
        return
    connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    try:
        yield
        connection.commit()
    finally:
        connection.rollback()


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Put what can go wrong with the file into words."""
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        raise DaycastError(f"The log in {path} cannot be used: {error}.") from error


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > migrations.VERSION:
        raise DaycastError(f"The log in {path} was written by a newer Daycast; upgrade to open it.")
    return version


def _upgrade(connection: sqlite3.Connection, path: Path) -> None:
    from filelock import FileLock

    with FileLock(path.with_suffix(".lock"), mode=0o600):
        if _version(connection, path) < migrations.VERSION:
            connection.execute("PRAGMA journal_mode = WAL")
            migrations.migrate(connection)
