"""Undo and redo, shared by every process.

A step stores the other version of each row that a change touched, so undoing and redoing are the same
swap. A migration may add a column to the end of a table; any other change must convert the stored rows.
"""

import sqlite3
from collections.abc import Mapping
from itertools import compress
from typing import Any

import msgspec

from assistant.errors import DaycastError
from assistant.journal.records import Row
from assistant.journal.store import Journal

Rows = dict[Any, Row | None]
"""Rows by id, the first column. None stands for no row."""
KEPT_STEPS = 1000


def swap(connection: sqlite3.Connection, table: str, rows: Mapping[Any, Row | None]) -> Rows:
    """Write rows, and return the ones that they replaced."""
    ids = [msgspec.json.encode(list(rows)).decode()]
    replaced: Rows = dict.fromkeys(rows)
    present = f"SELECT {table}.* FROM json_each(?) AS given CROSS JOIN {table} ON {table}.id = given.value"
    found = connection.execute(present, ids)
    replaced.update((row[0], row) for row in found)
    if any(replaced.values()):
        connection.execute(f"DELETE FROM {table} WHERE id IN (SELECT value FROM json_each(?))", ids)
    if written := [row for row in rows.values() if row]:
        # sqlite3 binds None slowly, so a column that holds nothing else is left out.
        filled = [any(row[index] is not None for row in written) for index in range(len(written[0]))]
        columns = [f'"{name}"' for name, *_ in compress(found.description, filled)]
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        connection.executemany(sql, (tuple(compress(row, filled)) for row in written))
    connection.execute("UPDATE revision SET number = number + 1")
    return replaced


def record_step(connection: sqlite3.Connection, label: str, replaced: dict[str, Rows]) -> None:
    connection.execute(
        "DELETE FROM steps WHERE id > coalesce((SELECT max(id) FROM steps WHERE NOT undone), 0)"
    )
    step = connection.execute(
        "INSERT INTO steps (label, undone, rows) VALUES (?, 0, ?)", (label, msgspec.msgpack.encode(replaced))
    )
    connection.execute("DELETE FROM steps WHERE id <= ? - ?", (step.lastrowid, KEPT_STEPS))


def undo(journal: Journal) -> str:
    """Take back the latest change, and say what it was."""
    return _flip(journal, "WHERE NOT undone ORDER BY id DESC", "There is nothing to undo.")


def redo(journal: Journal) -> str:
    return _flip(journal, "WHERE undone ORDER BY id", "There is nothing to redo.")


def _flip(journal: Journal, which: str, nothing: str) -> str:
    with journal.transaction(writing=True) as connection:
        if not (step := connection.execute(f"SELECT id, label, rows FROM steps {which} LIMIT 1").fetchone()):
            raise DaycastError(nothing)
        id, label, stored = step
        replaced = {
            table: swap(connection, table, rows) for table, rows in msgspec.msgpack.decode(stored).items()
        }
        connection.execute(
            "UPDATE steps SET undone = NOT undone, rows = ? WHERE id = ?",
            (msgspec.msgpack.encode(replaced), id),
        )
        return str(label)
