"""The assistant's notices and memos, each held as JSON. They are no part of undo."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    notices = db.table("notices")
    notices.create({"id": int, "key": str, "matters_until": int, "content": bytes}, pk="id", not_null=["key"])
    notices.create_index(["key"], unique=True)
    notices.create_index(["matters_until"])
    db.table("memos").create({"id": str, "content": bytes}, pk="id")
