"""Training a model on the log: in this process, or in a short-lived worker that takes PyTorch with it."""

import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path

from assistant.clock import ManualClock
from assistant.errors import DaycastError
from assistant.journal.activities import note_behaviour
from assistant.outlook.past import TRAINING_ENTRIES, Past
from assistant.outlook.saved import Saved, read_saved, saved_path, write_saved
from assistant.outlook.situation import Situation, situation_at
from assistant.settings.home import Home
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
    home, until = workspace.home, until or workspace.clock.now()
    arguments = [*home, model, until.isoformat(), *([to] if to else [])]
    # -P: a folder called `models` in the user's current directory must not be taken for ours.
    command = [sys.executable, "-P", "-m", __name__, *map(str, arguments)]
    last_words = "it was stopped"
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"OMP_NUM_THREADS": "1", "PYTHONUTF8": "1"},
    ) as worker:
        for line in worker.stdout or ():
            if line.startswith("%"):
                progress(float(line[1:]))
            else:
                last_words = line.strip().rstrip(".")
    if worker.returncode == _REFUSED:
        raise DaycastError(f"{last_words}.")
    if worker.returncode:
        raise DaycastError(f"Training {model} failed, and the saved model is unchanged: {last_words}.")


def needs_training(workspace: Workspace) -> bool:
    """Once a day if the log has changed, and at once if it has grown by much, as in an import."""
    saved = read_saved(saved_path(workspace.home, workspace.settings.forecast.model))
    if saved and saved.revision == workspace.journal.revision():
        return False
    if saved and workspace.day_of(saved.trained) != workspace.today():
        return True
    return workspace.journal.count() >= 1.5 * (saved.entries if saved else 0) + 10


_REFUSED = 3


def _work(data: str, config: str, model: str, until: str, to: str = "") -> None:
    now = datetime.fromisoformat(until)
    try:
        workspace = Workspace(Home(Path(data), Path(config)), ManualClock(now, now.tzinfo))
        train(workspace, model, lambda share: print(f"%{share}", flush=True), Path(to) if to else None)
    except DaycastError as error:
        print(error)
        sys.exit(_REFUSED)


if __name__ == "__main__":
    _work(*sys.argv[1:])
