"""An iCalendar file as a table of the events that have begun."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, timezone
from itertools import islice

import recurring_ical_events
from icalendar import Calendar, Component, Event

from assistant.clock import Clock
from assistant.errors import DaycastError
from assistant.exchange.limits import MAX_EVENTS
from assistant.exchange.own_format import CALENDAR_PROPERTIES, UID_SUFFIX
from assistant.exchange.problems import quoted
from assistant.exchange.table import Table
from assistant.exchange.tools import DAYCAST, ICALENDAR, SKIP_COLUMN, Tool
from assistant.when import YEARS

_OWN_HEADINGS = ["start", "end", "activity", "note", SKIP_COLUMN, "id", *CALENDAR_PROPERTIES]
_HEADINGS = ["start", "end", "summary", "description", SKIP_COLUMN, "categories"]
_REPEATS = {"RRULE", "RDATE", "RECURRENCE-ID"}
_ENDLESS = r"(SECOND|MINUTE|HOUR)(LY|=\d+,)|INTERVAL=[-0]"
_TOO_MANY = f"it has more than {MAX_EVENTS:,} events; export a shorter period"


def calendar_table(text: str, clock: Clock) -> tuple[Table, Tool]:
    if text.count("BEGIN:VEVENT") > MAX_EVENTS:
        raise DaycastError(_TOO_MANY)
    try:
        with warnings.catch_warnings(action="ignore"):
            found = (
                event for calendar in Calendar.from_ical(text, True) for event in _events(calendar, clock)
            )
            events = list(islice(found, MAX_EVENTS + 1))
            if len(events) > MAX_EVENTS:
                raise DaycastError(_TOO_MANY)
            own = any(CALENDAR_PROPERTIES["changed"] in event for event in events)
            rows = [(number, _cells(event, own)) for number, event in enumerate(events, start=1)]
    except DaycastError:
        raise
    except Exception as error:  # The libraries raise errors of many types for a malformed file.
        raise DaycastError("it is not a whole, valid calendar; export it again") from error
    if not events:
        raise DaycastError("it has no events, or is cut short; export it again")
    return Table(_OWN_HEADINGS if own else _HEADINGS, rows), DAYCAST if own else ICALENDAR


def _events(calendar: Component, clock: Clock) -> Iterator[Component]:
    """Single events in the file's order, then each occurrence so far of those that repeat."""
    series: defaultdict[str, Calendar] = defaultdict(Calendar)
    for event in calendar.walk("VEVENT"):
        if _REPEATS.isdisjoint(event) or not isinstance(event.decoded("DTSTART", None), datetime):
            yield event
        elif re.search(_ENDLESS, _rule(event)):
            raise DaycastError(f"{quoted(_text(event, 'SUMMARY'))} repeats more often than daily; remove it")
        else:
            series[_text(event, "UID")].add_component(event)
    for one in series.values():
        yield from recurring_ical_events.of(one).between(datetime(YEARS[0], 1, 1, tzinfo=UTC), clock.now())


def _rule(event: Component) -> str:
    rules = event.get("RRULE", [])
    return ";".join(rule.to_ical().decode() for rule in (rules if isinstance(rules, list) else [rules]))


def _cells(event: Component, own: bool) -> list[str]:
    start, end = event.decoded("DTSTART", None), event.decoded("DTEND", None)
    if isinstance(start, datetime) and not end and (not own or "DURATION" in event):
        length = event.decoded("DURATION", timedelta())
        end = (start.astimezone(UTC) + length).astimezone(start.tzinfo) if start.tzinfo else start + length
    skip = ""
    if "X-DAYCAST-PROBABILITY" in event:
        skip = "a forecast"
    elif str(event.get("STATUS", "")).upper() == "CANCELLED":
        skip = "cancelled"
    elif not isinstance(start, datetime):
        skip = "lasts all day" if start else "has no start"
    offsets = [*str(event.get("X-DAYCAST-OFFSETS", "")).split(), "", ""]
    cells = [
        *map(_written, (start, end), offsets),
        _text(event, "SUMMARY"),
        _text(event, "DESCRIPTION"),
        skip,
    ]
    if own:
        id = _text(event, "UID").removesuffix(UID_SUFFIX)
        return [*cells, id, *(_text(event, name) for name in CALENDAR_PROPERTIES.values())]
    return [*cells, "".join(event.categories[:1]) if isinstance(event, Event) else ""]


def _written(when: object, offset: str) -> str:
    if not isinstance(when, datetime):
        return ""
    return (when.astimezone(timezone(timedelta(seconds=int(offset)))) if offset else when).isoformat()


def _text(event: Component, name: str) -> str:
    value = event.get(name, "")
    return str(value[0] if isinstance(value, list) else value)
