"""The schema, as the steps that build it. A released step never changes: add another to the end.

Each step is a module with `migrate(db)`. The file's `user_version` counts the steps that it has had.
"""

import sqlite3
from importlib import import_module

STEPS = ("m1_log", "m2_goals", "m3_imports", "m4_notices", "m5_actions")
VERSION = len(STEPS)


def migrate(connection: sqlite3.Connection) -> None:
    """Apply the missing steps, each in one transaction. The caller keeps other processes out."""
    import sqlite_utils

    migrations = sqlite_utils.Migrations("daycast")
    for step in STEPS:
        migrations(name=step)(import_module(f"{__name__}.{step}").migrate)
    migrations.apply(sqlite_utils.Database(connection, execute_plugins=False))
    connection.execute(f"PRAGMA user_version = {VERSION}")
