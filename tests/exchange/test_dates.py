from itertools import pairwise

import pytest

HEADER = "start,end,activity\n"


def on_days(*days):
    return HEADER + "".join(f"{day} 09:00,{day} 10:00,work\n" for day in days)


@pytest.mark.parametrize("days", [("03/04/2025", "14/04/2025"), ("04/03/2025", "04/14/2025")])
def test_one_date_settles_the_order_for_the_file(bring, logged, days):
    bring(on_days(*days))
    assert logged() == ["2025-04-03 09:00 60 work", "2025-04-14 09:00 60 work"]


@pytest.mark.parametrize(
    ("order", "day"), [("dmy", "2005-04-03"), ("mdy", "2005-03-04"), ("ymd", "2003-04-05")]
)
def test_if_both_orders_fit_the_flag_is_named(bring, logged, order, day):
    assert "--date-order" in bring(on_days("03/04/05"), fails=True)
    bring(on_days("03/04/05", "2025-03-04"), f"--date-order {order}")
    assert logged() == [f"{day} 09:00 60 work", "2025-03-04 09:00 60 work"]


def test_a_file_with_both_orders_is_refused(bring):
    assert "“14/04/2025” has the day first" in bring(on_days("14/04/2025", "04/15/2025"), fails=True)


@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
def test_a_missing_year_is_asked_for_and_carried_across_new_year(bring, logged, step):
    rows = [
        "30 Dec 09:00,30 Dec 10:00,work",
        "31 Dec 22:00,1 Jan 01:00,social",
        "2 Jan 09:00,2 Jan 10:00,work",
    ]
    content = HEADER + "\n".join(rows[::step])
    assert "--year" in bring(content, fails=True)
    bring(content, "--year 2026")
    assert logged() == ["2025-12-30 09:00 60 work", "2025-12-31 22:00 180 social", "2026-01-02 09:00 60 work"]


def test_a_true_duration_settles_the_repeated_hour(bring, logged):
    bring("start,end,duration,activity\n2025-10-26 01:00,2025-10-26 02:30,2:30,games\n")
    assert logged() == ["2025-10-26 01:00 150 games"]


def test_otherwise_the_order_of_the_rows_does(bring, journal):
    edges = [f"2025-10-26 {time}" for time in ("02:05", "02:50", "02:10", "02:40")]
    bring(HEADER + "".join(f"{start},{end},tv\n" for start, end in pairwise(edges)))
    assert [entry.end.isoformat()[11:] for entry in journal.entries()] == [
        "02:50:00+02:00",
        "02:10:00+01:00",
        "02:40:00+01:00",
    ]


def test_times_that_the_clocks_skipped_fall_at_the_jump(bring, logged):
    bring(HEADER + "2025-03-30 01:00,2025-03-30 02:30,tv\n2025-03-30 02:30,2025-03-30 03:15,games\n")
    assert logged() == ["2025-03-30 01:00 60 tv", "2025-03-30 03:00 15 games"]


def test_utc_and_zoneless_times_take_the_given_zone_and_others_keep_their_offset(bring, journal):
    rows = ["2025-06-01 08:00,09:00,a", "2025-06-02T08:00Z,2025-06-02T09:00Z,a"]
    bring(HEADER + "\n".join([*rows, "3 Jun 2025 8:00 -0330,3 Jun 2025 9:00 -0330,a"]), "--tz asia/tokyo")
    assert [entry.start.isoformat() for entry in journal.entries()] == [
        "2025-06-01T08:00:00+09:00",
        "2025-06-02T17:00:00+09:00",
        "2025-06-03T08:00:00-03:30",
    ]
    assert "not a time zone" in bring(HEADER, "--tz ../Atlantis", fails=True)


def test_short_dates_that_may_have_the_year_first_are_asked_about(bring, logged):
    content = on_days("25/10/20", "25/10/21")
    assert "could have the year first; pass --date-order ymd" in bring(content, fails=True)
    bring(content, "--date-order ymd")
    assert logged() == ["2025-10-20 09:00 60 work", "2025-10-21 09:00 60 work"]


def test_a_zone_abbreviation_is_read_unless_it_has_several_meanings(bring, journal):
    bring(
        HEADER + "2025-10-26 02:30 CET,2025-10-26 03:00 CET,a\n2 Jul 2025 9:00 AM PDT,2 Jul 2025 1 PM PDT,a"
    )
    assert [entry.start.isoformat() for entry in journal.entries()] == [
        "2025-07-02T09:00:00-07:00",
        "2025-10-26T02:30:00+01:00",
    ]
    assert "the zone IST" in bring(HEADER + "2025-10-26 09:00 IST,2025-10-26 10:00 IST,a", fails=True)
