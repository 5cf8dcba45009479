"""The Review page's backtest, apart from the screen so that a worker can import it alone."""

from typing import TYPE_CHECKING, NamedTuple

from assistant.review.periods import Period
from assistant.workspace import Workspace
from models.progress import Progress

if TYPE_CHECKING:
    from assistant.agent.backtest.scores import Scores


class Replayed(NamedTuple):
    period: Period
    forecast: "Scores"
    usual_day: "Scores"


def replay(workspace: Workspace, progress: Progress) -> Replayed:
    from assistant.agent.backtest.replay import Trial
    from assistant.agent.backtest.scores import BASELINE, compare

    model, trial = workspace.settings.forecast.model, Trial.of(workspace)
    scores = compare(trial, [model], progress)
    return Replayed(Period(trial.first, trial.last), scores[model], scores[BASELINE])
