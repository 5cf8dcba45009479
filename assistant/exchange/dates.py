"""Dates are read a whole file at a time, because `03/04` means nothing until `14/04` turns up."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Literal, NamedTuple

from assistant.exchange import spellings
from assistant.exchange.problems import Ambiguous, quoted
from assistant.exchange.spellings import DateParts, TimeOfDay
from assistant.when import YEARS

DateOrder = Literal["dmy", "mdy", "ymd"]
_LEAP_YEAR = 2000
_HALF_A_YEAR = timedelta(days=183)
_MIDNIGHT = TimeOfDay(timedelta(), None)


class _Unsettled(NamedTuple):
    row: int
    text: str
    day: DateParts
    time: TimeOfDay


def read_times(
    columns: Sequence[Sequence[str]], order: DateOrder | None = None, year: int | None = None
) -> list[list[datetime | None]]:
    """Each column's cells as datetimes, naive unless they state an offset, and None where unreadable.

    `year` is that of the latest row, for dates that have none.
    """
    times = [list(map(_iso, column)) for column in columns]
    unsettled: list[list[_Unsettled]] = [[] for _ in columns]
    for column, read, waiting in zip(columns, times, unsettled, strict=True):
        for row in (row for row, time in enumerate(read) if not time and column[row]):
            text = spellings.tidy(column[row])
            day_text, time = spellings.split_time(text)
            day = spellings.date_parts(day_text)
            # A spreadsheet leaves out midnight, but `19.7` in a footer is no date.
            if day and (time or _has_year(day)):
                waiting.append(_Unsettled(row, day_text, day, time or _MIDNIGHT))
            else:
                read[row] = spellings.counted_time(text)

    spelled = {cell.day: cell.text for waiting in unsettled for cell in waiting}
    order = order or _order_of(spelled)
    yearless = [text for day, text in spelled.items() if not _has_year(day)]
    if yearless and not year:
        problem = f"dates such as {quoted(yearless[0])} have no year"
        raise Ambiguous(f"{problem}; pass --year with the year of the latest entry", "year")
    days = {day: _date(day, order) for day in spelled}
    years: dict[int, tuple[int, datetime]] = {}
    for read, waiting in zip(times, unsettled, strict=True):
        dated = [(cell, day) for cell in waiting if (day := days[cell.day])]
        if year:
            undated = {cell.row: day for cell, day in dated if not _has_year(cell.day)}
            years = years or _years(undated, year)
        for cell, day in dated:
            with suppress(ValueError):  # 29 February
                if year and not _has_year(cell.day):
                    near_year, near = years.get(cell.row, (year, day))
                    day = day.replace(year=near_year + _new_years(near, day))
                time = day + cell.time.since_midnight
                read[cell.row] = time.replace(tzinfo=cell.time.zone) if cell.time.zone else time
    return times


def _iso(text: str) -> datetime | None:
    if len(text) < 10 or text.isdigit() or not text[:4].isdigit() or "." in text[:12]:
        return None
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return None
    return time if time.year in YEARS else None


def _has_year(day: DateParts) -> bool:
    return len(day.numbers) + bool(day.month) == 3


def _date(day: DateParts, order: DateOrder) -> datetime | None:
    """Midnight of that day. One without a year is put in a leap year."""
    fields = "ymd" if len(day.numbers[0]) == 4 else str(order)
    fields = fields if _has_year(day) else fields.replace("y", "")
    parts = dict(zip(fields.replace("m", "") if day.month else fields, day.numbers, strict=True))
    year = int(parts.get("y", _LEAP_YEAR))
    if year < 100:
        year += 2000 if year < 70 else 1900
    with suppress(ValueError):
        return datetime(year, day.month or int(parts["m"]), int(parts["d"])) if year in YEARS else None
    return None


def _order_of(spelled: dict[DateParts, str]) -> DateOrder:
    readings = {text: (_date(day, "dmy"), _date(day, "mdy")) for day, text in spelled.items()}
    day_first = _first(text for text, (dmy, mdy) in readings.items() if dmy and not mdy)
    month_first = _first(text for text, (dmy, mdy) in readings.items() if mdy and not dmy)
    either = _first(text for text, (dmy, mdy) in readings.items() if dmy != mdy)
    remedy = "pass --date-order dmy or --date-order mdy"
    if day_first and month_first:
        raise Ambiguous(f"{day_first} has the day first but {month_first} the month; {remedy}", "date_order")
    if either and not (day_first or month_first):
        raise Ambiguous(f"{either} could have the day or the month first; {remedy}", "date_order")
    return "mdy" if month_first else "dmy"


def _first(texts: Iterable[str]) -> str | None:
    return next(map(quoted, texts), None)


def _new_years(day: datetime, following: datetime) -> int:
    """How the year changes between two nearby days that were read without theirs."""
    return (day - following > _HALF_A_YEAR) - (following - day > _HALF_A_YEAR)


def _years(days: dict[int, datetime], latest: int) -> dict[int, tuple[int, datetime]]:
    """Each row's year and day. Rows run one way in time, so a step the other way crosses New Year."""
    steps = [(later - earlier).days for earlier, later in pairwise(days.values())]
    forwards = sum(1 if step % 366 < 183 else -1 for step in steps if step) >= 0
    passed = [0]
    for step in steps:
        # A few days out of order are only untidy.
        passed.append(passed[-1] + (step < -31 if forwards else -(step > 31)))
    shift = latest - max(passed)
    return {row: (count + shift, day) for (row, day), count in zip(days.items(), passed, strict=False)}
