"""What is typed at the timeline, where the entry or gap in hand says which day and zone a time means."""

import re
from contextlib import suppress
from datetime import date, datetime, time

from assistant.clock import HOUR, ONE_DAY, Clock
from assistant.errors import DaycastError
from assistant.tui.day import edits
from assistant.when import parse_length, parse_moment, parse_range, parse_time_of_day, split_activity
from assistant.workspace import Workspace


def time_near(text: str, old: datetime, clock: Clock) -> datetime:
    """A new time for an edge: a reading close to the old one, or else on the same date."""
    clock = clock.where(old)
    try:
        at = parse_time_of_day(text)
    except DaycastError:
        return parse_moment(text, clock)
    nearest = min(_readings(at, old, clock), key=lambda when: abs(when - old))
    return nearest if abs(nearest - old) <= 6 * HOUR else clock.local(datetime.combine(old, at))


def time_after(text: str, start: datetime, clock: Clock, old: datetime | None = None) -> datetime:
    """An end: a length, or the first reading after the start. After 13:00, `5` is 17:00 and `05` is not.

    In the repeated autumn hour it is the pass that lies nearer to the `old` end.
    """
    clock = clock.where(old or start)
    with suppress(DaycastError):
        return clock.local(start + parse_length(text))
    try:
        times = [parse_time_of_day(text)]
    except DaycastError:
        return parse_moment(text, clock)
    if re.fullmatch(r"([1-9]|1[01])([:.]?\d\d)?", text.strip()):
        times.append(times[0].replace(hour=times[0].hour + 12))
    later = sorted(when for at in times for when in _readings(at, start, clock) if when > start)
    passes = [when for when in later if when - later[0] <= HOUR]
    return min(passes, key=lambda when: abs(when - (old or start)))


def name_and_end(text: str, start: datetime, clock: Clock) -> tuple[str, datetime | None]:
    """`gym 11:55`, `gym 45m`, `gym` or `1155`."""
    name, _, last = " ".join(text.split()).rpartition(" ")
    with suppress(DaycastError):
        return name, time_after(last, start, clock)
    return text.strip(), None


def quick_add(line: str, workspace: Workspace, day: date) -> edits.Edit:
    """`lunch 12:30-13:10`, `work since 9`, or a name alone to start now. A note may follow ` # `."""
    line, _, note = line.partition(" # ")
    today = day == workspace.today()
    clock = workspace.clock if today else workspace.clock.where(workspace.day_start(day))
    name, period = split_activity(line, clock)
    if period:
        on, starts = None if today else day, workspace.settings.day.starts.time
        name = name.removesuffix(" from")
        return edits.log(name, parse_range(period, clock, on=on, day_start=starts), note.strip())
    name, since, when = name.partition(" since ")
    # Half a range must not become the name of a new activity.
    if not today or (not since and _ends_in_a_number(name) and not workspace.journal.find_activity(name)):
        raise DaycastError("Give both times, as in “lunch 12:30-13:10”" + ", or “work since 9”" * today + ".")
    return edits.start(name, parse_moment(when, clock) if since else None, note.strip())


def _ends_in_a_number(name: str) -> bool:
    return bool(re.search(r"(^| )\d\S*( ?(-|–|to|ago|[ap]m))*$", name))


def _readings(at: time, around: datetime, clock: Clock) -> list[datetime]:
    days = [around.date() + shift * ONE_DAY for shift in (-1, 0, 1)]
    return [clock.local(datetime.combine(day, at.replace(fold=fold))) for day in days for fold in (0, 1)]
