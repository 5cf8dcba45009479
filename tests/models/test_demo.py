from datetime import datetime, timedelta
from itertools import pairwise

import pytest

from models.demo import ACTIVITIES, demo_log

NOW = datetime(2026, 3, 11, 14)


@pytest.mark.parametrize("seed", range(3))
def test_a_year_of_entries_is_in_order_with_a_few_gaps_and_notes(seed):
    log = demo_log(NOW, days=365, seed=seed)
    assert all(a.start < a.end <= b.start for a, b in pairwise(log))
    assert 0.005 < sum(a.end < b.start for a, b in pairwise(log)) / len(log) < 0.05
    assert 0.02 < sum(bool(entry.note) for entry in log) / len(log) < 0.15
    assert {entry.name for entry in log} == set(ACTIVITIES)


def test_work_keeps_to_weekdays_and_every_night_has_its_sleep():
    log = demo_log(NOW)
    assert {entry.start.weekday() for entry in log if entry.kind == "work"} == set(range(5))
    nights = [entry.end - entry.start for entry in log if entry.name == "Sleep"]
    assert len(nights) == 30
    assert timedelta(hours=6) < min(nights) < max(nights) < timedelta(hours=11)


def test_a_later_moment_continues_the_same_log():
    *finished, running = demo_log(NOW)
    later = demo_log(NOW + timedelta(days=1), days=31)
    assert running.start <= NOW
    assert running.end is None
    assert later[: len(finished)] == finished
    assert later[len(finished)].end > NOW
    assert demo_log(NOW, seed=1)[:20] != finished[:20]
