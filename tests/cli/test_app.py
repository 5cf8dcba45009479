from datetime import datetime

from assistant.journal.goals import goals
from assistant.tui.demo import fill_demo


def test_the_app_says_that_it_needs_a_terminal(daycast):
    assert "needs a terminal" in daycast("", fails=True)


def test_the_demo_is_labelled_and_leaves_nothing_behind(daycast, journal, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "assistant.cli.app._run", lambda app: seen.append((app, app.workspace.journal.count()))
    )
    daycast("demo")
    [(app, entries)] = seen
    assert app.demo
    assert entries > 400
    assert not app.workspace.home.data.exists()
    assert journal.count() == 0


def test_the_demo_reaches_the_present_across_a_clock_change(workspace, clock, journal):
    clock.instant = clock.local(datetime(2026, 3, 29, 3, 30))
    fill_demo(workspace)
    assert journal.running().activity.name == "Sleep"
    assert len(goals(journal)) == 3
