"""What every screen is built on."""

from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen, Screen

from assistant.tui.widgets.footer import Footer
from assistant.tui.widgets.header import Header
from assistant.tui.widgets.prompt import Prompt
from assistant.workspace import Workspace

if TYPE_CHECKING:
    from assistant.outlook.forecast import Forecast
    from assistant.tui.app import DaycastApp

Result = TypeVar("Result")


def key(
    keys: str,
    action: str,
    name: str,
    tooltip: str,
    id: str,
    *,
    show: bool = False,
    group: Binding.Group | None = None,
) -> Binding:
    """A binding that acts before the next key is read, so that typing ahead lands where it should."""
    return Binding(
        keys, action, name, show or bool(group), priority=True, tooltip=tooltip, id=id, group=group
    )


class Page(Screen[None]):
    """A tab of the app: `body` between the shared header and footer."""

    app: "DaycastApp"
    HELP: ClassVar[str] = ""
    """Markdown, which help shows above the page's keys."""

    @property
    def workspace(self) -> Workspace:
        return self.app.workspace

    def compose(self) -> ComposeResult:
        yield Header()
        with Vertical(id="body"):
            yield from self.body()
        yield Prompt()
        yield Footer()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def reload(self) -> None:
        """Read the log again: the page has come into view, or the log, the settings or the minute changed."""

    def show_choices(self) -> None:
        """What the user might start now is known, ahead of the rest of the forecast."""

    def show_forecast(self, forecast: "Forecast") -> None:
        """A fresh forecast is here, with its summary worked out."""

    def on_screen_resume(self) -> None:
        self.app.update_page()


class Dialog(ModalScreen[Result | None]):
    """A titled box over the page. Escape closes it with None."""

    app: "DaycastApp"
    BINDINGS = [Binding("escape", "dismiss", "Cancel", id="dialog.cancel")]

    @property
    def workspace(self) -> Workspace:
        return self.app.workspace

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = Content(self.title or "")
            yield from self.body()

    def body(self) -> ComposeResult:
        raise NotImplementedError
