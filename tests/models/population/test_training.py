from dataclasses import replace

import numpy as np
import pytest

from models import durations
from models.atus.reader import read_survey
from models.episodes import UNLOGGED
from models.population import study
from models.population.forecaster import Population
from models.population.network import Size
from models.population.pretrain import MEETING, WORK, pretrain, roughened
from models.population.training import Recipe
from models.shipped import load_shipped, save_shipped
from tests.surveys import write_survey

SMALL = Recipe(Size(inputs=12, memory=12, head=16), epochs=25, batch=35)


@pytest.fixture(scope="module")
def survey(tmp_path_factory):
    return read_survey(write_survey(tmp_path_factory.mktemp("atus")))


def test_what_pytorch_learns_numpy_forecasts_from_float16(survey, tmp_path):
    diaries, shares = survey.by_kind(), []
    save_shipped("small", pretrain(diaries, shares.append, SMALL), tmp_path)
    sunday, monday = diaries.history(0), diaries.history(1)
    population = Population(load_shipped("small", tmp_path))
    for day in (sunday, monday):
        kind_odds, duration_odds = population.replay([day])
        assert (kind_odds.argmax(axis=1) + 1 == day.activity).mean() > 0.8
        assert np.median(np.abs(durations.quantile(duration_odds, 0.5) - day.minutes)) < 12
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_the_seed_decides_the_weights(survey):
    first, again, other = (
        pretrain(survey.by_kind(), lambda _: None, replace(SMALL, epochs=1, seed=seed)) for seed in (0, 0, 1)
    )
    assert all(np.array_equal(first[name], again[name]) for name in first)
    assert not np.array_equal(first["gates"], other["gates"])


def test_roughened_diaries_have_meetings_gaps_and_hidden_profiles(survey):
    diaries = survey.by_kind()
    lesson = roughened(diaries, np.random.default_rng(0))
    meetings = np.flatnonzero(lesson.activity == MEETING)
    assert len(meetings)
    assert lesson.minutes[meetings].max() <= 120
    assert ((lesson.activity[meetings - 1] == WORK) | (lesson.activity[meetings + 1] == WORK)).mean() > 0.8
    assert (lesson.steps.previous[~lesson.steps.restarts] == UNLOGGED).any()
    assert UNLOGGED not in lesson.activity
    assert 0.15 < (lesson.facts[:, 1] == 0).mean() < 0.55


def test_the_study_predicts_every_episode_of_each_segment(survey):
    diaries = survey.by_code()
    predicted = study.predict_segments(diaries, lambda _: None, SMALL)
    for name, members in diaries.people.segments().items():
        next_odds, duration_odds = predicted[name]
        assert (next_odds.argmax(axis=1) == diaries[members].activity).mean() > 0.9
        assert duration_odds.shape == (len(next_odds), durations.BINS)


def test_the_study_sees_neither_the_segments_nor_the_episode_to_predict(survey):
    diaries, recipe = survey.by_code(), replace(SMALL, epochs=1)
    later = diaries.people.in_a_segment()[diaries.diary] & (diaries.start > 12 * 60)
    changed = replace(
        diaries, activity=np.where(later, 1, diaries.activity), minutes=np.where(later, 7, diaries.minutes)
    )
    before, after = (study.predict_segments(d, lambda _: None, recipe) for d in (diaries, changed))
    for name, members in diaries.people.segments().items():
        is_later = later[members[diaries.diary]]
        same_past = ~is_later | ~np.roll(is_later, 1)
        np.testing.assert_allclose(before[name][0][same_past], after[name][0][same_past], atol=1e-6)
        assert not np.allclose(before[name][0], after[name][0], atol=1e-6)
