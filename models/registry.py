"""Every model by name. A model is imported only when it is asked for, as most need slow libraries."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, cast

if TYPE_CHECKING:
    from models.forecaster import Model


class Listing(NamedTuple):
    module: str
    works_untrained: bool = False
    usual_day_share: float = 0.0
    """How much of the odds per slot comes from the person's usual day instead of from simulated days."""

    def model(self) -> "Model":
        return cast("Model", import_module(self.module))


DEFAULT_MODEL = "habit"
MODELS = {
    "habit": Listing("models.habit.model", works_untrained=True, usual_day_share=0.45),
    "usual-day": Listing("models.baselines.usual_day", works_untrained=True, usual_day_share=1.0),
    "hybrid-lstm": Listing("models.lstm.hybrid"),
    "cascaded-lstm": Listing("models.lstm.cascaded"),
    "mhmm": Listing("models.baselines.mhmm"),
    "hhmm": Listing("models.baselines.hhmm"),
    "time-of-day": Listing("models.baselines.time_of_day"),
    "psm": Listing("models.baselines.psm"),
    "alignment": Listing("models.baselines.alignment"),
}
