"""Entries and changes in words and as JSON, the same in the terminal and in the app."""

from datetime import datetime

from assistant import wording
from assistant.journal.change import MANY_ENTRIES, Change
from assistant.journal.records import Entry


def describe_entry(entry: Entry, now: datetime) -> str:
    if not entry.end:
        return f"{entry.activity.name} from {wording.time(entry.start, now)}"
    span = entry.span(now)
    return f"{entry.activity.name} {wording.span(span, now)} ({wording.length(span.length)})"


def side_effects(change: Change) -> list[str]:
    """A sentence for what a change trimmed, and one for what it overwrote."""
    sentences = []
    for verb, entries in (("Trims", change.trimmed), ("Replaces", change.overwritten)):
        named = [describe_entry(entry, change.now) for entry in entries[:MANY_ENTRIES]]
        if rest := len(entries) - len(named):
            named.append(f"{rest:,} more")
        if named:
            sentences.append(f"{verb} {', '.join(named)}.")
    return sentences


def entry_fields(entry: Entry) -> dict[str, object]:
    return {
        "start": entry.start.isoformat(),
        "end": entry.end and entry.end.isoformat(),
        "activity": entry.activity.name,
        "kind": entry.activity.kind,
        "note": entry.note,
        "estimated": entry.estimated,
        "id": entry.id,
    }
