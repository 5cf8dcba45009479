import numpy as np
import pytest

from models import metrics

ODDS = np.array([[0.4, 0.2, 0.2, 0.2, 0.0]] * 3)


@pytest.mark.parametrize(
    ("k", "credit"), [(1, [1, 0, 0]), (2, [1, 1 / 3, 0]), (3, [1, 2 / 3, 0]), (5, [1, 1, 0])]
)
def test_a_tie_shares_the_places_that_are_left(k, credit):
    assert metrics.top_k(ODDS, np.array([0, 2, 4]), k) == pytest.approx(credit)


def test_a_class_that_the_model_does_not_know_is_a_miss():
    assert metrics.top_k(np.array([[0.1, 0.9]]), np.array([-1]), 2) == [0]


def test_log_loss_is_in_nats_and_finite():
    assert metrics.log_loss(ODDS, np.array([0, 1, 4])) == pytest.approx(-np.log([0.4, 0.2, 1e-4]))


def test_confusion_has_the_truth_in_rows_and_splits_ties():
    odds = np.array([[0.9, 0.1], [0.8, 0.2], [0.5, 0.5]])
    assert metrics.confusion_matrix(odds, np.array([0, 1, 1])).tolist() == [[1, 0], [1.5, 0.5]]


def test_duration_errors():
    predicted, actual = np.array([30.0, 400]), np.array([20.0, 420])
    assert metrics.squared_error(predicted, actual).mean() == 250
    assert metrics.absolute_error(predicted, actual).mean() == 15
    assert metrics.relative_error(predicted, actual) == pytest.approx([1 / 2, 1 / 21])
