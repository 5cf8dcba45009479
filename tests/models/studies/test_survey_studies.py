from dataclasses import fields

import numpy as np
import pytest

from models.atus.diaries import Diaries
from models.atus.people import UNKNOWN, People
from models.durations import BINS
from models.episodes import Vocabulary
from models.kinds import Kind
from models.progress import silent
from models.studies import comparison, datasets, joint, long_term, segments
from models.studies.report import StudyError
from tests.lettered_days import days_of

VOCABULARY = Vocabulary(
    tuple(range(6)),
    ("", "sleep", "never done", "eat", "work", "tv"),
    (Kind.OTHER, Kind.SLEEP, *[Kind.OTHER] * 4),
)
DAY = {"activity": [1, 3, 4, 3, 5, 3, 4, 5, 1], "minutes": [240.0, 30, 240, 30, 60, 30, 240, 180, 480]}


def survey(jobs):
    """Everyone lives the same day."""
    facts = {column.name: np.full(len(jobs), UNKNOWN) for column in fields(People)}
    people = People(**facts | {"job": np.array(jobs), "weight": np.ones(len(jobs))})
    start = 240 + np.cumsum(DAY["minutes"]) - DAY["minutes"]
    columns = (np.tile(column, len(jobs)) for column in (DAY["activity"], start, DAY["minutes"]))
    return Diaries(VOCABULARY, people, np.arange(len(jobs) + 1) * len(start), *columns)


def test_table_1():
    found = segments.statistics(days_of("a@8/60 b@9/60", "a@8/120 b@10/60 a@11/60"))
    assert found == pytest.approx(
        {"days": 2, "activities": 6, "episodes_per_day": 2.5, "variation": np.sqrt(2) / 6}
    )


def test_folds_test_every_day_once_and_never_train_on_it():
    days = days_of(*(f"a@8/{minutes}" for minutes in range(1, 13)))
    folds = datasets.folds(days, seed=0)
    assert sorted(minutes for _, test in folds for minutes in test.minutes) == list(range(1, 13))
    assert all(
        len({*training.minutes, *test.minutes}) == len(training) + len(test) for training, test in folds
    )


def test_segments_scores_our_model_on_the_same_episodes(monkeypatch):
    def second_guess(diaries, _):
        truth = np.eye(6)[np.tile(DAY["activity"], 5)]
        odds = 0.4 * truth + 0.6 * np.eye(6)[2]
        return {name: (odds, np.ones((len(odds), BINS))) for name in diaries.people.segments()}

    monkeypatch.setattr(segments, "predict_segments", second_guess)
    monkeypatch.setattr(comparison, "PREDICTORS", {"psm": comparison.Psm})
    monkeypatch.setattr(comparison, "CLASSIFIERS", ["decision tree"])
    mean = segments.study(survey([4920, 2340, 3930, 310] * 5), 0, silent).data["mean"]
    assert mean["population"]["top1"] == 0
    assert mean["population"]["top2"] == 100
    assert mean["population"]["log_loss"] == pytest.approx(-np.log(0.4))
    assert mean["psm"]["top1"] == 100


def test_a_survey_without_the_segments_is_refused():
    with pytest.raises(StudyError, match="real estate agents has too few days"):
        joint.study({}, survey([10] * 9), 0, silent)


def test_the_lstm_finds_the_planted_link_and_psm_cannot(monkeypatch):
    monkeypatch.setattr(long_term, "MODELS", ("psm", "cascaded-lstm"))
    found = long_term.study(survey([10] * 30), 0, silent).data["models"]
    assert found["cascaded-lstm"]["A1s"]["A1l"] > 77
    assert found["cascaded-lstm"]["A2s"]["A2l"] > 86
    assert found["psm"]["A1s"] == found["psm"]["A2s"] == pytest.approx({"A1l": 50, "A2l": 50})
