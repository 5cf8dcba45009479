import numpy as np
import pytest

from models.actions import backtest
from models.actions.action import Action
from models.actions.registry import MODELS, Setup, fit
from models.actions.scorer.features import describe
from models.actions.scorer.tallies import Tally
from models.actions.stream import Stream
from tests.actions import simulated, stream, train_briefly


def with_another_future(events, kept):
    """After `kept` events come other times, other actions, and devices never seen before."""
    random = np.random.default_rng(0)
    choices = [*events.actions, *(Action("Attic", "Fan", f"Z{n}", "ON") for n in range(5))]
    past = [(events.clock[n], events.actions[events.action[n]]) for n in range(kept)]
    times = events.clock[kept - 1] + np.cumsum(random.integers(9000, size=len(events) - kept))
    return Stream.of([*past, *((time, choices[random.integers(len(choices))]) for time in times)])


@pytest.mark.parametrize("model", MODELS)
def test_no_guess_depends_on_the_row_it_is_for_or_on_any_later_one(model, monkeypatch):
    train_briefly(monkeypatch)
    events = simulated(7, noise=2)
    first = backtest.training_size(events)
    predictor = fit(model, events[:first], Setup(clusters=6))
    guesses = backtest.predict(predictor, events, first)
    assert len(guesses) == len(events) - first
    for kept in (first, first + 7, first + 30):
        other = backtest.predict(predictor, with_another_future(events, kept), first)
        assert (other[: kept - first + 1] == guesses[: kept - first + 1]).all()
        assert (other != guesses).any()


def test_the_training_part_knows_no_later_device():
    events = simulated(3)
    other = with_another_future(events, 40)
    assert other[:40].actions == events[:40].actions != other.actions


def test_features_are_the_same_whether_or_not_the_future_exists():
    events = simulated(6, noise=3)
    whole = describe(events, np.arange(len(events)))
    for row in (0, 1, 5, 60, 150):
        candidates, each, shared = (part[0] for part in describe(events[: row + 1], np.array([row])))
        assert (candidates == whole.candidates[row]).all()
        assert each == pytest.approx(whole.each[row], abs=0.01)
        assert shared == pytest.approx(whole.shared[row], abs=0.01)


def test_the_scorer_beats_the_papers_model(monkeypatch):
    train_briefly(monkeypatch)
    events = simulated(14)
    first = backtest.training_size(events)
    ours, papers = (
        backtest.score(backtest.predict(fit(model, events[:first]), events, first), events)
        for model in ("scorer", "markov")
    )
    assert ours.top1 > max(75, papers.top1 + 10)


def test_steps_that_change_device_are_scored_apart():
    lamp, fan = Action("", "", "lamp", "ON"), Action("", "", "fan", "ON")
    events = stream(*enumerate([lamp, lamp.opposite(), fan, fan.opposite(), lamp]))
    guesses = np.array([[1, 0], [0, 2], [3, 0], [1, 2]])
    assert backtest.score(guesses, events) == (50, 75, 0, 50)


def test_running_sums_match_a_plain_loop():
    random = np.random.default_rng(0)
    keys, values, keep = random.integers(3, size=90), random.random((90, 1)), random.random((90, 1))
    totals, expected = np.zeros(3), []
    for key, (value,), (share,) in zip(keys, values, keep, strict=True):
        totals[key] = totals[key] * share + value
        expected.append(totals[key])
    assert Tally(keys).sums(values, keep)[:, 0] == pytest.approx([*expected, 0], abs=1e-4)
