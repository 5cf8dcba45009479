"""The Cascaded LSTM (4.2): a network predicts the next activity, and then a regressor its duration."""

from functools import partial

import torch
from torch import Tensor, nn

from models.forecaster import Weights
from models.lstm.network import Network, Recurrent, one_hot_hour, start_from_frequencies
from models.lstm.stacked_minutes import stacked_minutes
from models.lstm.training import Schedule, train
from models.paper.adapter import Adapter
from models.paper.dataset import HOURS, Dataset, Steps, hour_of
from models.progress import Progress

ENCODINGS_UNITS_AND_DROPOUTS = ((64, 64, 0.5), (32, 96, 0.25))
SCHEDULE = Schedule(rate=0.005, most_epochs=40, patience=4, epochs_unvalidated=25)


class CascadedNetwork(Network):
    def __init__(self, size: int, encoding: int, units: int, dropout: float = 0.0) -> None:
        super().__init__(size)
        self.encoding = nn.Linear(size + 1 + HOURS + 1, encoding)
        nn.init.normal_(self.encoding.weight, std=0.3)  # The default is too faint for one-hot input.
        self.lstm = nn.LSTM(encoding, units, batch_first=True)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(units, size)

    def calibrate(self, days: Dataset) -> None:
        super().calibrate(days)
        start_from_frequencies(self.output.bias, days)

    def encode(self, steps: Steps) -> Tensor:
        end_hour = one_hot_hour(hour_of(steps.start + steps.minutes))
        state = torch.cat([self.one_hot_activity(steps.activity), end_hour, self.scaled(steps.minutes)], -1)
        encoded: Tensor = self.encoding(state)
        return encoded

    def logits(self, hidden: Tensor) -> Tensor:
        logits: Tensor = self.output(self.dropout(hidden))
        return logits


class CascadedLstm(Recurrent[CascadedNetwork]):
    @classmethod
    def learn(cls, days: Dataset, progress: Progress) -> Weights:
        candidates = [partial(CascadedNetwork, days.size, *shape) for shape in ENCODINGS_UNITS_AND_DROPOUTS]
        return train(candidates, days, SCHEDULE, progress) | {"minutes": stacked_minutes(days)}

    def shaped_like(self, saved: dict[str, Tensor]) -> CascadedNetwork:
        size, units = saved["output.weight"].shape
        return CascadedNetwork(size, len(saved["encoding.bias"]), units)


fit, load = Adapter(CascadedLstm).fit, Adapter(CascadedLstm).load
