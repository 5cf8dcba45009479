"""Dated copies of the database, in a folder beside it. Each is checked before it counts as one."""

import os
import re
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from assistant.clock import HOUR, Clock
from assistant.errors import DaycastError
from assistant.files import replacing
from assistant.journal import damage

DAILY, MANUAL, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "manual", "before-upgrade", "before-restore"
INTERVAL = 20 * HOUR
"""Under a day, so that someone who logs at about the same time each morning gets one every day."""
KEPT = {"%F": 7, "%G-%V": 5, "%Y-%m": 12}
"""Of the daily backups, the latest of each of so many days, weeks and months stays."""
_QUICK_TO_COPY = 500_000
_NAME = r"daycast-(\d{4}-\d\d-\d\dT\d{6})-([a-z-]+)\.db"


class Backup(NamedTuple):
    taken: datetime
    """On the local clock."""
    reason: str
    path: Path


def folder_of(database: Path) -> Path:
    return database.with_name("backups")


def listed(database: Path) -> list[Backup]:
    """The latest first."""
    found = []
    for path in folder_of(database).glob("*.db"):
        with suppress(ValueError):
            if name := re.fullmatch(_NAME, path.name):
                found.append(Backup(datetime.strptime(name[1], "%Y-%m-%dT%H%M%S"), name[2], path))
    return sorted(found, reverse=True)


def take(database: Path, now: datetime, reason: str) -> Path:
    earlier = [backup.taken for backup in listed(database)]
    taken = now.replace(tzinfo=None)
    while taken in earlier:
        taken += timedelta(seconds=1)
    folder_of(database).mkdir(mode=0o700, exist_ok=True)
    target = folder_of(database) / f"daycast-{taken:%Y-%m-%dT%H%M%S}-{reason}.db"
    copy(database, target)
    return target


def copy(database: Path, target: Path) -> None:
    """Copy a log that may be in use. The target is written only if the copy is sound."""
    with damage.explained(database):
        damage.require_sound(database)
        with replacing(target) as draft:
            with closing(damage.read_only(database)) as source, closing(sqlite3.connect(draft)) as duplicate:
                duplicate.execute("PRAGMA synchronous = OFF")  # `replacing` syncs it once it is whole.
                source.backup(duplicate)
                duplicate.execute("PRAGMA journal_mode = DELETE")
            if not damage.is_sound(draft):
                damage.break_seal(database)
                raise damage.Damaged(database)


def writable_target(database: Path, target: Path) -> Path:
    """A file that the user asked to have written, unless that cannot work or would destroy the log."""
    place, log = target.resolve(), database.resolve()
    if str(place) in {f"{log}{suffix}" for suffix in ("", "-wal", "-shm")} or place.parent == folder_of(log):
        raise DaycastError(f"{target} belongs to the log itself; choose a file somewhere else.")
    if place.is_dir():
        raise DaycastError(f"{target} is a folder; give a file's name.")
    if not os.access(place.parent, os.W_OK | os.X_OK):
        raise DaycastError(f"{target.parent} is not a folder that you can write to; choose another.")
    return target


def back_up_if_due(database: Path, now: datetime) -> Path | None:
    """Take the daily backup, unless the latest is recent or the log has not changed since."""
    return _take_daily(database, now) if _claim_turn(database, now) else None


def back_up_in_passing(database: Path, clock: Clock) -> None:
    """`back_up_if_due` for a command that has done its work: it must neither linger nor fail."""
    with suppress(DaycastError, OSError):
        if not damage.is_sealed(database):
            return
        if database.stat().st_size < _QUICK_TO_COPY:
            back_up_if_due(database, clock.now())
        elif _claim_turn(database, clock.now()):
            import subprocess

            nowhere = subprocess.DEVNULL
            command = [sys.executable, "-P", "-m", __name__, str(database)]
            subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)


def _rotate(database: Path, newest: Path) -> None:
    dailies = [backup for backup in listed(database) if backup.reason == DAILY]
    kept = {backup for backup in dailies if backup.path == newest}  # The clock may have been set back.
    for period, count in KEPT.items():
        latest_of_each = {backup.taken.strftime(period): backup for backup in reversed(dailies)}
        kept.update(list(latest_of_each.values())[-count:])
    for backup in set(dailies) - kept:
        backup.path.unlink(missing_ok=True)


def _claim_turn(database: Path, now: datetime) -> bool:
    turn = database.with_suffix(".backed-up")
    with suppress(FileNotFoundError):
        if abs(now.timestamp() - turn.stat().st_mtime) < INTERVAL.total_seconds():
            return False
    if not database.exists() or not _revision(database):
        return False
    turn.touch(mode=0o600)
    os.utime(turn, (now.timestamp(), now.timestamp()))
    return True


def _take_daily(database: Path, now: datetime) -> Path | None:
    latest = next((backup.path for backup in listed(database) if backup.reason == DAILY), None)
    with damage.explained(database):
        if latest and damage.is_sound(latest) and _revision(latest) == _revision(database):
            return None
    for draft in folder_of(database).glob(".daycast-*.tmp*"):
        if now.timestamp() - draft.stat().st_mtime > INTERVAL.total_seconds():
            draft.unlink()  # Left by a backup that was killed.
    backup = take(database, now, DAILY)
    _rotate(database, backup)
    return backup


def _revision(database: Path) -> int:
    with damage.explained(database), closing(damage.read_only(database)) as connection:
        return int(connection.execute("SELECT number FROM revision").fetchone()[0])


if __name__ == "__main__":
    _take_daily(Path(sys.argv[1]), Clock().now())
