"""For each tool or table that has been imported, the field that became the activity."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.table("import_fields").create({"id": str, "field": str}, pk="id", not_null=["field"])
