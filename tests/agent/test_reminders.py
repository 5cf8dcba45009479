from zoneinfo import ZoneInfo

import pytest

from assistant.agent import replies
from assistant.clock import HOUR
from assistant.errors import DaycastError
from assistant.outlook.forecast import Forecast

MEAL, LATE, SKIPPED = "A meal is coming up", "Your meal is running late", "Did you skip a meal?"
SNACK, BREAK = "Eat something before you exercise", "Take a break"


def test_a_meal_reminder_comes_once_before_lunch_even_at_work(routine):
    routine.open_at("08:45", "work")
    routine.until("12:00")
    routine.restart()
    routine.until("12:30")
    (at,) = routine.times_of(MEAL)
    assert "11:30" <= at < "12:30"


def test_a_reminder_waits_out_a_meeting_and_is_dropped_if_it_has_been_done(routine):
    routine.settle(reminders__own=["when meeting starts: take notes"])
    assert routine.open_at("08:45", "meeting") == []
    assert routine.until("09:05") == []
    assert (routine.newest().state, routine.newest().reason) == ("dropped", "Its time had passed.")


def test_a_snoozed_reminder_does_not_come_back_once_it_is_done(routine):
    routine.open_at("08:45", "work")
    while MEAL not in routine.desktop.titles[-1:]:
        routine.until(f"{routine.clock.now() + routine.step:%H:%M}")
    routine.press("Snooze")
    routine.start("meal")
    routine.until("13:00")
    assert len(routine.times_of(MEAL)) == 1
    assert "It was already done." in [notice.reason for notice in routine.said().values()]


def test_a_skipped_meal_is_mentioned_only_if_its_whole_window_was_observed(routine):
    routine.open_at("08:45", "work")
    routine.until("13:30")
    assert routine.times_of(SKIPPED) == ["13:00"]
    routine.open_at("18:00", "cooking")
    routine.until("19:00")
    routine.until("19:15", away=True)
    assert SKIPPED not in routine.until("20:00")


def test_a_snack_before_exercise_unless_the_day_has_changed(routine):
    routine.open_at("13:15", "work")
    routine.until("16:55")
    (at,) = routine.times_of(SNACK)
    assert "15:15" <= at <= "16:30"
    routine.open_at("13:15", "exercise")
    routine.until("13:45")
    routine.start("work")
    assert SNACK not in routine.until("16:55")


def test_leaving_and_winding_down_come_shortly_before_and_say_why(routine):
    routine.open_at("07:30", "meal")
    routine.until("08:00")
    assert len(routine.times_of("Time to leave soon")) == 1
    assert routine.desktop.shown[-1].popup.body.startswith("Your commute is expected about 08:")
    routine.open_at("19:45", "tv")
    routine.until("23:30")
    (at,) = routine.times_of("Time to wind down")
    assert "22:00" <= at < "23:00"


def test_long_work_counts_from_the_last_break(newcomer):
    newcomer.settle(prompts__mode="off", prompts__forgotten_timers=False, reminders__long_work=True)
    newcomer.open_at("08:00", "work")
    newcomer.until("09:00")
    newcomer.until("09:10", away=True)
    newcomer.until("14:00")
    assert newcomer.times_of(BREAK) == ["12:15"]


def test_own_reminders_follow_the_forecast_and_the_log(routine):
    own = [
        "20 minutes before exercise: pack shoes",
        "when exercise starts: podcast",
        "when Work ends: stretch",
    ]
    routine.settle(reminders__own=own)
    routine.open_at("13:15", "work")
    routine.until("17:00")
    routine.start("exercise")
    routine.until("17:50")
    (at,) = routine.times_of("pack shoes")
    assert "16:15" <= at < "17:00"
    assert routine.times_of("podcast") == routine.times_of("stretch") == ["17:05"]


def test_not_today_survives_a_restart_and_ends_with_the_day(newcomer):
    own = ["when commute starts: podcast"]
    newcomer.settle(prompts__mode="off", prompts__forgotten_timers=False, reminders__own=own)
    assert newcomer.open_at("08:00", "commute") == ["podcast"]
    newcomer.press("Not today")
    newcomer.restart()
    newcomer.open_at("09:00", "work")
    assert newcomer.open_at("17:00", "commute") == []
    newcomer.start("tv")
    assert newcomer.open_at("08:00", "commute") == ["podcast"]


def test_the_daily_cap(newcomer):
    newcomer.settle(reminders__daily_cap=2, reminders__own=[f"when tv starts: {n}" for n in "abc"])
    assert newcomer.open_at("20:00", "tv") == ["a", "b"]
    assert newcomer.newest().reason == "The day's cap on reminders was reached."


def test_reminders_follow_a_new_time_zone_without_a_restart(routine):
    routine.open_at("07:00", "sleep")
    routine.clock.zone = ZoneInfo("Asia/Tokyo")
    routine.skip_to("19:45")
    routine.start("tv")
    routine.until("23:30")
    (at,) = routine.times_of("Time to wind down")
    assert "22:00" <= at < "23:00"


@pytest.mark.parametrize("text", ["pack shoes", "soon before exercise: shoes", "when work stops: stretch"])
def test_a_reminder_that_cannot_be_read_is_refused(newcomer, text):
    with pytest.raises(DaycastError, match="write it like"):
        newcomer.settle(reminders__own=[text])


@pytest.fixture
def hungry(newcomer, monkeypatch):
    """A meal seems near an hour after each reminder."""
    monkeypatch.setattr(
        Forecast, "meal_reminder", lambda forecast, fired: fired[-1] + HOUR if fired else forecast.at
    )
    newcomer.settle(prompts__mode="off", prompts__forgotten_timers=False, reminders__meal=True)
    assert newcomer.open_at("12:00", "tv") == [MEAL]
    return newcomer


def test_a_meal_reminder_has_one_follow_up_and_no_two_read_alike(hungry):
    assert hungry.until("15:00") == [LATE, MEAL, LATE]
    assert len({(popup.title, popup.body) for _, popup in hungry.desktop.shown}) == 4


def test_the_follow_up_neither_breaks_a_snooze_nor_comes_on_its_heels(hungry):
    replies.snooze(hungry.workspace, 1.5 * HOUR)
    hungry.until("14:30")
    assert (hungry.times_of(MEAL), hungry.times_of(LATE)) == (["12:00", "13:30"], ["14:30"])


def test_other_reminders_cannot_crowd_out_those_of_a_meal(hungry):
    hungry.settle(reminders__daily_cap=2, reminders__own=[f"when tv starts: {n}" for n in "abc"])
    assert hungry.until("14:00") == ["a", "b", LATE]
