import json

import pytest

from assistant.journal.goals import goals
from assistant.settings.editing import save_settings


@pytest.fixture(autouse=True)
def _usual_day(workspace):
    save_settings(workspace.home.settings, {"forecast.model": "usual-day"})
    workspace.reload_settings()


def listed(journal):
    return [f"{goal.activity.name} {goal.terms}" for goal in goals(journal)]


def test_the_forecast_says_which_goals_today_will_meet(daycast, log):
    for day in ("2026-03-05", "2026-03-06", "2026-03-09", "2026-03-10"):
        log(f"work {day} 9-18", f"exercise {day} 18-19", f"tv {day} 19-23", f"sleep {day} 23-9")
    daycast("start work --at 9")
    daycast("goals set work --at-least 4h --at-most 6h")
    daycast("goals set work --at-least 24h --per week")
    daycast("goals set reading --at-least 30m")
    daycast("goals set tv --at-most 7h --per week")
    found = {
        (each["activity"], each["bound"], each["per"]): each for each in json.loads(daycast("goals --json"))
    }
    assert {
        name: (each["done_minutes"], each["met"], round(each["probability"])) for name, each in found.items()
    } == {
        ("work", "at least", "day"): (300, True, 1),
        ("work", "at most", "day"): (300, True, 0),
        ("work", "at least", "week"): (1380, False, 1),
        ("reading", "at least", "day"): (0, False, 0),
        ("tv", "at most", "week"): (480, False, 0),
    }
    assert "8h / ≤7h a week  ✗ 1h over" in daycast("goals")


def test_a_goal_follows_its_activity_through_a_rename_and_a_merge(daycast, journal):
    daycast("goals set games --at-most 1h")
    daycast("goals set games --at-most 5h --per week")
    daycast("goals set tv --at-most 2h")
    daycast("activities rename games chess")
    daycast("activities add games")
    before = listed(journal)
    assert before == ["chess at most 1h a day", "tv at most 2h a day", "chess at most 5h a week"]
    daycast("activities merge chess tv")
    assert listed(journal) == ["tv at most 2h a day", "tv at most 5h a week"]
    daycast("undo")
    assert listed(journal) == before


def test_a_merge_does_not_leave_goals_that_contradict(daycast, journal):
    daycast("goals set games --at-least 3h")
    daycast("goals set tv --at-most 2h")
    daycast("activities merge games tv")
    assert listed(journal) == ["tv at most 2h a day"]


def test_goals_are_changed_and_removed(daycast, journal):
    daycast("goals set work --at-least 1h --at-most 2h")
    daycast("goals set work --at-least 3h --at-most 4h")
    daycast("goals set work --at-most 30h --per week")
    daycast("goals remove work --per week")
    assert listed(journal) == ["work at least 3h a day", "work at most 4h a day"]
    daycast("activities archive work")
    assert daycast("goals").startswith("You have no goals")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("set work", "Say how much"),
        ("set work --at-least 25h", "from 1m to 24h a day"),
        ("set work --at-least lots", "not a length"),
        ("set work --at-least 3h --at-most 2h", "cannot be at most 2h a day"),
        ("set wrok --at-least 1h", "no activity called"),
        ("remove work", "no such goal"),
    ],
)
def test_a_bad_goal_changes_nothing(daycast, journal, line, reason):
    assert reason in daycast(f"goals {line}", fails=True)
    assert not goals(journal)
