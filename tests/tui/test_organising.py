"""The Goals and Activities pages."""

from assistant.clock import ONE_DAY
from assistant.journal.goals import goals
from models.kinds import Kind
from tests.tui.driving import settle, shown


def listed(journal):
    return [f"{goal.activity.name} {goal.terms}" for goal in goals(journal)]


async def test_a_goal_is_set_corrected_changed_and_removed(run, app, journal, fortnight):
    async with run("G") as pilot:
        assert "No goals yet" in shown(app)
        await settle(pilot, "a", "enter")
        assert "Name the activity" in shown(app)
        await settle(pilot, *"ex", "down", "down", *"30h", "enter")
        assert "from 1m to 24h a day" in shown(app)
        await settle(pilot, "backspace", "m", "enter")
        assert listed(journal) == ["exercise at least 30m a day"]
        assert "30m to go" in shown(app)
        assert "likely today" in shown(app)
        assert "Met in 14 of 14 finished days" in shown(app)
        await settle(pilot, "e", *"1h", "up", "right", "down", "down", "right", "right", "enter")
        assert listed(journal) == ["exercise at most 1h a week"]
        assert "✗ 40m over" in shown(app)
        await settle(pilot, "d")
        assert not goals(journal)
        await settle(pilot, "u")
        assert "✗ 40m over" in shown(app)


async def test_a_goal_for_weekdays_leaves_the_weekend_alone(run, app, daycast, clock, fortnight):
    daycast("goals set work --at-least 8h --per weekday")
    assert "already set" in daycast("goals set work --at-most 7h", fails=True)
    async with run("G") as pilot:
        assert "Met in 10 of 10 finished weekdays" in shown(app)
        clock.advance(3 * ONE_DAY)
        app.look_for_changes()
        await settle(pilot)
        assert "not today" in shown(app)
    assert "a weekday  not today" in daycast("goals")


async def test_an_activity_is_added_and_organised(run, app, journal, log):
    log("jog 9-10", "work 10-13")
    async with run("A") as pilot:
        await settle(pilot, "a", *"Work", "enter")
        assert "“work” already exists" in shown(app)
        await settle(pilot, *"out", "enter")
        await settle(pilot, "r", *"[/b]", "enter")
        await settle(pilot, "k", *"hob", "enter")
        await settle(pilot, "c", *"red", "enter")
        assert "is not a colour" in shown(app)
        await settle(pilot, "right", "right", "enter")
        await settle(pilot, "g", *"2h", "enter")
        made = journal.activity("Workout")
        assert (made.name, made.kind, made.colour) == ("[/b]", Kind.HOBBY, "#ee6a5f")
        await settle(pilot, "m", *"jo", "enter")
        assert journal.activity("[/b]").name == "jog"
        assert listed(journal) == ["jog at least 2h a day"]
        await settle(pilot, "/", *"wor", "enter")
        assert "1 activity" in shown(app)
        await settle(pilot, "x")
        assert journal.activity("work").archived
        await settle(pilot, "/", *"zz", "enter")
        await settle(pilot, "x", "r")
        assert "Nothing matches" in shown(app)


def test_goals_look(looks_right, fortnight, daycast):
    daycast("goals set work --at-least 3h")
    daycast("goals set exercise --at-most 1h --per week")
    assert looks_right("G")
