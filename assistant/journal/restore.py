"""Putting a backup in the log's place. What was there is always kept."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from assistant.errors import DaycastError
from assistant.journal import backups, damage, database
from assistant.journal.salvage import salvage
from assistant.journal.store import Journal


class Restored(NamedTuple):
    previous: Path | None
    """Where the log that was replaced now is."""
    salvaged: int | None
    """For a damaged log, how many entries were read from it that the backup lacked."""


def is_usable(path: Path) -> bool:
    with damage.explained(path):
        return path.is_file() and damage.is_sound(path)


def latest_good_backup(journal: Journal) -> Path | None:
    """One taken before a restore holds what the user turned away from, so it must be asked for by name."""
    paths = (one.path for one in backups.listed(journal.path) if one.reason != backups.BEFORE_RESTORE)
    return next(filter(is_usable, paths), None)


def restore(journal: Journal, backup: Path | None) -> Restored:
    """Without a backup, a damaged log is replaced by what can still be read from it."""
    path, now = journal.path, journal.clock.now()
    journal.close()
    with database.alone_with(path), TemporaryDirectory(dir=path.parent) as folder, damage.explained(path):
        draft = Path(folder, path.name)
        _prepare(backup, draft)
        if is_usable(path):
            with closing(database.Connection(path)) as live, closing(sqlite3.connect(draft)) as source:
                database.known_version(live, path)
                previous = backups.take(path, now, backups.BEFORE_RESTORE)
                source.backup(live)  # Through SQLite, because the app or the daemon may have it open.
            return Restored(previous, None)
        if not path.exists():
            _swap_in(draft, path, None)
            return Restored(None, None)
        aside = path.with_name(f"damaged-{now:%Y-%m-%dT%H%M%S}.db")
        while aside.exists():
            aside = aside.with_stem(f"{aside.stem}+")
        with closing(Journal(draft, journal.clock)) as restored:
            salvaged = salvage(path, restored)
        _swap_in(draft, path, aside)
        return Restored(aside, salvaged)


def _prepare(backup: Path | None, draft: Path) -> None:
    draft.touch(mode=0o600)
    if backup:
        if not is_usable(backup):
            raise DaycastError(f"{backup} is not a sound backup; `daycast backup --list` shows the others.")
        with closing(damage.read_only(backup)) as source, closing(sqlite3.connect(draft)) as duplicate:
            if not source.execute("SELECT 1 FROM sqlite_master WHERE name = 'tombstones'").fetchone():
                raise DaycastError(
                    f"{backup} is not a Daycast log; `daycast backup --list` shows the backups."
                )
            database.known_version(source, backup)
            source.backup(duplicate)
    database.bring_up_to_date(draft)
    with closing(sqlite3.connect(draft)) as connection, connection:
        # Past any number that the replaced log reached, so that nothing cached from it passes for current.
        connection.execute("UPDATE revision SET number = ?", (time.time_ns() // 1000,))


def _swap_in(draft: Path, path: Path, aside: Path | None) -> None:
    for suffix in ("", "-wal"):
        if aside and Path(f"{path}{suffix}").exists():
            shutil.copy2(f"{path}{suffix}", f"{aside}{suffix}")
    for suffix in ("-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    draft.replace(path)
    damage.seal(path)
