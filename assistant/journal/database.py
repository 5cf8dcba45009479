"""Opening the database file, and transactions that are safe between processes."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from assistant.clock import Clock
from assistant.errors import DaycastError
from assistant.files import replacing
from assistant.journal import backups, damage, migrations
from assistant.settings.home import private_folder

WAIT_FOR_WRITER = 60
"""Seconds: longer than the largest import holds the lock."""


class Connection(sqlite3.Connection):
    """Seals the file after its own writes, so that anything else that touches it is noticed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._inode = path.stat().st_ino
        super().__init__(path, timeout=WAIT_FOR_WRITER, isolation_level=None)

    @property
    def replaced(self) -> bool:
        """Whether the file has been swapped for another since it was opened, as by a restore."""
        try:
            return not self.in_transaction and self.path.stat().st_ino != self._inode
        except FileNotFoundError:
            return True

    def close(self) -> None:
        sealed = damage.is_sealed(self.path)
        super().close()  # The last connection to close moves the write-ahead log into the file.
        if sealed:
            damage.seal(self.path)


def connect(path: Path, clock: Clock) -> Connection:
    with damage.explained(path):
        if not path.exists():
            _create(path)
        damage.require_sound(path)
        connection = Connection(path)
        try:
            if known_version(connection, path) < migrations.VERSION:
                _upgrade(connection, clock)
            connection.execute("PRAGMA cache_size = -16000")  # 16 MB at most, which only an import fills.
        except BaseException:
            connection.close()
            raise
        return connection


@contextmanager
def transaction(connection: Connection, *, writing: bool) -> Iterator[None]:
    """A writer takes the lock before it reads, so that what it read is still true when it writes."""
    if connection.in_transaction:
        yield
        return
    with damage.explained(connection.path):
        if writing:
            damage.require_sound(connection.path)
        connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        try:
            if writing:
                known_version(connection, connection.path)  # The daemon outlives an upgrade.
            yield
            sealed = writing and damage.is_sealed(connection.path)
            connection.commit()
        finally:
            connection.rollback()
        if sealed:
            damage.seal(connection.path)


def known_version(connection: sqlite3.Connection, path: Path) -> int:
    if (version := damage.version_of(connection)) > migrations.VERSION:
        raise DaycastError(f"The log in {path} was written by a newer Daycast; upgrade to open it.")
    return version


@contextmanager
def alone_with(path: Path) -> Iterator[None]:
    """Keep other processes from creating, upgrading or restoring the file."""
    from filelock import FileLock

    private_folder(path.parent)
    with FileLock(path.with_suffix(".lock"), mode=0o600):
        yield


def bring_up_to_date(draft: Path) -> None:
    """Migrate a file that nobody else has open."""
    with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
        migrations.migrate(connection)
        connection.execute("PRAGMA journal_mode = WAL")


def _create(path: Path) -> None:
    """The file appears whole or not at all, so an empty one is always a damaged one."""
    with alone_with(path):
        if path.exists():
            return
        if backups.listed(path):
            raise damage.Damaged(path, "missing")
        for suffix in ("-wal", "-shm"):
            path.with_name(path.name + suffix).unlink(missing_ok=True)
        with replacing(path) as draft:
            bring_up_to_date(draft)
        damage.seal(path)


def _upgrade(connection: Connection, clock: Clock) -> None:
    with alone_with(connection.path):
        if known_version(connection, connection.path) < migrations.VERSION:
            backups.take(connection.path, clock.now(), backups.BEFORE_UPGRADE)
            migrations.migrate(connection)
