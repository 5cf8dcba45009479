"""Low-level actions, apart from the log, and the tasks that are found in them."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    # An event counts only while its import is listed here, so undo has one row to swap, not a million.
    db.table("action_imports").create({"id": int, "events": int}, pk="id")
    action = {"id": int, "location": str, "device": str, "device_id": str, "status": str}
    db.table("actions").create(action, pk="id", not_null=action)
    db.table("actions").create_index(["device_id", "status"], unique=True)
    # `nth` tells apart the two ONs of ON, OFF, ON in a file that gives whole minutes.
    event = {"id": int, "millis": int, "offset": int, "action": int, "nth": int, "import": int}
    db.table("events").create(event, pk="id", not_null=event)
    db.table("events").create_index(["millis", "action", "nth"], unique=True)

    task = {"id": int, "centre": bytes, "description": str, "brief": str, "times": int}
    db.table("tasks").create(task, pk="id", not_null=task)
    db.table("task_names").create({"id": int, "activity": int}, pk="id", not_null=["activity"])
    occurrence = {
        "task": int,
        "start": int,
        "start_offset": int,
        "end": int,
        "end_offset": int,
        "import": int,
    }
    db.table("occurrences").create(occurrence, not_null=occurrence)
    db.table("occurrences").create_index(["start"])
    db.table("tasks_learnt").insert({"edition": 0, "next_number": 1})
