"""The day's timeline, and what comes next."""

from textual.app import ComposeResult
from textual.widgets import Static

from assistant.tui.base import Page


class TodayPage(Page):
    def body(self) -> ComposeResult:
        yield Static("Today")
