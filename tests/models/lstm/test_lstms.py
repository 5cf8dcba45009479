import math

import numpy as np
import pytest
import torch

from models.lstm.cascaded import CascadedLstm, CascadedNetwork
from models.lstm.durations_only import trained_for_durations
from models.lstm.hybrid import HybridLstm, HybridNetwork
from models.lstm.network import Targets
from models.lstm.stacked_minutes import stacked_minutes
from models.lstm.training import Schedule, Trainee
from models.paper.dataset import BEGINNING, UNKNOWN, Steps
from models.progress import silent
from tests.lettered_days import days_of, odds_of_last, random_days


def test_hybrid_input_is_activity_then_its_duration_then_start_hour():
    network = HybridNetwork(size=2, units=3)
    network.longest.fill_(400)
    steps = Steps(np.array([1, BEGINNING, UNKNOWN]), np.array([8 * 60 + 40, 0, 0]), np.array([100.0, 0, 50]))
    encoded = network.encode(steps)
    assert encoded[:, :6].tolist() == [[0, 0, 1, 0, 0, 0.25], [1, 0, 0, 0, 0, 0], [0] * 6]
    assert encoded[0, 6:].tolist() == np.eye(24)[9].tolist()


def test_cascaded_input_has_the_end_hour():
    network = CascadedNetwork(size=2, encoding=4, units=3)
    network.encoding = torch.nn.Identity()
    network.longest.fill_(400)
    encoded = network.encode(Steps(np.array([0]), np.array([8 * 60]), np.array([200.0])))
    assert encoded[0].tolist() == [0, 1, 0, *np.eye(24)[11], 0.5]


def test_equation_5_squares_the_error_of_the_true_activity_alone():
    network = HybridNetwork(size=2, units=1, alpha=0.2)
    network.longest.fill_(100)
    network.dense.bias.data = torch.tensor([0, math.log(3), 999, 30])
    loss = network.loss(torch.zeros(1, 1), Targets(torch.tensor([1]), torch.tensor([80.0])))
    assert loss.item() == pytest.approx(-math.log(3 / 4) + 0.2 * 0.5**2)


@pytest.mark.parametrize("kind", [HybridLstm, CascadedLstm])
def test_the_morning_decides_the_evening(kind):
    model = kind.trained(days_of(*["accccce", "bcccccf"] * 2))
    assert odds_of_last(model, "accccca")["e"] > 0.7
    assert odds_of_last(model, "bccccca")["f"] > 0.7


def test_early_stopping_goes_back_to_the_best_epoch():
    torch.manual_seed(0)
    training, validation = days_of(*random_days(4, seed=0)), days_of(*random_days(4, seed=1))
    trainee, shares = Trainee(HybridNetwork(6, 20), training, rate=0.02), []
    loss = trainee.stop_early(training, validation, Schedule(0.02, 100, 3, 0), shares.append)
    assert max(shares) < 0.5
    assert trainee.network.validation_loss(*trainee.unroll(validation)).item() == pytest.approx(loss)


def test_the_ensemble_learns_that_the_hour_matters_for_one_activity():
    minutes = stacked_minutes(days_of(*["a@8/20 b@10/60 a@14/45 b@22/480"] * 10))
    assert minutes[[0, 1, 0, 1], [8, 10, 14, 22]] == pytest.approx([20, 60, 45, 480], rel=0.1)


def test_only_the_joint_variant_knows_which_activity_it_is_timing():
    days = days_of(*["a@8/20", "b@8/200"] * 2)
    joint, alone = (trained_for_durations(days, silent, joint=j).predict(days).minutes for j in (True, False))
    assert joint[:2] == pytest.approx([20, 200], rel=0.15)
    assert alone[:2] == pytest.approx([110, 110], rel=0.15)
