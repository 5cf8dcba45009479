from assistant.clock import HOUR, MINUTE
from assistant.journal import notices
from assistant.journal.notices import Notice, State, Topic
from tests.tui.driving import settle, shown


def fill_inbox(workspace):
    now = workspace.clock.now()
    for ago, topic, title, body, state, reason in [
        (200, Topic.COMMUTE, "Time to leave soon", "", State.DROPPED, "It was already done."),
        (20, Topic.MEAL, "A meal is coming up", "You often eat about now.", State.SENT, ""),
        (5, Topic.MESSAGE, "[/b] [URGENT] build", "All [red]312 passed", State.HELD, "You are at work."),
    ]:
        notice = Notice(topic, title, title, body, now - ago * MINUTE, now + HOUR, state=state, reason=reason)
        notices.add(workspace.journal, notice)


async def test_it_shows_what_happened_and_why_and_acts_on_what_is_open(run, workspace):
    fill_inbox(workspace)
    async with run("I") as pilot:
        for text in (
            "[/b] [URGENT] build",
            "All [red]312 passed",
            "You are at work.",
            "It was already done.",
        ):
            assert text in shown(pilot.app)
        await settle(pilot, "d", "down", "s", "down", "s")
        assert [notice.state for notice in notices.latest(workspace.journal, 3)] == [
            "dismissed",
            "snoozed",
            "dropped",
        ]
        await settle(pilot, "p")
        await settle(pilot, "enter")
        assert "Paused until 15:00" in shown(pilot.app)
        await settle(pilot, "p")
        assert "Paused until" not in shown(pilot.app)
