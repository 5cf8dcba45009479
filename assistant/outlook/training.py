"""Training a model on the log: in this process, or in a short-lived worker that takes PyTorch with it."""

from datetime import datetime
from functools import partial
from pathlib import Path

from assistant.errors import DaycastError
from assistant.journal.activities import note_behaviour
from assistant.outlook.past import TRAINING_ENTRIES, Past
from assistant.outlook.saved import Saved, read_saved, saved_path, write_saved
from assistant.outlook.situation import Situation, situation_at
from assistant.workspace import Workspace
from models.progress import Progress, silent
from models.registry import MODELS


def present_situation(workspace: Workspace) -> Situation:
    now = workspace.clock.now()
    return situation_at(
        Past.read(workspace.journal, now, TRAINING_ENTRIES).as_of(now),
        now,
        workspace.settings,
        recent=TRAINING_ENTRIES,
    )


def learn_kinds(workspace: Workspace) -> None:
    """Store the kinds that unrecognised names behave like, for the rules and the lists to see."""
    activities = present_situation(workspace).activities
    note_behaviour(workspace.journal, {activity.id: activity.kind for activity in activities if activity})


def train(workspace: Workspace, model: str, progress: Progress = silent, to: Path | None = None) -> Saved:
    """Learn from the log up to now. The saved model is replaced only once the new one is whole."""
    if not to:
        learn_kinds(workspace)
    now, revision = workspace.clock.now(), workspace.journal.revision()
    history = present_situation(workspace).history
    if not history.has_entries:
        raise DaycastError(f"There is no finished entry to train {model} on; log or import some first.")
    saved = Saved(MODELS[model].model().fit(history, progress), now, workspace.journal.count(), revision)
    write_saved(to or saved_path(workspace.home, model), saved)
    return saved


def train_in_worker(
    workspace: Workspace,
    model: str,
    progress: Progress = silent,
    *,
    until: datetime | None = None,
    to: Path | None = None,
) -> None:
    """Wait for `train` in another process, so that this one stays small and responsive."""
    import asyncio

    from assistant.worker import WorkerFailed, in_worker

    then = Workspace(workspace.home, workspace.clock.frozen(until or workspace.clock.now()))
    try:
        asyncio.run(in_worker(partial(_job, model, to), then, progress))
    except WorkerFailed as error:
        raise DaycastError(f"Training {model} failed, and the saved model is unchanged: {error}.") from error


def needs_training(workspace: Workspace) -> bool:
    """Once a day if the log has changed, and at once if it has grown by much, as in an import."""
    saved = read_saved(saved_path(workspace.home, workspace.settings.forecast.model))
    if saved and saved.revision == workspace.journal.revision():
        return False
    if saved and workspace.day_of(saved.trained) != workspace.today():
        return True
    return workspace.journal.count() >= 1.5 * (saved.entries if saved else 0) + 10


def _job(model: str, to: Path | None, workspace: Workspace, progress: Progress) -> None:
    train(workspace, model, progress, to)
