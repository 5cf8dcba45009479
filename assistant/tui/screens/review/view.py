"""What the views of the Review page have in common."""

from datetime import date
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding
from textual.widget import Widget

from assistant.workspace import Workspace

if TYPE_CHECKING:
    from assistant.tui.app import DaycastApp

PAGING = Binding.Group("Earlier, later")


class View(Widget):
    app: "DaycastApp"
    TITLE: ClassVar[str]
    PURPOSE: ClassVar[str]

    def __init__(self, day: date) -> None:
        super().__init__(id=self.TITLE.lower())
        self.day = day
        """The day in view, which the page hands on from one view to the next."""

    @property
    def workspace(self) -> Workspace:
        return self.app.workspace

    def reload(self) -> None:
        raise NotImplementedError

    def go_to(self, day: date) -> None:
        """Move no further than the log's first day, and today."""
        earliest, today = self.workspace.journal.earliest(), self.workspace.today()
        self.day = min(max(day, self.workspace.day_of(earliest.start)), today) if earliest else today
        self.reload()

    def action_today(self) -> None:
        self.go_to(self.workspace.today())
