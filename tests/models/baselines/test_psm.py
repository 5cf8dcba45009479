import pytest

from models.baselines.psm import Psm, with_setting
from tests.lettered_days import days_of, odds_of_last

TRAINING = days_of("a@7 b@8 c@9 d@10", "a@7 b@8 c@9 e@10", "a@8 c@9 d@10", "a@18 b@19 c@20 f@23.9")


@pytest.mark.parametrize(
    ("day", "seed_length", "hours", "expected"),
    [
        pytest.param("a@7 b@8 c@9 a@10", 3, 2, {"d": 1 / 2, "e": 1 / 2}, id="the whole seed, at its time"),
        pytest.param("a@7 b@8 c@9 a@10", 3, 12, {"d": 1 / 3, "e": 1 / 3, "f": 1 / 3}, id="at any time"),
        pytest.param("a@7 b@8 c@9 a@10", 1, 2, {"d": 2 / 3, "e": 1 / 3}, id="a seed of one"),
        pytest.param("f@7 e@8 c@9 a@10", 3, 2, {"d": 2 / 3, "e": 1 / 3}, id="shortened until it matches"),
        pytest.param("a@8 c@9 a@10", 3, 2, {"d": 1}, id="the longest match alone counts"),
        pytest.param("b@8", 3, 1, {"a": 1}, id="the beginning of the day"),
        pytest.param("c@22 a@1", 3, 1, {"f": 1}, id="across midnight"),
        pytest.param("f@17 a@19", 3, 1, {"a": 1 / 3, "b": 1 / 3, "c": 1 / 3}, id="the hour alone"),
    ],
)
def test_worked_examples(day, seed_length, hours, expected):
    model = Psm(with_setting(TRAINING, (seed_length, hours)))
    assert odds_of_last(model, day) == pytest.approx(expected)


def test_with_nothing_near_the_hour_it_gives_frequencies():
    model = Psm(with_setting(days_of("aab"), (3, 2)))
    assert odds_of_last(model, "a@19 a@20") == pytest.approx({"a": 2 / 3, "b": 1 / 3})


def test_validation_finds_the_seed_length_that_the_data_needs():
    model = Psm.trained(days_of(*["abcde", "bbcdf"] * 5))
    assert model.weights["seed length"] == [4]
