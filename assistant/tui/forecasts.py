"""The one thread on which the app asks its questions of the outlook, which brings NumPy with it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from assistant.workspace import Workspace

if TYPE_CHECKING:
    from assistant.outlook.forecast import Forecast
    from assistant.outlook.outlook import Outlook

Answer = TypeVar("Answer")


class Forecasts:
    def __init__(self, workspace: Workspace) -> None:
        self.latest: Forecast | None = None
        self.training: float | None = None
        """The share done, while a forecast waits for its model to be trained."""
        self._workspace = workspace
        self._thread = ThreadPoolExecutor(1, "outlook")

    async def ask(self, question: Callable[["Outlook"], Answer]) -> Answer:
        return await asyncio.wrap_future(self._thread.submit(lambda: question(self._outlook)))

    async def renew(self) -> "Forecast":
        self.latest = await self.ask(_worked_out)
        return self.latest

    def close(self) -> None:
        self._thread.submit(self._workspace.journal.close)
        self._thread.shutdown(wait=False)

    @cached_property
    def _outlook(self) -> "Outlook":
        from assistant.outlook.outlook import Outlook

        return Outlook(self._workspace, progress=self._trained)

    def _trained(self, share: float) -> None:
        self.training = share if share < 1 else None


def _worked_out(outlook: "Outlook") -> "Forecast":
    forecast = outlook.forecast()
    _ = forecast.summary
    return forecast
