"""The log as CSV, JSON or iCalendar. Each writer turns batches of rows into pieces of text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache

from assistant.exchange.iso import compact_utc, iso
from assistant.exchange.own_format import (
    ACTIVITY_COLUMNS,
    CALENDAR_PROPERTIES,
    COLUMNS,
    FORMAT,
    INSTANT_COLUMNS,
    UID_SUFFIX,
    escaped,
)
from assistant.journal import outgoing
from assistant.journal.records import Activity, Row
from assistant.journal.store import Journal

Batches = Iterable[list[Row]]
Activities = Mapping[int, Activity]
_NO_ESTIMATES = (None,) * 5
# A semicolon or a tab also separates cells in some spreadsheets.
_NEEDS_QUOTES = re.compile(r'[",;\t\n|]|^\s')


def csv_text(journal: Journal, activities: Activities, batches: Batches) -> Iterator[str]:
    names = {id: csv_cell(activity.name) for id, activity in activities.items()}
    details = {id: ",".join(_details(activity)) for id, activity in activities.items()}
    in_utc = cache(iso)
    yield ",".join(COLUMNS) + "\n"
    for rows in batches:
        yield "".join(
            [
                f"{iso(row[2], row[3])},{iso(row[4], row[5])},{names[row[1]]},{row[6] and csv_cell(row[6])},"
                f"{details[row[1]]},{row[0]},{row[7]},{in_utc(row[8])},"
                f"{',,,,' if row[9:] == _NO_ESTIMATES else ','.join(_estimates(row))}\n"
                for row in rows
            ]
        )


def csv_cell(text: str) -> str:
    text = escaped(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def json_text(journal: Journal, activities: Activities, batches: Batches) -> Iterator[str]:
    """An item to a line, so that the file is easy to read and to compare."""
    from json.encoder import JSONEncoder
    from json.encoder import encode_basestring as string

    encode, keys = JSONEncoder(ensure_ascii=False).encode, outgoing.name_keys(journal)
    described = (
        {field: getattr(activity, field) for field in ("name", *ACTIVITY_COLUMNS)}
        | {"former_names": [key for key in keys.get(id, ()) if key != activity.name.casefold()]}
        for id, activity in activities.items()
    )
    yield (
        f'{{"daycast": {FORMAT},\n"activities": [\n'
        + ",\n".join(map(encode, described))
        + '\n],\n"entries": ['
    )

    def estimates(row: Row) -> str:
        pairs = zip(INSTANT_COLUMNS[1:], _estimates(row), strict=True)
        return "".join(f', "{name}": "{when}"' for name, when in pairs if when)

    names, in_utc = {id: string(activity.name) for id, activity in activities.items()}, cache(iso)
    for index, rows in enumerate(batches):
        yield "," * bool(index) + ",".join(
            [
                f'\n{{"start": "{iso(row[2], row[3])}", '
                f'"end": {string(iso(row[4], row[5])) if row[4] else "null"}, "activity": {names[row[1]]}, '
                f'"note": {string(row[6])}, "id": "{row[0]}", "source": "{row[7]}", '
                f'"changed": "{in_utc(row[8])}"{"" if row[9:] == _NO_ESTIMATES else estimates(row)}}}'
                for row in rows
            ]
        )
    deleted = ",".join(f'\n{string(id)}: "{iso(when)}"' for id, when in outgoing.tombstones(journal))
    yield f'\n],\n"deleted": {{{deleted}\n}}}}\n'


def ics_text(journal: Journal, activities: Activities, batches: Batches) -> Iterator[str]:
    """Calendars see times in UTC. Our own properties hold the offsets and the rest of each entry."""

    titles = {id: properties({"SUMMARY": activity.name}) for id, activity in activities.items()}
    details = {id: _own(ACTIVITY_COLUMNS, _details(activity)) for id, activity in activities.items()}

    @lru_cache(maxsize=100)
    def origin(source: str, changed: int) -> str:
        return _own(("source", "changed"), (source, iso(changed)))

    def entry(row: Row) -> str:
        id, activity, start, start_offset, end, end_offset, note, source, changed = row[:9]
        body = (
            f"{titles[activity]}{note and _property('DESCRIPTION', note)}"
            f"X-DAYCAST-OFFSETS:{start_offset} {end_offset or 0}\r\n"
            f"{details[activity]}{origin(source, changed)}"
            f"{'' if row[9:] == _NO_ESTIMATES else _own(INSTANT_COLUMNS[1:], _estimates(row))}"
        )
        return event(id, start, end, changed, body)

    return calendar("".join(map(entry, rows)) for rows in batches)


def calendar(events: Iterable[str]) -> Iterator[str]:
    yield "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Daycast//Daycast//EN\r\n"
    yield from events
    yield "END:VCALENDAR\r\n"


def event(id: str, start: int, end: int | None, changed: int, body: str) -> str:
    ending = f"DTEND:{compact_utc(end)}\r\n" if end else ""
    return (
        f"BEGIN:VEVENT\r\nDTSTAMP:{compact_utc(changed)}\r\nDTSTART:{compact_utc(start)}\r\n{ending}"
        f"{_property('UID', id + UID_SUFFIX)}{body}END:VEVENT\r\n"
    )


def properties(texts: Mapping[str, str]) -> str:
    return "".join(_property(name, text) for name, text in texts.items() if text)


def _own(columns: Iterable[str], texts: Iterable[str]) -> str:
    return properties(
        {CALENDAR_PROPERTIES[column]: text for column, text in zip(columns, texts, strict=True)}
    )


def _property(name: str, text: str) -> str:
    text = text.replace("\\", r"\\").replace(";", r"\;").replace(",", r"\,").replace("\n", r"\n")
    line = f"{name}:{text}"
    if len(line.encode()) > 74:  # A line has at most 75 bytes, and is not folded inside a character.
        line = b"\r\n ".join(re.findall(rb".{1,74}(?![\x80-\xbf])", line.encode())).decode()
    return f"{line}\r\n"


def _details(activity: Activity) -> list[str]:
    return [activity.kind, activity.kind_source, activity.colour, "true" if activity.archived else "false"]


def _estimates(row: Row) -> list[str]:
    start, end = row[3], row[5]
    return list(map(iso, row[9:], (start, start, end, end, start)))
