"""Predicting with the trained networks, which needs no PyTorch. They are the habit model's scorer."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from models.actions.predictor import NONE, Ranking
from models.actions.scorer.features import describe
from models.actions.stream import Stream
from models.episodes import Ints
from models.forecaster import Weights
from models.habit.network import scores

Hint = Callable[[Stream], Ints]


@dataclass(frozen=True)
class Scorer:
    networks: list[Weights]
    """Their odds are averaged. They know no device by name, so they serve any numbering of actions."""
    hint: Hint | None = None

    def rank(self, stream: Stream, start: int) -> Ranking:
        rows = np.arange(start, len(stream))
        candidates, each, shared = describe(stream, rows, self.hint(stream) if self.hint else None)
        each, shared, odds = each.astype(np.float32), shared.astype(np.float32), np.zeros(candidates.shape)
        for network in self.networks:
            logits = np.where(candidates == NONE, -np.inf, scores(network, each, shared))
            raised = np.exp(logits - logits.max(axis=1, keepdims=True))
            odds += raised / raised.sum(axis=1, keepdims=True) / len(self.networks)
        return Ranking.of(odds, candidates)

    def to_weights(self) -> Weights:
        return {f"{i}.{name}": values for i, net in enumerate(self.networks) for name, values in net.items()}

    @classmethod
    def from_weights(cls, weights: Weights) -> Self:
        networks: defaultdict[str, Weights] = defaultdict(dict)
        for key, values in weights.items():
            index, name = key.split(".")
            networks[index][name] = values
        return cls(list(networks.values()))
