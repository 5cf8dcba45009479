"""RMSProp on whole days, early stopping and a choice between networks, both on held-out days (7.1)."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from models.forecaster import Weights
from models.lstm.network import Network, Targets
from models.paper.dataset import Dataset
from models.paper.predictor import FEWEST_DAYS_TO_VALIDATE
from models.progress import Progress, part_of

HELD_OUT = 0.15
BATCHES_PER_EPOCH, LARGEST_BATCH = 8, 16
CLOSING_EPOCHS = 3


class Schedule(NamedTuple):
    rate: float
    most_epochs: int
    patience: int
    epochs_unvalidated: int
    """For a handful of days, none of which can be spared for validation."""


class Trainee:
    def __init__(self, network: Network, days: Dataset, rate: float) -> None:
        network.calibrate(days)
        self.network = network
        self.optimiser = torch.optim.RMSprop(network.parameters(), lr=rate, alpha=0.9, eps=1e-6, foreach=True)

    def epoch(self, days: Dataset) -> None:
        self.network.train()
        batches = max(min(len(days), BATCHES_PER_EPOCH), math.ceil(len(days) / LARGEST_BATCH))
        # Days of about the same length share a batch, which spares most of the padding.
        order = np.argsort(days.lengths * (1 + 0.3 * torch.rand(len(days)).numpy()))
        groups = np.array_split(order, batches)
        for group in torch.randperm(batches).tolist():
            self.optimiser.zero_grad()
            loss = self.network.loss(*self.unroll(days.take(groups[group])))
            weight = days.lengths[groups[group]].mean() / days.lengths.mean()
            torch.autograd.backward(loss * weight)
            self.optimiser.step()

    def unroll(self, days: Dataset) -> tuple[Tensor, Targets]:
        """The hidden state before each episode, [episodes, units], and those episodes."""
        index, real = days.grid()
        hidden, _ = self.network.lstm(self.network.encode(days.previous().take(index)))
        targets = Targets(torch.from_numpy(days.activity), torch.from_numpy(days.minutes).float())
        return hidden[torch.from_numpy(real)], targets

    def stop_early(
        self, training: Dataset, validation: Dataset, schedule: Schedule, progress: Progress
    ) -> float:
        """Train until validation stops improving, go back to the best epoch and return its loss."""
        best_loss, best_epoch, best_state = math.inf, 0, {}
        for epoch in range(schedule.most_epochs):
            self.epoch(training)
            with torch.no_grad():
                loss = float(self.network.eval().validation_loss(*self.unroll(validation)))
            if loss < best_loss:
                best_loss, best_epoch, best_state = loss, epoch, deepcopy(self.network.state_dict())
            elif epoch - best_epoch >= schedule.patience:
                break
            progress((epoch + 1) / schedule.most_epochs)
        self.network.load_state_dict(best_state)
        return best_loss

    def close(self, days: Dataset) -> None:
        """A few ever gentler epochs on all days, so that the held-out ones are learnt too."""
        for _ in range(CLOSING_EPOCHS):
            self.optimiser.param_groups[0]["lr"] /= 2
            self.epoch(days)


def train(
    candidates: Sequence[Callable[[], Network]], days: Dataset, schedule: Schedule, progress: Progress
) -> Weights:
    """The weights of the best candidate, or of the first if the days are too few to tell."""
    torch.set_num_threads(1)  # Faster for networks this small, and the same result on any number of cores.
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        trainees = [Trainee(build(), days, schedule.rate) for build in candidates]
        if len(days) < FEWEST_DAYS_TO_VALIDATE:
            best = trainees[0]
            for _ in range(schedule.epochs_unvalidated):
                best.epoch(days)
        else:
            losses = [
                trainee.stop_early(*days.split(HELD_OUT), schedule, part_of(progress, index, len(trainees)))
                for index, trainee in enumerate(trainees)
            ]
            best = trainees[int(np.argmin(losses))]
        best.close(days)
    return best.network.export()
