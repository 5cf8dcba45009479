"""Telling a sound database file from a damaged one, without reading all of it for every command.

A *seal* is an empty file with the modification time that the database had when Daycast last left it.
While the two agree nothing else has touched the database. When they differ it is checked in full.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from assistant.errors import DaycastError

PAGE = 4096


class Damaged(DaycastError):
    def __init__(self, path: Path, state: str = "damaged") -> None:
        super().__init__(f"The log in {path} is {state} and will not be written to; run `daycast restore`.")


def require_sound(path: Path) -> None:
    if is_sealed(path):
        return
    if not is_sound(path):
        raise Damaged(path)
    seal(path)


def is_sealed(path: Path) -> bool:
    with suppress(OSError):
        status = path.stat()
        whole = status.st_size > 0 and status.st_size % PAGE == 0
        return whole and status.st_mtime_ns == _seal_of(path).stat().st_mtime_ns
    return False


def seal(path: Path) -> None:
    with suppress(OSError):  # Without one, the next command only takes longer.
        _seal_of(path).touch(mode=0o600)
        os.utime(_seal_of(path), ns=(0, path.stat().st_mtime_ns))


def break_seal(path: Path) -> None:
    with suppress(OSError):
        _seal_of(path).unlink()


def is_sound(path: Path) -> bool:
    """Read every page, and write none."""
    # SQLite would take an empty file for a new database, and delete the write-ahead log beside it.
    size, pending = path.stat().st_size, path.with_name(f"{path.name}-wal")
    if size < PAGE or (size % PAGE and not (pending.exists() and pending.stat().st_size)):
        return False
    try:
        with closing(read_only(path)) as connection:
            return bool(version_of(connection)) and _passes_check(connection)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if _tells_of_damage(error):
            return False
        raise


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=60)


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Put what can go wrong with the file into words."""
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        if _tells_of_damage(error):
            break_seal(path)
            raise Damaged(path) from error
        advice = {
            sqlite3.SQLITE_FULL: "the disk is full; free some space and try again",
            sqlite3.SQLITE_IOERR: "the disk is full or failing; check it and try again",
            sqlite3.SQLITE_BUSY: "another program is writing to it; try again when that has finished",
        }.get(_code(error), str(error))
        raise DaycastError(f"The log in {path} cannot be used: {advice}.") from error


def _passes_check(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")


def _tells_of_damage(error: Exception) -> bool:
    garbled = isinstance(error, UnicodeDecodeError) or str(error).startswith(
        ("Could not decode", "unsupported file")
    )
    return garbled or _code(error) in {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _seal_of(path: Path) -> Path:
    return path.with_suffix(".seal")
