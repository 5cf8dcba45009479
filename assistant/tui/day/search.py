"""Finding an activity from a few letters."""

from collections.abc import Iterable, Sequence

from assistant.journal.names import MAX_NAME, name_key, new_activity
from assistant.journal.records import Activity
from assistant.journal.store import Journal


def in_order(journal: Journal, likeliest: Iterable[Activity]) -> list[Activity]:
    """Every activity that is in use, with the likeliest first."""
    places = {activity.id: place for place, activity in reversed(list(enumerate(likeliest)))}
    in_use = (activity for activity in journal.activities() if not activity.archived)
    return sorted(in_use, key=lambda activity: places.get(activity.id, float("inf")))


def search(
    text: str, activities: Sequence[Activity], journal: Journal, *, create: bool = True
) -> list[Activity]:
    """The matches, closest first and otherwise in the given order, then the text itself if it is new."""
    text = "".join(letter if letter.isprintable() or letter == "\u200d" else " " for letter in text).strip()
    if not text:
        return list(activities)
    if len(text) > MAX_NAME:
        return []
    wanted, exact = name_key(text), journal.find_activity(text)
    distances = {
        activity: distance
        for activity in activities
        if activity != exact and (distance := _distance(wanted, activity.name.casefold())) is not None
    }
    found = sorted(distances, key=distances.__getitem__)
    return [exact, *found] if exact else [*found, *([new_activity(text)] if create else [])]


def _distance(wanted: str, name: str) -> int | None:
    """0 at the start of a word, 1 inside one, and 2 if the letters only come in this order."""
    if wanted in name:
        starts = (index for index in range(len(name)) if not name[index - 1 : index].isalnum())
        return 0 if any(name.startswith(wanted, index) for index in starts) else 1
    letters = iter(name)
    return 2 if all(letter in letters for letter in wanted) else None
