"""The app: it moves between pages, and tells the one in view when the log or the forecast has changed."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from typing import TYPE_CHECKING

from textual import work
from textual.binding import Binding
from textual.keys import format_key

from assistant.errors import DaycastError
from assistant.journal import undo
from assistant.journal.notices import count_waiting
from assistant.outlook.answers import Supposed
from assistant.tui.answering import Answering
from assistant.tui.forecasts import Forecasts
from assistant.tui.look import DARK, LIGHT, styles
from assistant.tui.places import PLACES
from assistant.tui.shell import anywhere
from assistant.tui.widgets.header import Header
from assistant.workspace import Workspace

if TYPE_CHECKING:
    from textual.command import Provider

POLL_SECONDS = 0.5
FRAME = 1 / 60
WAIT_FOR_WRITER = 0.3
"""Seconds. An edit is refused, and the screen goes on, while something as long as an import is written."""


def _palette() -> type["Provider"]:
    from assistant.tui.palette import Commands

    return Commands


class DaycastApp(Answering):
    TITLE = "Daycast"
    CSS_PATH = styles("app")
    COMMANDS = {_palette}
    MODES = {place.id: place.screen for place in PLACES if place.tab}
    DEFAULT_MODE = PLACES[0].id
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
    BINDINGS = [
        *(anywhere(p.key, f"go('{p.id}')", p.title, p.purpose, f"go.{p.id}") for p in PLACES),
        anywhere("u", "undo", "Undo", "Take back the latest change", "undo"),
        anywhere("U,ctrl+r", "redo", "Redo", "Make an undone change again", "redo"),
        anywhere("?", "help", "Help", "Explain this page and its keys", "help"),
        anywhere("ctrl+p,:", "command_palette", "Commands", "Search for a command", "palette"),
        anywhere("ctrl+t", "switch_theme", "Theme", "Switch between dark and light", "theme"),
        anywhere("q", "quit", "Quit", "Leave; a running entry keeps running", "quit"),
    ]

    def __init__(
        self, workspace: Workspace, *, demo: bool = False, companion: Callable[[], None] | None = None
    ) -> None:
        """`companion` is called on a thread of its own once the first forecast is in."""
        super().__init__()
        self.workspace = workspace
        workspace.journal.wait_at_most(WAIT_FOR_WRITER)
        self.demo = demo
        self._companion = companion
        self.forecasts = Forecasts(workspace)
        self.badges: dict[str, str] = {}
        self._seen: object = None
        self._problem = ""
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self._settings = workspace.settings.app
        self.theme = self._settings.theme

    async def on_ready(self) -> None:
        self._remap_keys()
        self.look_for_changes()
        self.set_interval(POLL_SECONDS, self._poll)
        if not (self.demo or self.workspace.home.settings.exists()):
            from assistant.tui.screens.first_run import FirstRun

            await self.open(FirstRun())

    def on_unmount(self) -> None:
        self.forecasts.close()

    def look_for_changes(self) -> None:
        """Update the page and the forecast if the log, the settings or the minute is not what it was."""
        workspace = self.workspace
        if workspace.settings.app != self._settings:
            self._settings = workspace.settings.app
            self.theme = self._settings.theme
            self._remap_keys()
        state = workspace.journal.revision(), workspace.settings, workspace.clock.now().replace(second=0)
        if state != self._seen:
            self._seen = state
            self.update_page()
            self._renew_forecast()
        else:
            self.show_question()
        self.set_badge("inbox", str(count_waiting(workspace.journal) or ""))

    def update_page(self) -> None:
        if page := self.page:
            with self.reporting():
                page.query_one(Header).refresh()
                self.show_question()
                page.reload()
                if self.forecasts.latest:
                    page.show_forecast(self.forecasts.latest)

    def set_badge(self, place: str, text: str) -> None:
        """Show a word or a count beside a tab."""
        if self.badges.get(place, "") != text:
            self.badges[place] = text
            if self.page:
                self.page.query_one(Header).refresh()

    def suppose(self, what_if: list[Supposed]) -> None:
        if what_if != self.forecasts.what_if:
            self.forecasts.what_if = what_if
            self._renew_forecast()

    def open_day(self, day: date, at: datetime | None = None) -> None:
        """Show a day on the timeline, with whatever lies at a moment selected."""
        from assistant.tui.widgets.timeline import Timeline

        self.switch_mode(self.DEFAULT_MODE)
        self.screen.query_one(Timeline).show_day(day, at)

    def key_of(self, id: str) -> str:
        """The key of one of the app's or the page's commands, which the user may have remapped."""
        bindings = Binding.make_bindings(
            [*Answering.BINDINGS, *self.BINDINGS, *(self.page.BINDINGS if self.page else ())]
        )
        usual = next((binding.key for binding in bindings if binding.id == id), "")
        return format_key(self._settings.keys.get(id, usual).split(",")[0])

    async def action_go(self, id: str) -> None:
        place = next(place for place in PLACES if place.id == id)
        await (self.switch_mode(id) if place.tab else self.open(place.screen()))

    def action_undo(self) -> None:
        self.done(f"Undone: {undo.undo(self.workspace.journal)}.", undoable=False)

    def action_redo(self) -> None:
        self.done(f"Redone: {undo.redo(self.workspace.journal)}.")

    async def action_help(self) -> None:
        from assistant.tui.screens.help import Help

        await self.open(Help(self.page.HELP if self.page else "", self.commands(page_first=True)))

    def action_switch_theme(self) -> None:
        from assistant.settings.editing import save_settings

        other = LIGHT if self.current_theme.dark else DARK
        save_settings(self.workspace.home.settings, {"app.theme": other.name})
        self._poll()

    def _poll(self) -> None:
        """Follow other processes. A lasting problem, such as a broken settings file, is told once."""
        problem = ""
        for step in (self.workspace.reload_settings, self.look_for_changes):
            try:
                step()
            except (DaycastError, OSError) as error:
                problem = str(error)
        if problem and problem != self._problem:
            self.notify(problem, severity="error", markup=False, timeout=15)
        self._problem = problem

    def _remap_keys(self) -> None:
        self.set_keymap(self._settings.keys)
        if self._settings.keys:
            self._check_keys()

    @work(exclusive=True, group="keys")
    async def _check_keys(self) -> None:
        from assistant.tui.remapping import require_known

        with self.reporting():
            await asyncio.to_thread(require_known, self._settings.keys)

    def _show_choices(self) -> None:
        if self.page:
            self.page.show_choices()

    @work(exclusive=True, group="forecast")
    async def _renew_forecast(self) -> None:
        await asyncio.sleep(FRAME)  # The change is drawn first, as the two threads would slow each other.
        with suppress(DaycastError):  # Its sentence stands where the forecast would.
            forecast = await self.forecasts.renew(self._show_choices)
            if self.page:
                self.page.show_forecast(forecast)
        if companion := self._companion:
            self._companion = None
            self.run_worker(companion, thread=True)
