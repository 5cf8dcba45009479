"""Every screen that can be reached from anywhere: the header, the palette and help list these."""

from importlib import import_module
from typing import Any, NamedTuple

from textual.screen import Screen


class Place(NamedTuple):
    key: str
    title: str
    address: str
    """`module:Class` under `assistant.tui.screens`, imported when first opened."""
    purpose: str
    tab: bool = True
    """A tab is a Page, which keeps its state. Anything else is a Dialog, opened over the current page."""

    @property
    def id(self) -> str:
        return self.title.lower().replace(" ", "_")

    def screen(self) -> Screen[Any]:
        module, name = self.address.split(":")
        screen: Screen[Any] = getattr(import_module(f"assistant.tui.screens.{module}"), name)()
        return screen


PLACES = [
    Place("T", "Today", "today:TodayPage", "The day's timeline, and what comes next"),
    Place("F", "Forecast", "forecast:ForecastPage", "The odds of each activity through the day"),
    Place("R", "Review", "review.page:ReviewPage", "Weeks, months, trends, notes and the forecast's record"),
    Place("G", "Goals", "goals:GoalsPage", "Daily and weekly goals and limits"),
    Place("A", "Activities", "activities:ActivitiesPage", "Rename, merge, colour and archive activities"),
    Place("K", "Tasks", "tasks:TasksPage", "Name what your home and computer see you do"),
    Place("I", "Inbox", "inbox:InboxPage", "Notifications that were sent, held or dropped, and why"),
    Place("S", "Settings", "settings:SettingsPage", "Prompts, reminders and everything else"),
    Place("M", "Import", "importing:ImportDialog", "Bring in history from a file", tab=False),
    Place("E", "Export", "exporting:ExportDialog", "Write the log or the forecast to a file", tab=False),
]
