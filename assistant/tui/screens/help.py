"""What a page is for, and all of its keys."""

from itertools import groupby

from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Markdown, Static

from assistant.tui.base import Dialog
from assistant.tui.look import fitted, hints, styles

KEY_WIDTH, NAME_WIDTH = 9, 17


class Help(Dialog[None]):
    TITLE = "Help"
    CSS_PATH = styles("dialogs")
    BINDINGS = [
        Binding("?,q", "dismiss", "Close", id="help.close"),
        Binding("i", "switch_ids", "Ids", tooltip="Show the ids that remap keys", id="help.ids"),
    ]

    def __init__(self, about: str, commands: list[ActiveBinding]) -> None:
        super().__init__()
        self._about = about
        self._commands = commands
        self._with_ids = False

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Markdown(self._about, open_links=False)
            yield Static(self._keys(), id="keys")
        yield Static(hints(("↑↓", "Scroll"), ("i", "Ids, for remapping in the settings"), ("esc", "Close")))

    def action_switch_ids(self) -> None:
        self._with_ids = not self._with_ids
        keys = self.query_one("#keys", Static)
        keys.update(self._keys())
        keys.scroll_visible(top=True, animate=False)

    def _keys(self) -> Content:
        lines = []
        for family, commands in groupby(self._commands, _family):
            lines += [Content(), Content.styled(family, "bold $primary")]
            lines += [
                Content.assemble(
                    fitted(Content.styled(self.app.get_key_display(binding), "bold $accent"), KEY_WIDTH),
                    fitted(Content(binding.description), NAME_WIDTH),
                    (str(binding.id) if self._with_ids else binding.tooltip, "$muted"),
                )
                for _, binding, _, _ in commands
            ]
        return Content("\n").join(lines[1:])


def _family(command: ActiveBinding) -> str:
    family, _, verb = str(command.binding.id).partition(".")
    return {"go": "Go to"}.get(family, family.replace("_", " ").capitalize()) if verb else "Everywhere"
