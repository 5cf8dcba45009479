"""A list with headings and aligned columns, which fits itself to its width and keeps its place."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from assistant.tui.look import fitted

Key = TypeVar("Key", bound=Hashable)
Cell = str | Content | Callable[[int], Content]
"""Plain text is never read as markup. A function draws the cell at the width that it is given."""
GAP = 2


class Column(NamedTuple):
    title: str
    width: int
    right: bool = False
    grow: int = 0
    """Its part of the width that is left over."""


class Table(Vertical, Generic[Key]):
    """Its rows post OptionList's messages. Columns that do not fit are dropped from the right."""

    DEFAULT_CSS = """
    Table > Static { height: 1; color: $muted; text-wrap: nowrap; }
    Table > Static.empty { height: 1fr; text-wrap: wrap; }
    Table > OptionList, Table > OptionList:focus {
        height: 1fr; max-height: 100%; padding: 0; border: none;
        background: transparent; background-tint: transparent; text-wrap: nowrap; text-overflow: clip;
        & > .option-list--option-highlighted { text-style: none; }
    }
    """

    def __init__(self, *columns: Column, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.columns = columns
        self.options = OptionList(markup=False)
        self._heading = Static(markup=False)
        self._empty = Static(markup=False, classes="empty")
        self._rows: Mapping[Key, Sequence[Cell]] = {}
        self._drawn: list[Content] = []

    def compose(self) -> ComposeResult:
        yield from (self._empty, self._heading, self.options)

    @property
    def chosen(self) -> Key | None:
        index = self.options.highlighted
        return list(self._rows)[index] if index is not None and index < len(self._rows) else None

    def choose(self, key: Key) -> None:
        if key in self._rows:
            self.options.highlighted = list(self._rows).index(key)

    def show(self, rows: Mapping[Key, Sequence[Cell]], empty: str = "") -> None:
        chosen, index = self.chosen, self.options.highlighted or 0
        self._rows = rows
        self._empty.update(empty)
        self._empty.display = not rows
        self._heading.display = bool(rows) and any(column.title for column in self.columns)
        self.options.styles.height = "1fr" if rows else 0  # Hiding it would take the focus away.
        self._draw()
        if rows and self.options.can_focus:
            self.options.highlighted = (
                list(rows).index(chosen) if chosen in rows else min(index, len(rows) - 1)
            )

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        widths = self._widths()
        self._heading.update(self._line([column.title for column in self.columns], widths))
        lines = [self._line(cells, widths) for cells in self._rows.values()]
        if len(lines) != len(self._drawn):
            self.options.set_options(lines)
        else:
            for index, (line, old) in enumerate(zip(lines, self._drawn, strict=True)):
                if not line.is_same(old):
                    self.options.replace_option_prompt_at_index(index, line)
        self._drawn = lines

    def _widths(self) -> list[int]:
        room = self.content_size.width + GAP - (len(self._rows) >= self.content_size.height)  # The scrollbar.
        columns = list(self.columns)
        while (spare := room - sum(column.width + GAP for column in columns)) < 0 and len(columns) > 1:
            columns.pop()
        parts = sum(column.grow for column in columns) or 1
        return [column.width + spare * column.grow // parts for column in columns]

    def _line(self, cells: Sequence[Cell], widths: list[int]) -> Content:
        drawn = []
        for cell, width, column in zip(cells, widths, self.columns, strict=False):
            text = Content(cell) if isinstance(cell, str) else cell(width) if callable(cell) else cell
            drawn.append(fitted(text.pad_left(max(width - text.cell_length, 0) * column.right), width))
        return Content(" " * GAP).join(drawn)
