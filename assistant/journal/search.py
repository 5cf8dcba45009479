"""Finding entries by their notes."""

import unicodedata
from functools import cache

from assistant.journal.records import Entry
from assistant.journal.store import Journal


def search_notes(journal: Journal, text: str, limit: int) -> list[Entry]:
    """The latest entries with a note that have every word, in the note or in the activity's name."""
    words = _folded(text).split()
    with journal.transaction() as connection:
        names = {activity.id: activity.name for activity in journal.activities()}

        @cache
        def matches(activity: int, note: str) -> bool:
            searched = _folded(f"{names[activity]} {note}")
            return all(word in searched for word in words)

        # SQLite's own LIKE knows the case of English letters only.
        connection.create_function("matches", 2, matches)
        return journal.select(
            "WHERE note != '' AND matches(activity, note) ORDER BY start DESC LIMIT :limit", limit=limit
        )


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
