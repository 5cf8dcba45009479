"""A made-up home, for tests of actions and tasks."""

from datetime import date, datetime, timedelta
from itertools import groupby

from assistant.clock import Span, offset_of
from assistant.journal import entries, tasks
from assistant.journal.actions import Event, add_events
from assistant.journal.change import changing
from assistant.outlook.tasks import learn_tasks
from models.actions.simulate import simulate
from models.actions.stream import Stream

MONDAY = datetime(2026, 2, 23)


def stream(*events):
    """From (minutes after a Monday's midnight, Action) pairs."""
    return Stream.of((minutes * 60, action) for minutes, action in events)


def simulated(days, **options):
    events = simulate(MONDAY.date(), days, **options)
    return stream(*(((event.time - MONDAY) / timedelta(minutes=1), event.action) for event in events))


def import_home(workspace, first=date(2026, 2, 23), days=17, seed=0):
    """Store and learn from days that by default end with today."""
    events = [
        Event(int(when.timestamp()) * 1000, offset_of(when), event.action)
        for event in simulate(first, days, seed)
        if (when := workspace.clock.local(event.time)) <= workspace.clock.now()
    ]
    with changing(workspace.journal, "Imported actions") as change:
        add_events(change, [events])
    learn_tasks(workspace.journal)


def log_routines(workspace, *activities, days=10):
    """Log these of the home's routines as they happened on its first days."""
    events = (event for event in simulate(MONDAY.date(), days) if event.label in activities)
    with changing(workspace.journal, "Logged") as change:
        for (name, _), run in groupby(events, lambda event: (event.label, event.time.date())):
            times = [workspace.clock.local(event.time) for event in run]
            entries.log(change, name, Span(times[0], times[-1]))


def find_task(journal, *words):
    return next(task for task in tasks.tasks(journal) if all(word in task.description for word in words))


def train_briefly(monkeypatch):
    from models.actions.scorer import training

    monkeypatch.setattr(training, "NETWORKS", 1)
    monkeypatch.setattr(training, "MOST_PASSES", 2)
    monkeypatch.setattr(training, "SCHEDULE", training.SCHEDULE._replace(steps=40, batch=32, rate=0.02))
