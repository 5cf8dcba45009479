"""Every model of Krishna et al. on the same splits of some days, as in their Figures 6 and 8."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from models import metrics
from models.baselines.alignment import Alignment
from models.baselines.hhmm import Hhmm
from models.baselines.mhmm import Mhmm
from models.baselines.psm import Psm
from models.baselines.time_of_day import CLASSIFIERS, TimeOfDay, with_classifier
from models.lstm.cascaded import CascadedLstm
from models.lstm.hybrid import HybridLstm
from models.paper.dataset import Dataset
from models.paper.predictor import Predictions, Predictor
from models.progress import Progress, part_of
from models.studies import plots
from models.studies.report import Plot, Table

PREDICTORS: dict[str, type[Predictor]] = {
    "mhmm": Mhmm,
    "hhmm": Hhmm,
    "time-of-day": TimeOfDay,
    "psm": Psm,
    "alignment": Alignment,
    "hybrid-lstm": HybridLstm,
    "cascaded-lstm": CascadedLstm,
}
FIGURES = {
    "next-activity": {
        "top1": "Top-1 accuracy (%)",
        "top2": "Top-2 accuracy (%)",
        "top3": "Top-3 accuracy (%)",
        "log_loss": "Cross-entropy (nats)",
    },
    "durations": {"mse": "MSE (square minutes)", "mae": "MAE (minutes)", "mape": "MAPE (%)"},
}

Scores = dict[str, dict[str, float]]
"""Model -> metric -> value."""


class Comparison(NamedTuple):
    models: Scores
    classifiers: Scores
    """Each of the four that the time-of-day model chooses among."""
    predictions: dict[str, list[Predictions]]
    """By model, for the test days of each split."""


def compare(splits: Sequence[tuple[Dataset, Dataset]], progress: Progress) -> Comparison:
    """Train on the first days of each split and test on the second. Scores are means over the splits."""
    predictions: dict[str, list[Predictions]] = {name: [] for name in PREDICTORS}
    models, classifiers = [], []
    for index, (training, test) in enumerate(splits):
        for step, (name, kind) in enumerate(PREDICTORS.items(), start=index * len(PREDICTORS)):
            trained = kind.trained(training, part_of(progress, step, len(splits) * len(PREDICTORS)))
            predictions[name].append(trained.predict(test))
        models.append({name: score(found[-1], test) for name, found in predictions.items()})
        classifiers.append(
            {
                name: score(TimeOfDay(with_classifier(training, name)).predict(test), test)
                for name in CLASSIFIERS
            }
        )
    return Comparison(mean_of(models), mean_of(classifiers), predictions)


def score(predictions: Predictions, days: Dataset) -> dict[str, float]:
    each = {f"top{k}": 100 * metrics.top_k(predictions.odds, days.activity, k) for k in (1, 2, 3)} | {
        "log_loss": metrics.log_loss(predictions.odds, days.activity),
        "mae": metrics.absolute_error(predictions.minutes, days.minutes),
        "mse": metrics.squared_error(predictions.minutes, days.minutes),
        "mape": 100 * metrics.relative_error(predictions.minutes, days.minutes),
    }
    return {metric: float(values.mean()) for metric, values in each.items()}


def mean_of(runs: Sequence[Scores]) -> Scores:
    return {
        model: {metric: float(np.mean([run[model][metric] for run in runs])) for metric in scores}
        for model, scores in runs[0].items()
    }


def classifier_table(classifiers: Scores) -> Table:
    rows = {name: {m: found[m] for m in FIGURES["next-activity"]} for name, found in classifiers.items()}
    return Table("The time-of-day classifiers, each on its own", rows)


def figures(datasets: Mapping[str, Scores]) -> dict[str, Plot]:
    def panel(metric: str, title: str) -> Table:
        rows = {name: {model: s[metric] for model, s in found.items()} for name, found in datasets.items()}
        return Table(title, rows)

    return {name: plots.bars(*(panel(*item) for item in titles.items())) for name, titles in FIGURES.items()}
