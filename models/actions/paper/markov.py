"""The simple Markov model."""

import numpy as np
from scipy.sparse import coo_array

from models.actions.paper.states import States
from models.actions.predictor import Ranking
from models.actions.registry import Setup
from models.actions.stream import Stream


class Markov:
    def __init__(self, stream: Stream, setup: Setup) -> None:
        self.time_difference = setup.time_difference
        self.states = States(stream, setup.time_difference)
        steps = self.states.visited[:-1], stream.action[1:]
        shape = len(self.states) + 1, len(stream.actions)  # The last row, for no state, is empty.
        self.followers = coo_array((np.ones(len(stream) - 1), steps), shape).tocsr()

    def rank(self, stream: Stream, start: int) -> Ranking:
        """An action at a new time of day matches no state, and the model then has no guess."""
        counts = self.followers[self.states.match(stream[start:], self.time_difference)].toarray()
        return Ranking.of(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
