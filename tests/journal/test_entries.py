from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from assistant.clock import HOUR, MINUTE, ManualClock, Span
from assistant.errors import DaycastError
from assistant.journal import entries
from assistant.journal.change import changing
from assistant.journal.undo import redo, undo
from assistant.workspace import Workspace

BERLIN, TOKYO = ZoneInfo("Europe/Berlin"), ZoneInfo("Asia/Tokyo")


def shown(journal):
    return [
        f"{e.activity.name} {e.start:%H:%M}-{f'{e.end:%H:%M}' if e.end else ''}" for e in journal.entries()
    ]


def at(workspace, zone, *reading):
    return Workspace(workspace.home, ManualClock(datetime(*reading), zone))


def test_lunch_inside_work_makes_three_entries_and_one_undo(journal, log):
    log("work 9-13:30", "lunch 12-12:30")
    assert shown(journal) == ["work 09:00-12:00", "lunch 12:00-12:30", "work 12:30-13:30"]
    assert undo(journal) == "lunch 12-12:30"
    assert shown(journal) == ["work 09:00-13:30"]
    redo(journal)
    assert len(journal.entries()) == 3


def test_a_new_entry_trims_both_neighbours_and_replaces_what_it_covers(journal, log):
    covered = log("a 8-10", "c 11-13", "b 10-11")
    log("d 9-12")
    assert shown(journal) == ["a 08:00-09:00", "d 09:00-12:00", "c 12:00-13:00"]
    assert journal.rows("SELECT id FROM tombstones") == [(covered.id,)]


def test_logging_inside_the_running_entry_leaves_it_running(journal, log, clock):
    with changing(journal) as change:
        entries.start(change, "work", clock.now() - 3 * HOUR)
    log("lunch 12-12:30")
    assert shown(journal) == ["work 11:00-12:00", "lunch 12:00-12:30", "work 12:30-"]


def test_an_estimated_start_marks_both_sides_until_it_is_moved(journal, clock):
    now = clock.now()
    between = Span(now - HOUR, now)
    with changing(journal) as change:
        entries.start(change, "work", now - 3 * HOUR)
        entries.start(change, "lunch", now - 30 * MINUTE, between=between)
    work, lunch = journal.entries()
    assert work.end_between == lunch.start_between == between
    with changing(journal) as change:
        entries.move(change, lunch, now - 40 * MINUTE, None)
    assert not any(entry.estimated for entry in journal.entries())


def test_split_and_join(journal, log):
    work = log("work 9-12")
    with changing(journal) as change:
        later = entries.split(change, work, work.start + HOUR)
        entries.put(change, later._replace(note="review"))
    assert shown(journal) == ["work 09:00-10:00", "work 10:00-12:00"]
    with changing(journal) as change:
        entries.join(change, *journal.entries())
    assert shown(journal) == ["work 09:00-12:00"]
    assert journal.entry(work.id).note == "review"


def test_the_future_is_refused_and_nothing_changes(journal, log):
    with pytest.raises(DaycastError, match="15:00 has not come yet"):
        log("brand new 13-15")
    assert not journal.entries()
    assert not journal.find_activity("brand new")


@pytest.mark.parametrize("edit", [entries.stop, lambda change: entries.start(change, "tv")])
def test_a_clock_set_back_is_named(journal, clock, edit):
    with changing(journal) as change:
        entries.start(change, "work")
    clock.advance(-HOUR)
    with pytest.raises(DaycastError, match="clock"), changing(journal) as change:
        edit(change)
    assert shown(journal) == ["work 14:00-"]


def test_a_dry_run_changes_nothing(journal, log):
    work = log("work 9-12")
    with changing(journal, dry_run=True) as change:
        entries.log(change, "tv", Span(work.start, work.end))
    assert change.overwritten == [work]
    assert journal.entries() == [work]


def test_a_new_change_ends_redo(journal, log):
    log("work 9-12")
    undo(journal)
    log("tv 9-10")
    with pytest.raises(DaycastError, match="nothing to redo"):
        redo(journal)


def test_editing_an_entry_in_the_repeated_hour_keeps_its_start(journal):
    start = datetime.fromisoformat("2025-10-26T02:30+01:00")
    with changing(journal) as change:
        entry = entries.log(change, "tv", Span(start, start + HOUR))
    with changing(journal) as change:
        entries.put(change, journal.entry(entry.id)._replace(note="a film"))
    assert journal.entry(entry.id).start.isoformat() == start.isoformat()


def test_gaps_end_now(workspace, log):
    log("sleep 23-7", "work 9-12")
    gaps = workspace.journal.gaps(workspace.day_span(workspace.today()))
    assert [(gap.start.hour, gap.end.hour) for gap in gaps] == [(7, 9), (12, 14)]


@pytest.mark.parametrize(("day", "hours"), [(date(2025, 3, 29), 23), (date(2025, 10, 25), 25)])
@pytest.mark.parametrize("logged", [False, True])
def test_a_day_with_a_clock_change(workspace, log, day, hours, logged):
    if logged:
        log(f"sleep {day} 23-7")
    assert workspace.day_span(day).length == timedelta(hours=hours)


def test_a_day_logged_in_berlin_keeps_its_times_in_tokyo(workspace, log):
    log("breakfast yesterday 8-8:30", "tv yesterday 22-23")
    tokyo = at(workspace, TOKYO, 2026, 3, 20, 12)
    found = tokyo.journal.entries(*tokyo.day_span(date(2026, 3, 10)))
    assert [f"{entry.start:%H:%M}" for entry in found] == ["08:00", "22:00"]


def test_the_day_of_a_flight_east_is_shorter(workspace, log):
    log("breakfast 8-8:30")
    tokyo = at(workspace, TOKYO, 2026, 3, 12, 13)
    with changing(tokyo.journal) as change:
        entries.log(change, "lunch", Span(change.now - HOUR, change.now))
    assert tokyo.day_span(date(2026, 3, 11)).length == 16 * HOUR
