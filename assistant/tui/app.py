"""The shell: it moves between pages, and tells the one in view when the log or the forecast has changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from textual import work
from textual.app import App
from textual.binding import Binding

from assistant.errors import DaycastError
from assistant.journal import undo
from assistant.journal.change import Change, changing
from assistant.tui.base import Page
from assistant.tui.forecasts import Forecasts
from assistant.tui.look import DARK, LIGHT, styles
from assistant.tui.places import PLACES
from assistant.tui.widgets.header import Header
from assistant.workspace import Workspace

POLL_SECONDS = 0.5


class DaycastApp(App[None]):
    TITLE = "Daycast"
    CSS_PATH = styles("app")
    MODES = {place.id: place.screen for place in PLACES if place.tab}
    DEFAULT_MODE = PLACES[0].id
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
    BINDINGS = [
        *(
            Binding(key, f"go('{place.id}')", title, show=False, tooltip=purpose, id=f"go.{place.id}")
            for place in PLACES
            for key, title, _, purpose, _ in [place]
        ),
        Binding("u", "undo", "Undo", show=False, tooltip="Take back the latest change", id="undo"),
        Binding("U,ctrl+r", "redo", "Redo", show=False, tooltip="Make an undone change again", id="redo"),
        Binding("q", "quit", "Quit", show=False, tooltip="Leave; a running entry keeps running", id="quit"),
    ]

    def __init__(self, workspace: Workspace, *, demo: bool = False) -> None:
        super().__init__()
        self.workspace = workspace
        self.demo = demo
        self.forecasts = Forecasts(workspace)
        self.badges: dict[str, str] = {}
        self._seen: object = None
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        self.theme = DARK.name

    @property
    def page(self) -> Page | None:
        return next((screen for screen in self.screen_stack if isinstance(screen, Page)), None)

    def on_ready(self) -> None:
        self.look_for_changes()
        self.set_interval(POLL_SECONDS, self.look_for_changes)

    def on_unmount(self) -> None:
        self.forecasts.close()

    def look_for_changes(self) -> None:
        """Update the page and the forecast if the log, the settings or the minute is not what it was."""
        workspace = self.workspace
        with self.reporting():
            state = workspace.journal.revision(), workspace.settings, workspace.clock.now().replace(second=0)
            if state != self._seen:
                self._seen = state
                self.update_page()
                self._renew_forecast()

    def update_page(self) -> None:
        if (page := self.page) and page.is_mounted:
            with self.reporting():
                page.query_one(Header).refresh()
                page.reload()
                if self.forecasts.latest:
                    page.show_forecast(self.forecasts.latest)

    def set_badge(self, place: str, text: str) -> None:
        """Show a word or a count beside a tab."""
        self.badges[place] = text
        if self.page:
            self.page.query(Header).refresh()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """End the block at a DaycastError, and show its sentence. Every action already runs in one."""
        try:
            yield
        except DaycastError as error:
            self.notify(str(error), severity="error", markup=False)

    @contextmanager
    def changing(self, label: str = "") -> Iterator[Change]:
        """Change the log, then say so and show it."""
        with changing(self.workspace.journal, label) as change:
            yield change
        self.say(f"{change.label}.")
        self.look_for_changes()

    def say(self, sentence: str) -> None:
        self.clear_notifications()
        self.notify(sentence, markup=False, timeout=3)

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        with self.reporting():
            return await super().run_action(*args, **kwargs)
        return True

    def action_go(self, id: str) -> None:
        place = next(place for place in PLACES if place.id == id)
        if place.tab:
            self.switch_mode(id)
        else:
            self.push_screen(place.screen())

    def action_undo(self) -> None:
        self.say(f"Undone: {undo.undo(self.workspace.journal)}.")
        self.look_for_changes()

    def action_redo(self) -> None:
        self.say(f"Redone: {undo.redo(self.workspace.journal)}.")
        self.look_for_changes()

    @work(exclusive=True, group="forecast")
    async def _renew_forecast(self) -> None:
        with self.reporting():
            forecast = await self.forecasts.renew()
            if self.page:
                self.page.show_forecast(forecast)
