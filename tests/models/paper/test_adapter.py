from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from safetensors.numpy import load, save

from models.durations import CENTRES, quantile
from models.episodes import DAY, UNLOGGED, History, Vocabulary
from models.kinds import Kind
from models.paper.adapter import log_normal_odds
from models.paper.dataset import Dataset
from models.paper.generation import most_likely_day
from models.progress import silent
from models.registry import MODELS
from models.studies.comparison import PREDICTORS

WASH, WORK, EAT, SLEEP = 1, 2, 3, 4
VOCABULARY = Vocabulary((0, 11, 12, 13, 14), ("", "wash", "work", "eat", "sleep"), (Kind.OTHER,) * 5)
ROUTINE = ((WASH, 60), (WORK, 480), (EAT, 300), (SLEEP, 600))
every_model = pytest.mark.parametrize("name", PREDICTORS)


def history_of(episodes):
    history = History(VOCABULARY, np.zeros(0, dtype=int), *np.zeros((4, 0)), end=8 * 60)
    for activity, minutes in episodes:
        history = history.then(activity, minutes)
    return history


HISTORY = history_of(ROUTINE * 4)


@cache
def forecaster(name):
    model = MODELS[name].model()
    return model.load(load(save(model.fit(HISTORY, silent))))


@every_model
def test_stepping_through_a_night_equals_beginning_after_it(name):
    paths = forecaster(name).begin(HISTORY[:1]).take(np.array([0, 0]))
    for index in range(1, 6):
        before, earlier = paths.next_odds(), paths
        paths = paths.then(np.array([EAT, HISTORY.activity[index]]), np.array([5, HISTORY.minutes[index]]))
        afresh = forecaster(name).begin(HISTORY[: index + 1])
        assert paths.next_odds()[1] == pytest.approx(afresh.next_odds()[0], abs=1e-5)
        assert paths.duration_odds(np.array([WORK, WORK]))[1] == pytest.approx(
            afresh.duration_odds(np.array([WORK]))[0], abs=1e-5
        )
        assert (earlier.next_odds() == before).all()


@every_model
def test_activities_are_matched_by_id_when_some_come_go_and_move(name):
    kinds = (Kind.OTHER, Kind.SLEEP, *[Kind.OTHER] * 3)
    changed = Vocabulary((0, 99, 13, 12, 11), ("", "nap", "eat", "work", "wash"), kinds)
    today = replace(history_of([(4, 60)]), vocabulary=changed)
    odds, usual = (
        forecaster(name).begin(today).next_odds()[0],
        forecaster(name).begin(HISTORY[:1]).next_odds()[0],
    )
    assert odds[3] / odds[2] == pytest.approx(usual[WORK] / usual[EAT])
    assert 0 < odds[1] < 0.01

    paths = forecaster(name).begin(today.then(1, 30))
    assert paths.next_odds().sum() == pytest.approx(1)
    assert 300 < quantile(paths.duration_odds(np.array([1])), 0.5)[0] < 500


@every_model
def test_one_entry_is_enough_and_gives_the_same_weights_again(name):
    model, history = MODELS[name].model(), history_of([(WORK, 90)])
    weights = model.fit(history, silent)
    assert save(weights) == save(model.fit(history, silent))
    paths = model.load(weights).begin(history[:0])
    assert paths.next_odds().argmax() == WORK
    assert paths.duration_odds(np.array([WORK])) @ CENTRES == pytest.approx(90, rel=0.1)


@pytest.mark.parametrize("name", ["hybrid-lstm", "cascaded-lstm", "psm"])
def test_the_most_likely_day_is_the_routine(name):
    day = most_likely_day(forecaster(name).begin(HISTORY), HISTORY.end, HISTORY.end + 20 * 60)
    assert day.activity.tolist() == [[WASH, WORK, EAT, SLEEP]]
    assert day.minutes[0] == pytest.approx([60, 480, 300, 600], rel=0.1)


def test_a_gap_is_an_activity_but_a_break_from_logging_is_not():
    history = history_of([(WORK, 60), (UNLOGGED, 30), (EAT, 30)]).then(UNLOGGED, 9 * DAY, exact=False)
    days, positions = Dataset.of(history.then(WORK, 60))
    assert positions[days.activity].tolist() == [WORK, UNLOGGED, EAT, WORK]
    assert days.lengths.tolist() == [3, 1]


def test_a_split_keeps_days_whole_and_apart():
    days, _ = Dataset.of(history_of(ROUTINE * 10))
    training, test = days.split(0.2)
    assert (training.lengths.tolist(), test.lengths.tolist()) == ([4] * 8, [4] * 2)
    assert sorted([*training.start, *test.start]) == days.start.tolist()


def test_odds_over_bins_keep_the_predicted_mean():
    means = np.array([10.0, 45, 200])
    assert log_normal_odds(means, np.full(3, 0.5)) @ CENTRES == pytest.approx(means, rel=0.03)
