"""Entries, activities and undo. Instants are Unix seconds, and offsets are seconds east of UTC."""

from sqlite_utils import Database

from assistant.journal.names import default_activities, name_key


def migrate(db: Database) -> None:
    activity = {"id": int, "name": str, "kind": str, "kind_source": str, "colour": str, "archived": int}
    db.table("activities").create(activity, pk="id", not_null=activity)
    # Every name that an activity has had, so that imports still find it after a rename or a merge.
    db.table("names").create({"id": str, "activity": int}, pk="id", not_null=["activity"])
    db.table("entries").create(
        {
            "id": str,
            "activity": int,
            "start": int,
            "start_offset": int,
            "end": int,
            "end_offset": int,
            "note": str,
            "source": str,
            "changed": int,
            "start_earliest": int,
            "start_latest": int,
            "end_earliest": int,
            "end_latest": int,
            "confirmed": int,
        },
        pk="id",
        not_null=["activity", "start", "start_offset", "note", "source", "changed"],
    )
    db.table("entries").create_index(["start"], unique=True)
    db.table("tombstones").create({"id": str, "deleted": int}, pk="id", not_null=["deleted"])
    step = {"id": int, "label": str, "undone": int, "rows": bytes}
    db.table("steps").create(step, pk="id", not_null=step)
    db.table("revision").insert({"number": 0})

    defaults = default_activities()
    db.table("activities").insert_all(default._asdict() for default in defaults)
    db.table("names").insert_all(
        {"id": name_key(default.name), "activity": default.id} for default in defaults
    )
