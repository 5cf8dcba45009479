"""Small versions of tests/benchmarks/assistant_replays.py, on made-up days."""

from datetime import datetime

from assistant.clock import MINUTE, ONE_DAY
from assistant.journal.notices import Topic
from assistant.settings.editing import save_settings
from models.demo import demo_log
from tests.replaying import Answerer, Life, Timekeeper


def replay(user, workspace, first, days, **options):
    workspace.clock.instant = workspace.clock.local(first)
    save_settings(workspace.home.settings, {"forecast.model": "usual-day"})
    lived = [entry for entry in demo_log(first + (days + 1) * ONE_DAY, 12 + days) if entry.end]
    life = Life(
        workspace, [(each.start, each.end, each.name) for each in lived], {e.name: e.kind for e in lived}
    )
    replayed = user(workspace, life, step=6 * MINUTE, **options)
    replayed.live(days)
    return replayed


def test_crashes_suspends_and_a_clock_change_bring_nothing_twice_late_or_during_sleep(workspace):
    replayed = replay(Timekeeper, workspace, datetime(2026, 10, 24, 12), 2, senses_input=False)
    assert {Topic.NOW, Topic.MEAL, Topic.MESSAGE} <= set(replayed.per_day(2))
    assert replayed.faults() == []


def test_answering_prompts_alone_keeps_the_log_right_over_a_weekend(workspace):
    replayed = replay(Answerer, workspace, datetime(2026, 3, 13, 4), 4)
    (logged, right), (lunches, kept) = replayed.minutes(sleep=False), replayed.lunches()
    assert logged > 12 * 60
    assert right / logged >= 0.8
    assert kept == lunches == 2
    assert replayed.runaways() == []
