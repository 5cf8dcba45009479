from assistant.journal import tasks
from assistant.journal.activities import use_activity
from assistant.journal.change import changing
from tests.actions import find_task, import_home, log_routines
from tests.tui.driving import settle, shown


async def test_without_actions_the_page_says_how_to_get_some(app, run):
    async with run("K"):
        assert "daycast actions import FILE" in shown(app)


async def test_tasks_are_named_by_proposal_or_by_hand(app, run, workspace, journal):
    import_home(workspace)
    log_routines(workspace, "dinner")
    async with run("K", size=(120, 40)) as pilot:
        assert "? dinner" in shown(app)
        await settle(pilot, "p")
        assert find_task(journal, "evenings", "oven").activity.name == "dinner"
        await settle(pilot, "n")
        await settle(pilot, *"[/b]", "enter")
        assert "Suggests ● [/b] for gaps" in shown(app)
        await settle(pilot, "d")
        assert tasks.task(journal, 1).activity is None


async def test_a_named_task_fills_a_gap_with_one_key(app, run, workspace, journal):
    import_home(workspace)
    with changing(journal) as change:
        number = find_task(journal, "mornings", "kettle").number
        tasks.name_task(change, number, use_activity(change, "breakfast"))
    (suggestion,) = tasks.suggestions(journal, *workspace.day_span(workspace.today()))
    async with run(size=(120, 40)) as pilot:
        app.open_day(workspace.today(), suggestion.start)
        await settle(pilot)
        assert "kitchen: " in shown(app)
        await settle(pilot, "enter")
    (entry,) = journal.entries()
    assert (entry.activity, entry.start, entry.end) == suggestion[:3]
