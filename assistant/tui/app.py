"""The app: it moves between pages, and tells the one in view when the log or the forecast has changed."""

from contextlib import suppress
from datetime import date, datetime
from typing import TYPE_CHECKING

from textual import work
from textual.binding import Binding
from textual.keys import format_key

from assistant.agent import replies
from assistant.errors import DaycastError
from assistant.journal import undo
from assistant.outlook.answers import Supposed
from assistant.tui.forecasts import Forecasts
from assistant.tui.look import DARK, LIGHT, styles
from assistant.tui.places import PLACES
from assistant.tui.shell import Shell
from assistant.tui.widgets.header import Header
from assistant.tui.widgets.prompt import ANSWER_KEYS, Prompt
from assistant.workspace import Workspace

if TYPE_CHECKING:
    from textual.command import Provider

    from assistant.journal.notices import Notice

POLL_SECONDS = 0.5
_NEED_A_PROMPT = {"answer", "answer_other", "snooze", "dismiss_prompt"}


def _bound(keys: str, action: str, name: str, tooltip: str, id: str) -> Binding:
    return Binding(keys, action, name, show=False, tooltip=tooltip, id=id)


def _palette() -> type["Provider"]:
    from assistant.tui.palette import Commands

    return Commands


class DaycastApp(Shell):
    TITLE = "Daycast"
    CSS_PATH = styles("app")
    COMMANDS = {_palette}
    MODES = {place.id: place.screen for place in PLACES if place.tab}
    DEFAULT_MODE = PLACES[0].id
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
    BINDINGS = [
        *(_bound(p.key, f"go('{p.id}')", p.title, p.purpose, f"go.{p.id}") for p in PLACES),
        _bound("u", "undo", "Undo", "Take back the latest change", "undo"),
        _bound("U,ctrl+r", "redo", "Redo", "Make an undone change again", "redo"),
        _bound("?", "help", "Help", "Explain this page and its keys", "help"),
        _bound("ctrl+p,:", "command_palette", "Commands", "Search for a command", "palette"),
        _bound("ctrl+t", "switch_theme", "Theme", "Switch between dark and light", "theme"),
        _bound("q", "quit", "Quit", "Leave; a running entry keeps running", "quit"),
        *(
            _bound(key, f"answer({n})", f"Answer {n + 1}", "Answer the question", f"prompt.answer_{n + 1}")
            for n, key in enumerate(ANSWER_KEYS)
        ),
        _bound("Y", "answer_other", "Other answer", "Answer with any activity", "prompt.other"),
        _bound("L", "snooze", "Later", "Ask the question again later", "prompt.snooze"),
        _bound("D", "dismiss_prompt", "Dismiss", "Leave the question unanswered", "prompt.dismiss"),
    ]

    def __init__(self, workspace: Workspace, *, demo: bool = False) -> None:
        super().__init__()
        self.workspace = workspace
        self.demo = demo
        self.forecasts = Forecasts(workspace)
        self.badges: dict[str, str] = {}
        self._prompt: Notice | None = None
        self._seen: object = None
        self._problem = ""
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self._settings = workspace.settings.app
        self.theme = self._settings.theme

    async def on_ready(self) -> None:
        self.set_keymap(self._settings.keys)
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
            self.set_keymap(self._settings.keys)
        state = workspace.journal.revision(), workspace.settings, workspace.clock.now().replace(second=0)
        self._prompt = replies.open_prompt(workspace)
        if state != self._seen:
            self._seen = state
            self.update_page()
            self.call_after_refresh(self._renew_forecast)
        elif self.page:
            self.page.query_one(Prompt).show(self._prompt)

    def update_page(self) -> None:
        if page := self.page:
            with self.reporting():
                page.query_one(Header).refresh()
                page.query_one(Prompt).show(self._prompt)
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
        bindings = Binding.make_bindings([*self.BINDINGS, *(self.page.BINDINGS if self.page else ())])
        usual = next((binding.key for binding in bindings if binding.id == id), "")
        return format_key(self._settings.keys.get(id, usual).split(",")[0])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "answer":
            return bool(self._prompt and parameters[0] in range(len(self._prompt.options)))
        return bool(self._prompt) or action not in _NEED_A_PROMPT

    async def action_go(self, id: str) -> None:
        place = next(place for place in PLACES if place.id == id)
        await (self.switch_mode(id) if place.tab else self.open(place.screen()))

    def action_undo(self) -> None:
        self._done(f"Undone: {undo.undo(self.workspace.journal)}.")

    def action_redo(self) -> None:
        self._done(f"Redone: {undo.redo(self.workspace.journal)}.")

    async def action_help(self) -> None:
        from assistant.tui.screens.help import Help

        await self.open(Help(self.page.HELP if self.page else "", self.commands(page_first=True)))

    def action_switch_theme(self) -> None:
        from assistant.settings.editing import save_settings

        other = LIGHT if self.current_theme.dark else DARK
        save_settings(self.workspace.home.settings, {"app.theme": other.name})
        self._poll()

    def action_answer(self, answer: int | str) -> None:
        self._done(replies.answer(self.workspace, answer))

    async def action_answer_other(self) -> None:
        from assistant.tui.screens.picker import Picker

        await self.open(Picker(self._prompt.title if self._prompt else ""), self.action_answer)

    def action_snooze(self) -> None:
        self._done(replies.snooze(self.workspace))

    def action_dismiss_prompt(self) -> None:
        self._done(replies.dismiss(self.workspace))

    def _done(self, sentence: str) -> None:
        self.say(sentence)
        self.look_for_changes()

    def _poll(self) -> None:
        """Follow other processes. A lasting problem, such as a broken settings file, is told once."""
        problem = ""
        for step in (self.workspace.reload_settings, self.look_for_changes):
            try:
                step()
            except DaycastError as error:
                problem = str(error)
        if problem and problem != self._problem:
            self.notify(problem, severity="error", markup=False, timeout=15)
        self._problem = problem

    @work(exclusive=True, group="forecast")
    async def _renew_forecast(self) -> None:
        with suppress(DaycastError):  # Its sentence stands where the forecast would.
            forecast = await self.forecasts.renew()
            if self.page:
                self.page.show_forecast(forecast)
