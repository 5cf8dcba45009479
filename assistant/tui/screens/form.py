"""Dialogs that are filled in and saved. What is wrong shows in place, and what was typed stays."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input, Static

from assistant.errors import DaycastError
from assistant.tui.base import Dialog
from assistant.tui.look import hints, styles


class Form(Dialog[bool]):
    CSS_PATH = styles("form")
    HINTS: tuple[tuple[str, str], ...] = (("⏎", "Save"), ("esc", "Cancel"))
    BINDINGS = [
        Binding("enter", "submit", "Save", priority=True, id="form.save"),
        Binding("down", "app.focus_next", "Next field", show=False, priority=True),
        Binding("up", "app.focus_previous", "Previous field", show=False, priority=True),
    ]

    def body(self) -> ComposeResult:
        yield from self.fields()
        yield Static(markup=False, id="problem", classes="error")
        yield Static(hints(*self.HINTS), id="hints")

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def save(self) -> None:
        raise NotImplementedError

    def action_submit(self) -> None:
        try:
            self.save()
        except DaycastError as error:
            self.query_one("#problem", Static).add_class("-shown").update(str(error))
        else:
            self.dismiss(True)

    def on_input_changed(self) -> None:
        self.query_one("#problem").remove_class("-shown")


class Ask(Form):
    """One line of text, which `apply` acts on or refuses."""

    def __init__(
        self, title: str, value: str, apply: Callable[[str], None], hint: str = "", *, verb: str = "Save"
    ) -> None:
        super().__init__()
        self.HINTS = (("⏎", verb), ("esc", "Cancel"))
        self.title = title
        self._input = Input(value, compact=True)
        self._apply = apply
        self._hint = hint

    def fields(self) -> ComposeResult:
        if self._hint:
            yield Static(self._hint, markup=False, classes="muted explanation")
        yield self._input

    def save(self) -> None:
        self._apply(self._input.value)


def field(label: str, editor: Widget) -> Horizontal:
    return Horizontal(Static(label, markup=False, classes="label"), editor, classes="field")
