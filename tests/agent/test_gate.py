import pytest

from assistant.agent import messages, replies
from assistant.agent.chores import Chores
from assistant.agent.locks import Role
from assistant.agent.scheduler import Scheduler
from assistant.clock import HOUR, MINUTE
from tests.rig import eventually


@pytest.fixture
def day(routine):
    """With a scheduler that says nothing of its own."""
    routine.settle(reminders__daily_cap=0, prompts__forgotten_timers=False)
    routine.notify = lambda *text, **how: messages.notify(routine.workspace, routine.desktop, *text, **how)
    with Role.SCHEDULER.lock(routine.workspace.home):
        yield routine


def test_messages_wait_at_work_and_arrive_as_one_digest_at_the_break(day):
    day.open_at("08:45", "work")
    assert day.notify("Build", "passed").reason == "You are at work."
    day.notify("Stale soon", lasts=10 * MINUTE)
    day.notify("Mail")
    assert day.notify("Fire", urgent=True).state == "sent"
    assert day.until("09:30") == []
    day.start("break")
    assert day.until("09:45") == ["2 notifications waited for you"]
    assert day.desktop.shown[-1].popup.body == "08:45  Build: passed\n08:45  Mail"


def test_they_arrive_after_two_hours(day):
    day.open_at("08:45", "meeting")
    day.notify("Mail")
    day.until("11:00")
    assert day.times_of("Mail") == ["10:45"]


def test_they_arrive_on_return_from_idle(day):
    day.open_at("08:45", "work")
    day.notify("Mail")
    assert day.until("09:00", away=True) == []
    assert day.until("09:05") == ["Mail"]
    assert day.notify("More").state == "held"


def test_they_arrive_shortly_before_work_should_end(day):
    day.open_at("13:15", "work")
    day.until("15:45")
    day.notify("Mail")
    day.until("17:30")
    assert "16:30" <= day.times_of("Mail")[0] <= "17:05"


def test_work_that_is_only_likely_holds_them_but_a_stopped_timer_is_a_break(day, daycast):
    day.open_at("09:30")
    assert day.notify("Mail").reason == "You are at work."
    day.start("work")
    day.until("09:40")
    daycast("stop")
    assert day.until("09:45") == ["Mail"]


def test_nothing_comes_during_sleep_whether_or_not_it_is_logged(day):
    day.senses_input = False
    day.open_at("23:00")
    day.until("00:30")
    assert day.notify("Backup done").reason == "You are asleep."
    day.start("sleep")
    assert day.until("13:30") == []
    day.start("meal")
    assert day.until("13:35") == ["Backup done"]


def test_a_pause_silences_everything_and_survives_a_restart(day):
    day.settle(prompts__mode="regular")
    day.open_at("19:45", "tv")
    replies.pause(day.workspace, 2 * HOUR)
    day.notify("Fire", urgent=True)
    day.restart()
    assert day.until("21:40") == []
    assert day.until("21:45") == ["Fire", "What are you doing now?"]


def test_holding_can_be_turned_off(day):
    day.settle(quiet__at_work=False)
    day.open_at("08:45", "meeting")
    assert day.notify("Mail").state == "sent"


def test_a_missing_server_is_recorded_and_the_message_comes_once_there_is_one(day):
    day.open_at("19:45", "tv")
    day.desktop.has_server = False
    assert day.notify("Mail").state == "failed"
    day.until("20:00")
    day.desktop.has_server = True
    assert day.until("20:30") == ["Mail"]


def test_with_no_scheduler_a_courier_stays_until_the_break(routine, monkeypatch):
    started = []
    monkeypatch.setattr(messages, "detach", started.append)
    routine.skip_to("08:45")
    routine.start("work")
    messages.notify(routine.workspace, routine.desktop, "Mail")
    assert started[0][3] == "assistant.agent.messages"
    monkeypatch.setattr(messages.time, "sleep", lambda seconds: routine.start("break"))
    messages.carry(routine.workspace, routine.desktop)
    assert routine.desktop.titles == ["Mail"]


def test_a_held_message_is_not_released_to_an_empty_room(day):
    day.open_at("12:00", "work")
    day.notify("Mail")
    day.until("12:10", away=True)
    day.start("meal")
    assert day.until("13:00", away=True) == []
    assert day.until("13:05") == ["Mail"]


def test_closing_the_app_hands_held_messages_to_a_courier(routine, monkeypatch):
    started = []
    monkeypatch.setattr(messages, "detach", started.append)
    monkeypatch.setattr(Chores, "start_if_due", lambda chores: None)
    routine.open_at("08:45", "work")
    (app := Scheduler(routine.workspace, routine.desktop)).start()
    eventually(lambda: Role.SCHEDULER.is_taken(routine.workspace.home))
    messages.notify(routine.workspace, routine.desktop, "Mail")
    assert started == []
    app.stop()
    assert len(started) == 1
