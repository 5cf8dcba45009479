"""The Hybrid LSTM as section 8.3 varies it: trained for durations alone, jointly with the activity or not."""

from functools import partial

from torch import Tensor

from models.lstm.hybrid import SCHEDULE, UNITS_AND_ALPHAS, HybridLstm, HybridNetwork
from models.lstm.network import Targets
from models.lstm.training import train
from models.paper.dataset import Dataset
from models.progress import Progress


class DurationNetwork(HybridNetwork):
    def loss(self, hidden: Tensor, targets: Targets) -> Tensor:
        return self.duration_loss(hidden, targets)

    def validation_loss(self, hidden: Tensor, targets: Targets) -> Tensor:
        return self.duration_loss(hidden, targets)


def trained_for_durations(days: Dataset, progress: Progress, *, joint: bool) -> HybridLstm:
    durations = days.size if joint else 1
    candidates = [
        partial(DurationNetwork, days.size, units, durations=durations) for units, _ in UNITS_AND_ALPHAS
    ]
    return HybridLstm(train(candidates, days, SCHEDULE, progress))
