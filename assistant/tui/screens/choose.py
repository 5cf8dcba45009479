"""One item from a list that typing narrows."""

from collections.abc import Mapping
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, Static

from assistant.tui.base import Dialog
from assistant.tui.look import hints, styles
from assistant.tui.widgets.table import Column, Table

Value = TypeVar("Value")


class Choose(Dialog[Value]):
    CSS_PATH = styles("form")
    BINDINGS = [Binding("down", "move(1)", show=False), Binding("up", "move(-1)", show=False)]

    def __init__(self, title: str, labels: Mapping[Value, Content], current: Value | None = None) -> None:
        super().__init__()
        self.title = title
        self._labels = labels
        self._current = current
        self._table = Table[Value](Column("", 1, grow=1))

    def body(self) -> ComposeResult:
        yield Input(placeholder="Type to narrow the list", compact=True)
        yield self._table
        yield Static(hints(("⏎", "Choose"), ("↑↓", "Move"), ("esc", "Cancel")))

    def on_mount(self) -> None:
        self._narrow("")
        if self._current is not None:
            self._table.choose(self._current)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value.strip().casefold())
        self._table.options.action_first()

    def on_input_submitted(self) -> None:
        self._table.options.action_select()

    def on_option_list_option_selected(self) -> None:
        self.dismiss(self._table.chosen)

    def action_move(self, by: int) -> None:
        options = self._table.options
        (options.action_cursor_down if by > 0 else options.action_cursor_up)()

    def _narrow(self, text: str) -> None:
        """Those with the text nearest their start come first, and then the shortest."""
        places = {value: label.plain.casefold().find(text) for value, label in self._labels.items()}
        found = [value for value, place in places.items() if place >= 0]
        if text:
            found.sort(key=lambda value: (places[value], len(self._labels[value])))
        self._table.show({value: [self._labels[value]] for value in found}, "Nothing matches.")
