"""Gathering a scene from the log, the notices and the forecast."""

from functools import partial
from typing import TYPE_CHECKING

from assistant.agent.failures import Failures
from assistant.agent.presence import Presence
from assistant.agent.scene import Pause, Scene
from assistant.clock import ONE_DAY, offset_of
from assistant.journal import notices
from assistant.workspace import Workspace
from models.registry import MODELS

if TYPE_CHECKING:
    from assistant.agent.foresight import Foresight
    from assistant.outlook.outlook import Outlook

BEAT = 300
"""Seconds. With nothing new in the log, the forecast is renewed and the rules are run this often."""
_STAND_IN = "usual-day"


class Observer:
    """Keep one: it holds on to the forecast. NumPy is imported when a rule first asks for that."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._outlooks: dict[str, Outlook] = {}
        self._foresight: Foresight | None = None
        self._foreseen: tuple[object, int] = None, 0
        self._surviving = Failures().surviving

    def scene(self) -> Scene:
        workspace, journal, now = self._workspace, self._workspace.journal, self._workspace.clock.now()
        with journal.transaction():
            entries = journal.entries(now - ONE_DAY) or list(filter(None, [journal.latest()]))
            pause = notices.recall(journal, Pause)
            return Scene(
                now,
                workspace.day_span(workspace.day_of(now)),
                workspace.settings,
                entries,
                notices.current(journal),
                notices.recall(journal, Presence) or Presence(now, now),
                pause.until if pause and pause.until > now else None,
                partial(self._look_ahead, *self.beat()),
            )

    def beat(self) -> tuple[object, int]:
        """What the forecast depends on: the state of things, and the time to the nearest beat."""
        workspace, now = self._workspace, self._workspace.clock.now()
        state = workspace.journal.revision(), workspace.settings, offset_of(now)
        return state, int(now.timestamp()) // BEAT

    def _look_ahead(self, state: object, time: int) -> "Foresight | None":
        if self._foreseen != (state, time):
            earlier = self._foresight if self._foreseen[0] == state else None
            self._foreseen = state, time
            chosen = self._workspace.settings.forecast.model
            self._foresight = self._foresight_of(chosen, earlier) or self._foresight_of(_STAND_IN, earlier)
        return self._foresight

    def _foresight_of(self, model: str, earlier: "Foresight | None") -> "Foresight | None":
        from assistant.agent.foresight import Foresight
        from assistant.outlook.outlook import Outlook
        from assistant.outlook.saved import read_saved, saved_path

        if not MODELS[model].works_untrained and not read_saved(saved_path(self._workspace.home, model)):
            return None  # A tick must not wait for training.
        with self._surviving(f"Forecasting with {model}"):
            return Foresight(self._outlooks.setdefault(model, Outlook(self._workspace, model)), earlier)
        return None
