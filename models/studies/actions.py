"""The experiments of Rao and Cook (2003), and two of our own."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from functools import partial
from typing import NamedTuple

import numpy as np

from models.actions.backtest import Scores, predict, score, training_size
from models.actions.paper.task_markov import TaskMarkov
from models.actions.predictor import Predictor
from models.actions.registry import MEMORY, MODELS, Setup, fit
from models.actions.simulate import simulate
from models.actions.stream import UNIX_EPOCH, Stream
from models.progress import Progress
from models.studies.action_suggestions import suggestion_scores
from models.studies.plots import lines
from models.studies.report import Report, StudyError, Table

RUNS = 3
REAL_SIZE = 700
"""The length of the paper's real log, to which ours are cut for its experiments."""
CLUSTERS = (2, 5, 10, 20, 30, 47, 70)
PAPER_TABLE_1 = {
    100: (52.0, 2.0),
    300: (84.0, 4.6),
    600: (92.0, 13.7),
    1200: (93.0, 15.2),
    3600: (87.2, 27.3),
    10800: (90.0, 33.0),
    28800: (88.0, 32.0),
    57600: (72.0, 39.0),
}
"""Top 5 by time difference, on simulated and on real data."""
_COLUMNS = ("top 1", "top 5", "top 1, device changes", "top 5, device changes")


class Log(NamedTuple):
    stream: Stream
    labels: Sequence[str] = ()


Runs = list[tuple[Stream, int]]
"""Streams, each with a seed."""


def study_actions(logs: Mapping[str, Log], parts: Sequence[str], seed: int, progress: Progress) -> Report:
    for name, log in logs.items():
        if len(log.stream) < REAL_SIZE:
            raise StudyError(f"{name} has fewer than {REAL_SIZE} actions; give a longer file.")
    simulated = [(_simulated(seed + run).stream, seed + run) for run in range(RUNS)]
    real = [(log.stream[:REAL_SIZE], seed + run) for log in logs.values() for run in range(RUNS)]
    logs = logs or {"simulated": _simulated(seed)}
    jobs: dict[str, Callable[[], Table]] = {}
    if "paper" in parts:
        jobs["figure-1"] = lambda: _by_size("Figure 1: simulated data", simulated, 900)
        if real:
            jobs["figure-2"] = lambda: _by_size("Figure 2: real data", real, 500)
        jobs["table-1"] = lambda: _by_time_difference(simulated, real)
        jobs["clusters"] = lambda: _by_clusters(simulated, real)
    curves = list(jobs)
    if "models" in parts:
        jobs["models"] = lambda: _models([log.stream for log in logs.values()], seed)
    if "suggestions" in parts:
        jobs["suggestions"] = lambda: _suggestions(logs)
    tables = {}
    for done, (name, job) in enumerate(jobs.items(), start=1):
        tables[name] = job()
        progress(done / len(jobs))
    data = {name: table.rows for name, table in tables.items()}
    return Report(data, list(tables.values()), {name: lines(tables[name]) for name in curves})


def _simulated(seed: int) -> Log:
    events = simulate(date(2002, 10, 1), 50, seed)
    clock = (UNIX_EPOCH + (event.time - datetime(1970, 1, 1)).total_seconds() for event in events)
    return Log(Stream.of(zip(clock, (e.action for e in events), strict=True)), [e.label for e in events])


def _mean(model: str, runs: Runs, size: int, setup: Setup) -> Scores:
    """As in the paper, a model without a guess has missed."""
    scores = [
        score(predict(fit(model, stream[:size], setup._replace(seed=seed)), stream, size), stream)
        for stream, seed in runs
    ]
    return Scores(*np.mean(scores, axis=0).tolist())


def _by_size(title: str, runs: Runs, largest: int) -> Table:
    rows = {
        str(size): {
            f"{model} {column}": value
            for model in ("markov", "task-hmm")
            for column, value in zip(_COLUMNS[:2], _mean(model, runs, size, Setup()), strict=False)
        }
        for size in range(100, largest + 1, 100)
    }
    return Table(f"{title}, % right by training size", rows, 1)


def _by_time_difference(simulated: Runs, real: Runs) -> Table:
    rows = {}
    for seconds, (paper_simulated, paper_real) in PAPER_TABLE_1.items():
        setup = Setup(time_difference=seconds)
        row = {"simulated": _mean("markov", simulated, 600, setup).top5, "paper, simulated": paper_simulated}
        if real:
            row |= {"real": _mean("markov", real, 500, setup).top5, "paper, real": paper_real}
        rows[str(seconds)] = row
    return Table("Table 1: markov, % in the top 5 by time difference in seconds", rows, 1)


def _by_clusters(simulated: Runs, real: Runs) -> Table:
    rows = {
        str(clusters): {
            f"{model}, {data}": _mean(model, runs, size, Setup(clusters=clusters)).top5
            for data, runs, size in (("simulated", simulated, 600), ("real", real[::RUNS], 500))
            for model in ("task-hmm", "seeded-hmm")
            if runs
        }
        for clusters in CLUSTERS
    }
    return Table("% in the top 5 by number of clusters", rows, 1)


def _models(streams: list[Stream], seed: int) -> Table:
    """Every model, and the pairs that differ only in whether they know the task."""
    from models.actions.scorer import training

    setup = Setup(seed=seed)
    learners: dict[str, Callable[[Stream], Predictor]] = {
        **{model: partial(fit, model, setup=setup) for model in MODELS},
        "task-markov, one task": partial(fit, "task-markov", setup=setup._replace(clusters=1)),
        "scorer, told the task": lambda past: training.fit(past, setup, TaskMarkov(past, setup).current_task),
    }
    rows = {}
    for name, learn in sorted(learners.items()):
        sizes = zip(streams, map(training_size, streams), strict=True)
        scores = [
            score(predict(learn(stream[:size][-MEMORY:]), stream, size), stream) for stream, size in sizes
        ]
        rows[name] = dict(zip(_COLUMNS, np.mean(scores, axis=0).tolist(), strict=True))
    return Table("Next action after training on the first 70%, % right", rows, 1)


def _suggestions(logs: Mapping[str, Log]) -> Table:
    rows = {name: suggestion_scores(*log) for name, log in logs.items() if any(log.labels)}
    return Table("Suggestions on the last 30% of each labelled log, from tasks named on the rest", rows, 1)
