"""Goals and limits. They name an activity by its id, so a rename does not touch them."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    goal = {"id": str, "activity": int, "per": str, "bound": str, "minutes": int}
    db.table("goals").create(goal, pk="id", not_null=goal)
