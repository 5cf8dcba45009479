"""Stored actions -> models -> tasks and next actions."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from assistant.errors import DaycastError
from assistant.journal import tasks
from assistant.journal.actions import Event, delete_actions, edition, event_count, stored_events
from assistant.journal.store import Journal
from assistant.outlook.saved import Saved, read_saved, saved_path, write_saved
from assistant.workspace import Workspace
from models.actions.action import Action
from models.actions.predictor import NONE, Predictor
from models.actions.registry import DEFAULT_MODEL, DEFAULTS, FEWEST_EVENTS, MEMORY, fit
from models.actions.scorer.model import Scorer
from models.actions.stream import UNIX_EPOCH, Stream
from models.actions.tasks.words import in_words
from models.progress import Progress, silent

RETRAIN_AFTER = 0.25
"""The scorer's counts are always current. Its networks are trained again once this share of events is new."""


class Upcoming(NamedTuple):
    last: Action
    at: datetime
    task: tasks.Task | None
    likeliest: list[tuple[Action, float]]


def stream_of(events: Sequence[Event]) -> Stream:
    return Stream.of((UNIX_EPOCH + event.millis / 1000 + event.offset, event.action) for event in events)


def learn_tasks(journal: Journal) -> None:
    """Find the tasks again, if the actions have changed."""
    if tasks.is_current(journal):
        return
    from models.actions.tasks.discovery import discover

    with journal.transaction():
        of_edition, events = edition(journal), stored_events(journal)
        known = tasks.centres(journal, named=True), tasks.centres(journal, named=False)
    stream, learnt = stream_of(events), {}
    for number, (centre, groups) in discover(stream, *known, tasks.next_number(journal)).items():
        words, seen = in_words(stream, groups), [(events[g.first], events[g.last]) for g in groups]
        learnt[number] = tasks.Learnt(centre, words.full, words.brief, seen)
    tasks.store_tasks(journal, learnt, of_edition)


def upcoming(workspace: Workspace, model: str = DEFAULT_MODEL, progress: Progress = silent) -> Upcoming:
    """What is likely to follow the last stored action."""
    journal = workspace.journal
    learn_tasks(journal)
    if len(events := stored_events(journal, MEMORY)) < FEWEST_EVENTS:
        raise DaycastError(
            f"Predicting needs {FEWEST_EVENTS} actions; add some with `daycast actions import`."
        )
    stream = stream_of(events)
    predictor = _scorer(workspace, stream, progress) if model == DEFAULT_MODEL else fit(model, stream)
    actions, odds = (column[0].tolist() for column in predictor.rank(stream, len(stream) - 1))
    likeliest = [(stream.actions[a], chance) for a, chance in zip(actions, odds, strict=True) if a != NONE]
    return Upcoming(events[-1].action, events[-1].time, tasks.task_at(journal, events[-1].time), likeliest)


def _scorer(workspace: Workspace, stream: Stream, progress: Progress) -> Predictor:
    """The saved one, unless it is missing or outgrown."""
    count, saved = event_count(workspace.journal), read_saved(scorer_path(workspace))
    if saved and abs(count - saved.entries) <= RETRAIN_AFTER * min(saved.entries, MEMORY):
        return Scorer.from_weights(saved.weights)
    from models.actions.scorer import training

    scorer = training.fit(stream, DEFAULTS, progress=progress)
    saved = Saved(scorer.to_weights(), workspace.clock.now(), count, edition(workspace.journal))
    write_saved(scorer_path(workspace), saved)
    return scorer


def scorer_path(workspace: Workspace) -> Path:
    return saved_path(workspace.home, "next-action")


def delete_everything(workspace: Workspace) -> None:
    delete_actions(workspace.journal)
    scorer_path(workspace).unlink(missing_ok=True)
