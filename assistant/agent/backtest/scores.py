"""How well a replay's predictions matched the log."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

import numpy as np

from assistant.agent.backtest.replay import SLOT, DayPrediction, NextPrediction, Prediction, Trial
from assistant.clock import MINUTE
from assistant.journal.records import Entry
from models import metrics
from models.kinds import Kind
from models.meals import LEAD
from models.progress import Progress, part_of, silent

BASELINE = "usual-day"


class Scores(NamedTuple):
    """Shares run from 0 to 1. A score is None when the log had nothing to test it on."""

    top1: float | None = None
    top3: float | None = None
    """How often the next activity was the likeliest, or among the three likeliest."""
    log_loss: float | None = None
    mae: float | None = None
    """Minutes by which a duration's median missed."""
    cover80: float | None = None
    """How often a duration lay between its 10th and 90th percentile."""
    day_accuracy: float | None = None
    """How often the likeliest activity was right for the rest of the day's logged quarter hours."""
    meal_f1: float | None = None


def compare(trial: Trial, models: Collection[str], progress: Progress = silent) -> dict[str, Scores]:
    """Each model's scores, and then those of the person's usual day."""
    entries = trial.workspace.journal.entries(*trial.workspace.day_span(trial.first, trial.last))
    meal_ids = {activity.id for activity in trial.past.activities if activity.kind is Kind.MEAL}
    names = [*(name for name in models if name != BASELINE), BASELINE]
    return {
        name: score(trial.replay(name, part_of(progress, index, len(names))), entries, meal_ids)
        for index, name in enumerate(names)
    }


def score(predictions: Iterable[Prediction], entries: list[Entry], meal_ids: set[int]) -> Scores:
    values: dict[str, list[float]] = defaultdict(list)
    starts, reminders, meals = [entry.start for entry in entries], [], []
    for prediction in predictions:
        if isinstance(prediction, NextPrediction):
            entry = entries[bisect_right(starts, prediction.at) - 1]
            meals += [entry.start] * (entry.activity.id in meal_ids)
            for metric, value in _score_next(prediction, entry).items():
                values[metric].append(value)
        elif isinstance(prediction, DayPrediction):
            for index, odds in enumerate(prediction.slots, 1):
                at = prediction.at + index * SLOT
                begun = bisect_right(starts, at)
                if begun and (entry := entries[begun - 1]).end and at < entry.end:
                    values["day_accuracy"].append(metrics.top_k(*_as_arrays(odds, entry), 1)[0])
        else:
            reminders.append(prediction.at)
    if meals:
        values["meal_f1"] = [2 * _well_timed(reminders, meals) / (len(reminders) + len(meals))]
    return Scores(**{metric: fmean(found) for metric, found in values.items()})


def _score_next(prediction: NextPrediction, entry: Entry) -> dict[str, float]:
    odds, truth = _as_arrays(prediction.activities, entry)
    found = {f"top{k}": metrics.top_k(odds, truth, k)[0] for k in (1, 3)}
    if entry.end and (band := prediction.minutes.get(entry.activity.name)):
        minutes = (entry.end - entry.start) / MINUTE
        found["log_loss"] = metrics.log_loss(odds, truth)[0]
        found["mae"], found["cover80"] = abs(band[1] - minutes), band[0] <= minutes <= band[2]
    return found


def _as_arrays(odds: dict[str, float], entry: Entry) -> tuple[np.ndarray, np.ndarray]:
    names, row = list(odds), np.array([[*odds.values(), 1e-12]])
    return row / row.sum(), np.array(
        [names.index(entry.activity.name) if entry.activity.name in odds else -1]
    )


def _well_timed(reminders: list[datetime], meals: list[datetime]) -> int:
    """A meal can make only one reminder right."""
    waiting = list(meals)
    for reminder in reminders:
        if soon := [meal for meal in waiting if reminder < meal <= reminder + LEAD * MINUTE]:
            waiting.remove(soon[0])
    return len(meals) - len(waiting)
