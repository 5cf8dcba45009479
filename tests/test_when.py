from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.clock import ManualClock
from assistant.errors import DaycastError
from assistant.when import parse_day, parse_length, parse_moment, parse_range, split_activity


def berlin(*reading, fold=0):
    return ManualClock(datetime(*reading, fold=fold), ZoneInfo("Europe/Berlin"))


def shown(span):
    return f"{span.start:%d %H:%M} {span.end:%d %H:%M}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("9", "11 09:00"),
        ("930", "11 09:30"),
        ("9.30", "11 09:30"),
        ("9:30pm", "10 21:30"),
        ("1 P.M.", "11 13:00"),
        ("12am", "11 00:00"),
        ("noon", "11 12:00"),
        ("now", "11 14:00"),
        ("20m ago", "11 13:40"),
        ("1h30 ago", "11 12:30"),
        ("yesterday 22:00", "10 22:00"),
        ("Monday at 9pm", "09 21:00"),
        ("2026-03-04 9:15", "04 09:15"),
        ("2026-03-04T10:00", "04 10:00"),
    ],
)
def test_moments(clock, text, expected):
    assert f"{parse_moment(text, clock):%d %H:%M}" == expected


@pytest.mark.parametrize(
    "text", ["", "soon", "25:00", "9:60", "13pm", "yesterday", "2026-02-30 10:00", "0001-01-01T00:00"]
)
def test_unknown_moments(clock, text):
    with pytest.raises(DaycastError, match="is not a time; write it like"):
        parse_moment(text, clock)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("9-10:30", "11 09:00 11 10:30"),
        ("9 to 10:30", "11 09:00 11 10:30"),
        ("23:00-07:00", "10 23:00 11 07:00"),
        ("23-6", "10 23:00 11 06:00"),
        ("11pm–7am", "10 23:00 11 07:00"),
        ("45m", "11 13:15 11 14:00"),
        ("9+45m", "11 09:00 11 09:45"),
        ("12-1", "11 12:00 11 13:00"),
        ("1-2pm", "11 13:00 11 14:00"),
        ("11-1pm", "11 11:00 11 13:00"),
        ("13-now", "11 13:00 11 14:00"),
        ("19-20", "10 19:00 10 20:00"),
        ("22-24", "10 22:00 11 00:00"),
        ("yesterday 9-5", "10 09:00 10 17:00"),
        ("2026-03-04 9-2026-03-05 10", "04 09:00 05 10:00"),
    ],
)
def test_ranges(clock, text, expected):
    assert shown(parse_range(text, clock)) == expected


@pytest.mark.parametrize("text", ["10:30-9", "12:00-11:00", "9-9", "today 9-yesterday 10"])
def test_a_range_must_end_after_it_starts(clock, text):
    with pytest.raises(DaycastError, match="does not end after it starts"):
        parse_range(text, clock)


def test_ranges_just_after_midnight():
    assert shown(parse_range("00:15-01:00", berlin(2026, 3, 11, 1, 30))) == "11 00:15 11 01:00"


def test_ranges_on_a_day(clock):
    monday = date(2026, 3, 9)
    assert shown(parse_range("23-7", clock, on=monday)) == "09 23:00 10 07:00"
    assert shown(parse_range("01:00-02:00", clock, on=monday, day_start=time(4))) == "10 01:00 10 02:00"


def test_ranges_ahead(clock):
    assert shown(parse_range("15:00-15:40", clock, ahead=True)) == "11 15:00 11 15:40"
    assert shown(parse_range("30m", clock, ahead=True)) == "11 14:00 11 14:30"


@pytest.mark.parametrize(("morning", "hours"), [((2025, 10, 26, 9), 9), ((2026, 3, 29, 9), 7)])
def test_a_night_with_a_clock_change_has_its_real_length(morning, hours):
    assert parse_range("23:00-07:00", berlin(*morning)).length == timedelta(hours=hours)


def test_the_repeated_hour_is_read_as_its_latest_pass():
    second_pass = berlin(2025, 10, 26, 2, 30, fold=1)
    assert parse_moment("2:10", second_pass).isoformat() == "2025-10-26T02:10:00+01:00"
    assert parse_moment("2:50", second_pass).isoformat() == "2025-10-26T02:50:00+02:00"


@pytest.mark.parametrize(("text", "minutes"), [("30m", 30), ("1h30", 90), ("1,5 hours", 90), ("2d", 2880)])
def test_lengths(text, minutes):
    assert parse_length(text) == timedelta(minutes=minutes)


def test_days():
    today = date(2026, 3, 11)
    assert [parse_day(text, today).day for text in ("Yesterday", "wed", "thursday", "3 days ago")] == [
        10,
        11,
        5,
        8,
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("deep work 9 - 10:30", ("deep work", "9 - 10:30")),
        ("math 101 45m", ("math 101", "45m")),
        ("sleep yesterday 23-7", ("sleep", "yesterday 23-7")),
        ("tv 10:30-9", ("tv", "10:30-9")),
        ("room 12", ("room 12", "")),
    ],
)
def test_splitting_a_line(clock, line, expected):
    assert split_activity(line, clock) == expected


PIECES = st.sampled_from(
    [*"0129:-+. hmdp", "24", "99999", " ago", "now", "mon ", "2999-12-31", "T", "+23:59", "Z"]
)


@settings(max_examples=400)
@given(st.lists(PIECES, max_size=12).map("".join) | st.text(max_size=12))
def test_any_text_is_read_or_refused(text):
    clock = berlin(2025, 10, 26, 2, 30)
    with suppress(DaycastError):
        assert parse_moment(text, clock).utcoffset() is not None
    with suppress(DaycastError):
        assert parse_range(text, clock).length > timedelta()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("11-7am", "10 23:00 11 07:00"),
        ("11-1am", "10 23:00 11 01:00"),
        ("9pm-11", "10 21:00 10 23:00"),
        ("10pm-6", "10 22:00 11 06:00"),
        ("yesterday 1pm-3", "10 13:00 10 15:00"),
        ("yesterday 1-2 pm", "10 13:00 10 14:00"),
        ("monday at 9am-7", "09 09:00 09 19:00"),
        ("01:00-1pm", "11 01:00 11 13:00"),
    ],
)
def test_am_or_pm_at_one_end_settles_the_other(clock, text, expected):
    assert shown(parse_range(text, clock)) == expected


@pytest.mark.parametrize("line", ["work from 9 to 10", "work for 45m", "work on monday 9-10", "work at 9-10"])
def test_a_linking_word_is_no_part_of_the_name(clock, line):
    assert split_activity(line, clock)[0] == "work"
