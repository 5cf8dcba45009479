import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from models.durations import quantile
from models.episodes import DAY, UNLOGGED, History
from models.habit.model import fit, load
from models.kinds import Kind
from models.profile import Occupation, Profile
from models.progress import silent
from models.simulate import simulate
from tests.routines import DEFAULTS, MONDAY, OFFICE_DAY, lived

NIGHT_SHIFT = {6: "heim", 7: "bett", 14.5: "essen", 15.5: "garten", 21: "bus", 22: "station"}
WORK_ONLY = {9: "büro", 12: "", 13: "büro", 17: ""}


def odds_at(history, *hours, weights=None):
    """For each hour of the day on which the history ends, the odds of each name."""
    clocks = history.end // DAY * DAY + 60 * np.array(hours)
    days = simulate(load(weights or {}).begin(history), history.end, clocks[-1] + 1, count=60)
    names = history.vocabulary.names
    return [dict(zip(names, row, strict=True)) for row in days.odds_at(clocks, len(names))]


def likeliest(history, *hours):
    return [max(odds, key=odds.get) for odds in odds_at(history, *hours)]


def nothing_logged(weekday, occupation):
    none = np.zeros(0)
    end = MONDAY + weekday * DAY + 240
    return History(DEFAULTS, none.astype(int), none, none, none, none, end, profile=Profile(occupation))


def test_an_empty_log_gets_the_day_of_people_like_its_owner():
    assert likeliest(nothing_logged(1, Occupation.OFFICE), 5, 10.5, 26) == ["sleep", "work", "sleep"]
    assert odds_at(nothing_logged(6, Occupation.OFFICE), 10.5)[0]["work"] < 0.25
    assert odds_at(nothing_logged(1, Occupation.RETIRED), 10.5)[0]["work"] < 0.1


def test_after_one_entry_the_night_is_still_for_sleep():
    history = replace(nothing_logged(1, Occupation.OFFICE), end=MONDAY + 540.0)
    assert likeliest(history.then(DEFAULTS.names.index("work"), 90), 26) == ["sleep"]


def test_own_words_take_over_in_three_days_and_unused_activities_stay_possible():
    history = lived(OFFICE_DAY, days=3)
    assert likeliest(history, 10, 15, 20, 26) == ["büro", "büro", "geige", "bett"]
    paths = load({}).begin(history)
    unused = paths.next_odds()[0, 1 : len(DEFAULTS)]
    assert unused.min() > 0
    assert unused.sum() < 0.01
    assert 10 < quantile(paths.duration_odds(np.array([DEFAULTS.names.index("meal")])), 0.5) < 45


def test_a_night_shift_is_believed():
    assert likeliest(lived(NIGHT_SHIFT, days=8), 11, 18, 26) == ["bett", "garten", "station"]


def test_a_wrong_kind_does_not_override_behaviour():
    history = lived(OFFICE_DAY, days=8)
    wrong = {"büro": Kind.SLEEP, "bett": Kind.MEAL, "geige": Kind.COMMUTE}
    kinds = tuple(map(wrong.get, history.vocabulary.names, history.vocabulary.kinds))
    history = replace(history, vocabulary=replace(history.vocabulary, kinds=kinds))
    assert likeliest(history, 10, 15, 20, 26) == ["büro", "büro", "geige", "bett"]


def test_time_that_is_usually_unlogged_is_forecast_as_unlogged():
    assert likeliest(lived(WORK_ONLY, days=4), 10.5, 15, 20, 26) == ["büro", "büro", "", ""]


def test_a_new_routine_takes_over_within_a_week():
    history = lived(OFFICE_DAY, NIGHT_SHIFT, days=60)[: 60 * len(OFFICE_DAY) + 6 * len(NIGHT_SHIFT)]
    assert likeliest(history, 11, 18, 26) == ["bett", "garten", "station"]


@pytest.mark.parametrize("days_away", [14, 700])
def test_habits_survive_a_break(days_away):
    history = lived(OFFICE_DAY, days=8)
    dawn = (history.end // DAY + days_away) * DAY + 240
    history = history.then(UNLOGGED, dawn - history.end, exact=False)
    assert likeliest(history, 5, 10.5, 20) == ["bett", "büro", "geige"]


def test_hundreds_of_activities_all_have_odds_and_a_batch_agrees_with_one_path():
    days = [OFFICE_DAY | {18: f"pursuit {day}", 20: f"pursuit {day % 7 + 200}"} for day in range(200)]
    history = lived(*days, days=1)[:-3]
    paths = load({}).begin(history)
    alone, together = paths.next_odds(), paths.take(np.zeros(200, dtype=int)).next_odds()
    for odds in (alone, together):
        assert odds.min() > 0
        assert odds.sum(axis=1) == pytest.approx(1, abs=1e-4)
    usual_ones = [history.vocabulary.names.index(name) for name in ("bett", "büro", "mensa")]
    assert together[0, usual_ones] == pytest.approx(alone[0, usual_ones], abs=0.05)


def test_fitting_is_repeatable_and_sharpens_a_strict_routine():
    history = lived(OFFICE_DAY, days=12)
    weights, again = fit(history[:-8], silent), fit(history[:-8], silent)
    assert all(np.array_equal(weights[name], again[name]) for name in weights)

    def surprise(forecaster):
        return -sum(
            np.log(forecaster.begin(history[:n]).next_odds()[0, history.activity[n]]) for n in range(-8, 0)
        )

    assert surprise(load(weights)) < surprise(load({}))


def test_fitted_weights_serve_a_vocabulary_that_has_changed_since():
    weights = fit(lived(OFFICE_DAY, days=6), silent)
    assert odds_at(lived(NIGHT_SHIFT, days=8), 11, weights=weights)[0]["bett"] > 0.6


@pytest.mark.parametrize("episodes", [1, 2, 9])
def test_the_shortest_logs_can_be_fitted_and_forecast(episodes):
    history = lived(OFFICE_DAY, days=2)[:episodes]
    assert sum(odds_at(history, 23.9, weights=fit(history, silent))[0].values()) == pytest.approx(1)


def test_forecasting_imports_no_training_library():
    code = "from models.habit.model import load; load({}); import sys; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "sklearn"} & set(imported)
