from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.clock import HOUR, MINUTE, Span, moment
from assistant.journal import entries
from assistant.journal.change import changing
from assistant.review.periods import Period, month_of, week_of
from assistant.review.report import added, report
from assistant.settings.editing import save_settings


def hours(totals):
    return {activity.name: seconds / 3600 for activity, seconds in totals.items()}


@pytest.mark.parametrize(
    ("monday", "lengths"),
    [(date(2026, 3, 23), [24] * 5 + [23, 24]), (date(2026, 10, 19), [24] * 5 + [25, 24])],
)
def test_a_week_with_a_clock_change_has_seven_days_and_one_is_odd(workspace, clock, log, monday, lengths):
    clock.advance(timedelta(days=300))
    log(f"work {monday} 04:00 to {monday + timedelta(days=7)} 04:00")
    found = report(workspace, week_of(monday, workspace))
    assert [day.span.length / HOUR for day in found.days] == lengths
    assert [hours(day.totals)["work"] for day in found.days] == lengths
    assert found.unlogged == 0


def test_sleep_across_the_end_of_a_month_is_counted_once(workspace, log):
    log("sleep 2026-02-28 23:00-07:00")
    february, march = (report(workspace, month_of(date(2026, month, 1))) for month in (2, 3))
    assert (hours(february.totals), hours(march.totals)) == ({"sleep": 5}, {"sleep": 3})


def test_a_running_entry_counts_up_to_now_on_each_day_that_it_crosses(workspace, clock):
    with changing(workspace.journal) as change:
        entries.start(change, "work", clock.now() - 16 * HOUR)
    found = report(workspace, month_of(workspace.today()))
    assert {day.date.day: hours(day.totals) for day in found.days} == {10: {"work": 6}, 11: {"work": 10}}


def test_days_logged_in_berlin_keep_their_hours_in_tokyo(workspace, clock, log):
    log("sleep 2026-03-02 23:00-07:00", "work 2026-03-03 20:00-23:00")
    at_home = report(workspace, week_of(date(2026, 3, 2), workspace))
    clock.zone = ZoneInfo("Asia/Tokyo")
    abroad = report(workspace, week_of(date(2026, 3, 2), workspace))
    assert [day.totals for day in abroad.days] == [day.totals for day in at_home.days]
    assert hours(abroad.days[1].totals) == {"sleep": 3, "work": 3}


def test_the_day_of_a_flight_east_is_short(workspace, clock, log):
    log("sleep 2026-03-02 23:00-07:00", "travel 2026-03-03T10:00+01:00 to 2026-03-04T03:00+09:00")
    clock.zone = ZoneInfo("Asia/Tokyo")
    log("sleep 2026-03-04 03:00-09:00")
    (flight,) = report(workspace, Period(date(2026, 3, 3), date(2026, 3, 3))).days
    assert flight.span.length == 16 * HOUR
    assert hours(flight.totals) == {"sleep": 4, "travel": 9}


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(0, 900), st.integers(1, 2000), st.integers(-11, 13)), min_size=1))
def test_every_second_is_counted_once_wherever_it_was_logged(workspace, stretches):
    reach, logged = int(datetime(2026, 1, 25, tzinfo=ZoneInfo("UTC")).timestamp()), 0
    with changing(workspace.journal, dry_run=True) as change:
        for gap, minutes, zone in stretches[:20]:
            start = moment(reach + 60 * gap, 3600 * zone)
            entries.log(change, "work", Span(start, start + minutes * MINUTE))
            reach, logged = reach + 60 * (gap + minutes), logged + 60 * minutes
        months = [report(workspace, month_of(date(2026, month, 1))) for month in (1, 2, 3)]
        days = [report(workspace, Period(day.date, day.date)) for month in months for day in month.days]
    assert added(month.totals for month in months).total() == logged
    assert added(day.totals for day in days).total() == logged


def test_time_before_the_log_and_after_now_is_not_unlogged(workspace, log):
    log("work 9-10", "meal 12-13")
    assert report(workspace, Period(date(1971, 1, 1), date(2999, 1, 1))).unlogged == 3 * 3600


def test_the_settings_move_the_day_and_the_week(workspace, log):
    log("sleep 2026-03-07 23:00-07:00")
    save_settings(workspace.home.settings, {"day.starts": "00:00", "reports.week_starts": "sunday"})
    workspace.reload_settings()
    found = report(workspace, week_of(workspace.today(), workspace))
    assert (str(found.period), hours(found.totals)) == ("8–14 March 2026", {"sleep": 7})
