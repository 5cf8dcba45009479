"""Days side by side, each a column that runs down through its hours in the colours of its activities."""

from datetime import date, datetime
from functools import cache
from itertools import groupby

from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from assistant.clock import HOUR, ONE_DAY
from assistant.journal.records import Activity
from assistant.journal.totals import Totals
from assistant.review.periods import Period, is_weekend, week_of
from assistant.review.typical import DAY_SECONDS, day_slots, rows_that_fit
from assistant.workspace import Workspace

AXIS = 3
HEADING = 2
Halves = tuple[Activity | None, Activity | None]
"""A character cell shows two slots of time, one above the other."""


class DayColumns(Widget, can_focus=True):
    ALLOW_SELECT = False
    COMPONENT_CLASSES = {
        "day-columns--muted",
        "day-columns--faint",
        "day-columns--chosen",
        "day-columns--today",
    }

    class Clicked(Message):
        def __init__(self, day: date) -> None:
            super().__init__()
            self.day = day

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._period = Period(workspace.today(), workspace.today())
        self._chosen = workspace.today()
        self._lines: list[list[Segment]] | None = None

    def show(self, period: Period) -> None:
        self._period, self._lines = period, None
        self.refresh()

    def choose(self, day: date) -> None:
        self._chosen = day
        self.refresh()

    def on_resize(self) -> None:
        self._lines = None

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._lines = None

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            index = (offset.x - AXIS) // self._pitch
            if 0 <= index < len(self._period.days):
                self.post_message(self.Clicked(self._period.days[index]))

    def render_line(self, y: int) -> Strip:
        if self._lines is None:
            self._lines = self._draw()
        below = self._lines[y - HEADING] if y < HEADING + len(self._lines) else []
        segments = self._heading(y) if y < HEADING else below
        return Strip(segments).adjust_cell_length(self.size.width, Style()).apply_style(self.rich_style)

    @property
    def _pitch(self) -> int:
        return max((self.size.width - AXIS + 1) // len(self._period.days), 1)

    @property
    def _width(self) -> int:
        return self._pitch - (self._pitch > 2)

    def _style(self, name: str) -> Style:
        return self.get_component_rich_style(f"day-columns--{name}")

    def _heading(self, y: int) -> list[Segment]:
        segments, today = [Segment(" " * AXIS)], self._workspace.today()
        for day in self._period.days:
            if y == 0:
                text = f"{day:%a}"[: self._width if self._pitch > 2 else 1]
            else:
                # Where numbers would run together, a week's first stands for the rest.
                landmark = day == week_of(day, self._workspace).first and abs(day - self._chosen) > ONE_DAY
                text = str(day.day) if self._pitch > 2 or day == self._chosen or landmark else ""
            style = self._style("muted") if is_weekend(day) or day > today else Style()
            if day in (self._chosen, today):
                style = self._style("chosen" if day == self._chosen else "today")
            cell = text.center(self._width) if self._width > 2 else text.ljust(self._width)
            segments += [Segment(cell[: self._width], style), Segment(" " * (self._pitch - self._width))]
        return segments

    def _draw(self) -> list[list[Segment]]:
        rows = rows_that_fit(self.size.height - HEADING)
        begins = datetime.combine(self._period.first, self._workspace.settings.day.starts.time)
        times = [ONE_DAY * row / rows for row in range(rows)]
        marked = [not time % (2 * HOUR if rows % 12 == 0 else HOUR) for time in times]
        lines = [
            [Segment(f"{begins + time:%H} " if mark else " " * AXIS, self._style("muted"))]
            for time, mark in zip(times, marked, strict=True)
        ]
        gap = Segment(" " * (self._pitch - self._width))
        for slots in day_slots(self._workspace, self._period, 2 * rows).values():
            filled = [_main_activity(slot, DAY_SECONDS / len(slots)) for slot in slots]
            cells = list(zip(filled[::2], filled[1::2], strict=True))
            for row, (halves, label) in enumerate(zip(cells, self._labels(cells), strict=True)):
                lines[row] += [self._cell(halves, label, marked[row]), gap]
        return lines

    def _labels(self, cells: list[Halves]) -> list[str]:
        """A name in the first whole cell of each block, where there is room or nothing else tells."""
        labels = []
        for (upper, lower), run in groupby(cells):
            named = upper and upper == lower and (self._width >= 5 or self.app.no_color)
            labels += [upper.name if upper and named else "", *[""] * (len(list(run)) - 1)]
        return labels

    def _cell(self, halves: Halves, label: str, marked: bool) -> Segment:
        (upper, lower), width = halves, self._width
        if upper and upper == lower:
            return Segment(set_cell_size(" " * (width > 9) + label, width), _filled(upper.colour))
        if upper:
            return Segment("▀" * width, Style(color=upper.colour, bgcolor=lower.colour if lower else None))
        if lower:
            return Segment("▄" * width, Style(color=lower.colour))
        return Segment(("·" * marked).center(width), self._style("faint"))


def _main_activity(slot: Totals, seconds: float) -> Activity | None:
    return max(slot, key=slot.__getitem__) if slot.total() >= seconds / 3 else None


@cache
def _filled(colour: str) -> Style:
    return Style(color="#14161f" if Color.parse(colour).brightness > 0.45 else "#ffffff", bgcolor=colour)
