"""Every next-action model by name. One is imported only when it is asked for."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from models.actions.predictor import Predictor
    from models.actions.stream import Stream

DEFAULT_MODEL = "scorer"
MODELS = {
    "scorer": "models.actions.scorer.training:fit",
    "markov": "models.actions.paper.markov:Markov",
    "task-hmm": "models.actions.paper.hmm:from_random",
    "seeded-hmm": "models.actions.paper.hmm:from_clusters",
    "task-markov": "models.actions.paper.task_markov:TaskMarkov",
}
FEWEST_EVENTS = 10
MEMORY = 20_000
"""Next-action models learn from this many of the latest events."""


class Setup(NamedTuple):
    time_difference: float = 300
    """Seconds. The same action at times of day this close is one state."""
    clusters: int = 47
    window: int = 10
    """How many of the last actions the HMMs see. The paper gives no value."""
    seed: int = 0


DEFAULTS = Setup()


def fit(model: str, stream: "Stream", setup: Setup = DEFAULTS) -> "Predictor":
    predictor: Predictor = resolve_name(MODELS[model])(stream[-MEMORY:], setup)
    return predictor
