from datetime import UTC, datetime
from threading import Event

import pytest

from assistant.agent import reminders
from assistant.agent.chores import Chores
from assistant.agent.locks import Role
from assistant.agent.presence import Presence, observe
from assistant.agent.scheduler import Scheduler, Ticker
from assistant.clock import HOUR, MINUTE, ONE_DAY
from assistant.errors import DaycastError
from assistant.journal import backups, notices
from assistant.journal.notices import Notice, Topic
from assistant.outlook import training
from assistant.outlook.outlook import Outlook
from tests.replaying import FakeDesktop
from tests.rig import eventually

NOW = "What are you doing now?"


def fail(*arguments, **options):
    raise RuntimeError("broken")


def test_a_failing_rule_is_logged_once_and_stops_no_other(newcomer, monkeypatch, caplog):
    monkeypatch.setattr(reminders, "own", fail)
    newcomer.settle(reminders__own=["when tv starts: tea"])
    assert newcomer.open_at("09:00") + newcomer.until("10:00") == [NOW, NOW]
    assert caplog.text.count("Own reminder 1 failed") == 1


def test_messages_get_through_when_no_model_works(newcomer, monkeypatch, caplog):
    monkeypatch.setattr(Outlook, "forecast", fail)
    newcomer.skip_to("09:00")
    now = newcomer.clock.now()
    notices.add(newcomer.journal, Notice(Topic.MESSAGE, "key", "Mail", "", now, now + HOUR))
    assert newcomer.until("09:30") == ["Mail"]
    assert caplog.text.count("Forecasting with usual-day failed") == 1


def test_a_tick_does_not_wait_for_a_model_to_be_trained(newcomer):
    newcomer.settle(forecast__model="hybrid-lstm")
    assert newcomer.open_at("09:00") == [NOW]


def test_broken_settings_are_reported_once_and_the_old_ones_stay(newcomer, caplog):
    newcomer.open_at("09:00", "tv")
    newcomer.workspace.home.settings.write_text("[prompts]\nevery_minutes = 0\n")
    assert newcomer.until("10:00") == ["Daycast is keeping its old settings", NOW]
    assert "every_minutes" in caplog.text
    newcomer.start("sleep")
    newcomer.skip_to("04:30")
    assert newcomer.until("04:35", away=True) == []


def test_no_forecast_is_made_while_the_user_is_away_or_asleep(routine, monkeypatch):
    routine.open_at("19:45", "tv")
    monkeypatch.setattr(Outlook, "forecast", fail)
    routine.until("23:00", away=True)
    routine.senses_input, routine.desktop.last_input = False, None
    routine.start("sleep")
    assert routine.until("06:00") == []


def test_a_clock_that_is_set_back_leaves_no_absence_in_the_future(clock):
    now = clock.now()
    before = observe(Presence(now - HOUR, now - HOUR), now, None)
    assert before.absences == ((now - HOUR, now),)
    assert observe(before, now - ONE_DAY, None) == Presence(now - ONE_DAY, now - ONE_DAY)


@pytest.fixture
def do_chores(routine):
    chores = Chores(routine.workspace)

    def do(after):
        routine.clock.advance(after)
        chores.start_if_due()
        chores.thread.join()

    return do


def test_training_and_the_backup_catch_up_after_a_night_off(routine, do_chores, monkeypatch):
    trained = []
    monkeypatch.setattr(training, "train_in_worker", lambda *task: trained.append(training.train(*task)))
    do_chores(5 * HOUR)
    routine.start("work")
    do_chores(HOUR)
    assert len(trained) == len(backups.listed(routine.journal.path)) == 1
    do_chores(ONE_DAY)
    assert len(trained) == len(backups.listed(routine.journal.path)) == 2


def test_failed_training_backs_off(routine, do_chores, monkeypatch, caplog):
    tried = []

    def refuse(*task):
        tried.append(f"{routine.clock.now():%H:%M}")
        raise DaycastError("Out of memory.")

    monkeypatch.setattr(training, "train_in_worker", refuse)
    for _ in range(24):
        do_chores(30 * MINUTE)
    assert tried == ["04:30", "05:30", "09:30"]
    assert "Out of memory" in caplog.text


def test_the_app_ticks_through_training_hands_over_to_a_daemon_and_takes_back(routine, monkeypatch):
    workspace, finish = routine.workspace, Event()
    monkeypatch.setattr(training, "train_in_worker", lambda *task: finish.wait())
    desktops = FakeDesktop(workspace.clock), FakeDesktop(workspace.clock)
    app, daemon = (
        Scheduler(workspace, desktop, is_daemon=desktop is desktops[1], every=MINUTE / 1000)
        for desktop in desktops
    )

    def shown_by(desktop, title):
        now = workspace.clock.now()
        notices.add(workspace.journal, Notice(Topic.MESSAGE, title, title, "", now, now + HOUR, urgent=True))
        return eventually(lambda: title in desktop.titles)

    app.start()
    try:
        assert shown_by(desktops[0], "first")
        with Role.DAEMON.lock(workspace.home):
            eventually(lambda: not Role.SCHEDULER.is_taken(workspace.home))
            daemon.start()
            assert shown_by(desktops[1], "second")
            daemon.stop()
        assert shown_by(desktops[0], "third")
    finally:
        finish.set()
        app.stop()
    assert [desktop.titles for desktop in desktops] == [["first", "third"], ["second"]]
    assert "Started in the daemon" in (workspace.home.data / "daemon.log").read_text()


def test_ticks_go_on_after_the_system_clock_is_set_back():
    ticked, ticker = Event(), Ticker(timezone=UTC)
    ticker.add_job(ticked.set, "interval", seconds=30, next_run_time=datetime.now(UTC) + HOUR)
    ticker.start()
    assert ticked.wait(20)
    ticker.shutdown()
