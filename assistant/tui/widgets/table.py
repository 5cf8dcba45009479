"""A list with headings and aligned columns, which fits itself to its width and keeps its place."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from assistant.journal.records import Activity
from assistant.tui.look import fitted, named

Key = TypeVar("Key", bound=Hashable)
Cell = str | Content | Activity | Callable[[int], Content]
"""Plain text is never read as markup. A function draws the cell at the width that it is given."""
GAP = 2


class Column(NamedTuple):
    title: str
    width: int
    """At least. A column that does not grow is also as wide as its widest cell."""
    right: bool = False
    grow: int = 0
    """Its part of the width that is left over, as far as it needs it."""
    most: int = 200
    """The widest that a drawn cell is of use."""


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
        if not rows:
            self._empty.update(empty)
        self._empty.display = not rows
        self._heading.display = bool(rows) and any(column.title for column in self.columns)
        self.options.styles.height = "1fr" if rows else 0  # Hiding it would take the focus away.
        self._draw()
        if rows and self.options.can_focus:
            places = (place for place, key in enumerate(rows) if key == chosen)
            self.options.highlighted = next(places, min(index, len(rows) - 1))

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        widths = self._widths()
        self._heading.update(self._line([column.title for column in self.columns], widths), layout=False)
        lines = [self._line(cells, widths) for cells in self._rows.values()]
        if len(lines) != len(self._drawn):
            self.options.set_options(lines)
        else:
            for index, (line, old) in enumerate(zip(lines, self._drawn, strict=True)):
                if not line.is_same(old):
                    self.options.replace_option_prompt_at_index(index, line)
        self._drawn = lines

    def _widths(self) -> list[int]:
        size = self.content_size
        scrollbar = len(self._rows) > size.height - self._heading.display
        needs = [
            max([len(column.title), *(_need(cells[index], column.most) for cells in self._rows.values())])
            for index, column in enumerate(self.columns)
        ]
        widths = [
            column.width if column.grow else max(column.width, need)
            for column, need in zip(self.columns, needs, strict=True)
        ]
        while (spare := size.width - scrollbar - sum(widths) - GAP * (len(widths) - 1)) < 0 and widths[1:]:
            widths.pop()
        # Those that need least go first, so that what they leave goes to the others.
        growing = sorted(
            (index for index in range(len(widths)) if self.columns[index].grow), key=needs.__getitem__
        )
        for place, index in enumerate(growing):
            share = spare * self.columns[index].grow // sum(self.columns[i].grow for i in growing[place:])
            extra = max(min(share, needs[index] - widths[index]), 0)
            widths[index], spare = widths[index] + extra, spare - extra
        return widths

    def _line(self, cells: Sequence[Cell], widths: list[int]) -> Content:
        drawn = []
        for cell, width, column in zip(cells, widths, self.columns, strict=False):
            text = _content(cell, width)
            drawn.append(fitted(text.pad_left(max(width - text.cell_length, 0) * column.right), width))
        return Content(" " * GAP).join(drawn)


def _content(cell: Cell, width: int) -> Content:
    if isinstance(cell, Activity):
        return named(cell, width=width)
    return Content(cell) if isinstance(cell, str) else cell(width) if callable(cell) else cell


def _need(cell: Cell, most: int) -> int:
    if isinstance(cell, Activity):
        return named(cell).cell_length
    return cell_len(cell) if isinstance(cell, str) else most if callable(cell) else cell.cell_length
