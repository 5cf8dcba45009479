"""Times and amounts in the words that every part of Daycast uses for them."""

from datetime import date, datetime, timedelta

from assistant.clock import MINUTE, ONE_DAY, Span


def length(amount: timedelta) -> str:
    hours, minutes = divmod(round(amount / MINUTE), 60)
    if not hours:
        return f"{minutes}m"
    return f"{hours}h {minutes:02}m" if minutes else f"{hours}h"


def day(when: date, today: date) -> str:
    near = {today: "today", today - ONE_DAY: "yesterday", today + ONE_DAY: "tomorrow"}
    return near.get(when) or f"{when:%a} {when.day} {when:%b}" + f" {when.year}" * (when.year != today.year)


def time(when: datetime, now: datetime) -> str:
    """The clock time, after its day unless that is today."""
    return f"{when:%H:%M}" if when.date() == now.date() else f"{day(when.date(), now.date())} {when:%H:%M}"


def span(period: Span, now: datetime) -> str:
    end_day = "" if period.length < ONE_DAY else f"{day(period.end.date(), now.date())} "
    return f"{time(period.start, now)}–{end_day}{period.end:%H:%M}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"
