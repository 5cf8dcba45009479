"""Days side by side, each a column that runs down through its hours in the colours of its activities."""

from bisect import bisect_right
from datetime import date, datetime
from functools import cache
from itertools import accumulate, groupby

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
from assistant.review.short_names import short_name
from assistant.review.typical import DAY_SECONDS, day_slots
from assistant.workspace import Workspace

AXIS = 4
HEADING = 2
ROWS = (1, 4, 8, 12, 16, 18, 20, 24, 30, 32, 36, 40, 48, 72, 96)
"""Numbers of rows in which whole hours keep falling on the start of one."""
ROOM_FOR_NAMES = 6
Halves = tuple[Activity | None, Activity | None]
"""A character cell shows two slots of time, one above the other."""


class DayColumns(Widget, can_focus=True):
    ALLOW_SELECT = False
    COMPONENT_CLASSES = {f"day-columns--{name}" for name in ("muted", "faint", "chosen", "today")}

    class Clicked(Message):
        def __init__(self, day: date) -> None:
            super().__init__()
            self.day = day

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._chosen = workspace.today()
        self._period = Period(self._chosen, self._chosen)
        self._width = 1
        self._gaps: dict[date, int] = {}
        """The cells left blank after each day."""
        self._lines: list[Strip] | None = None

    def show(self, period: Period) -> None:
        self._period, self._lines = period, None
        self.refresh()

    def choose(self, day: date) -> None:
        self._chosen = day
        self.refresh()

    def on_resize(self) -> None:
        self.show(self._period)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._lines = None

    def on_click(self, event: events.Click) -> None:
        edges = list(accumulate((self._width + gap for gap in self._gaps.values()), initial=AXIS))
        if (offset := event.get_content_offset(self)) is not None and AXIS <= offset.x < edges[-1]:
            self.post_message(self.Clicked(self._period.days[bisect_right(edges, offset.x) - 1]))

    def render_line(self, y: int) -> Strip:
        if self._lines is None:
            self._lay_out()
            self._lines = [self._strip(segments) for segments in self._draw()]
        if y < HEADING:
            return self._strip(self._heading(y))
        return self._lines[y - HEADING] if y - HEADING < len(self._lines) else self._strip([])

    def _strip(self, segments: list[Segment]) -> Strip:
        return Strip(segments).adjust_cell_length(self.size.width, self.rich_style)

    def _style(self, name: str) -> Style:
        return self.get_component_rich_style(f"day-columns--{name}")

    def _lay_out(self) -> None:
        """What is left after equal columns goes between the weeks."""
        days = self._period.days
        pitch, spare = divmod(max(self.size.width - AXIS, len(days)), len(days))
        week_ends = [day for day in days[:-1] if day == week_of(day, self._workspace).last]
        between = min(spare // max(len(week_ends), 1), 2)
        self._width = pitch - (pitch > 2)
        self._gaps = {day: (pitch > 2) + between * (day in week_ends) for day in days}

    def _heading(self, y: int) -> list[Segment]:
        plain, today, width = self.rich_style, self._workspace.today(), self._width
        segments = [Segment(" " * AXIS, plain)]
        for day, gap in self._gaps.items():
            if y == 0:
                text = f"{day:%a}"[: width if gap and width > 2 else 1]
            else:
                # Where numbers would run together, a week's first stands for the rest.
                landmark = day == week_of(day, self._workspace).first and day + ONE_DAY != self._chosen
                text = str(day.day) if all(self._gaps.values()) or day == self._chosen or landmark else ""
            style = self._style("muted") if is_weekend(day) or day > today else plain
            if day in (self._chosen, today):
                style = self._style("chosen" if day == self._chosen else "today")
            segments += [Segment(f"{text:^{width}}"[-width:], style), Segment(" " * gap, plain)]
        return segments

    def _draw(self) -> list[list[Segment]]:
        rows = max(rows for rows in ROWS if rows <= max(self.size.height - HEADING, 1))
        begins = datetime.combine(self._period.first, self._workspace.settings.day.starts.time)
        times = [ONE_DAY * row / rows for row in range(rows)]
        marked = [not time % (2 * HOUR if rows % 12 == 0 else HOUR) for time in times]
        lines = [
            [Segment(f" {begins + time:%H} " if mark else " " * AXIS, self._style("muted"))]
            for time, mark in zip(times, marked, strict=True)
        ]
        paper, faint = self.background_colors[1], self._style("faint")
        for day, slots in day_slots(self._workspace, self._period, 2 * rows).items():
            filled = [_main_activity(slot, DAY_SECONDS / len(slots)) for slot in slots]
            cells = list(zip(filled[::2], filled[1::2], strict=True))
            gap = [Segment(" " * self._gaps[day], self.rich_style)] if self._gaps[day] else []
            for row, (halves, label) in enumerate(zip(cells, self._labels(cells), strict=True)):
                if not any(halves):
                    lines[row].append(Segment(f"{'·' * marked[row]:^{self._width}}", faint))
                elif self._width >= ROOM_FOR_NAMES:
                    # As on the timeline: a solid edge, and a tint that the name can be read on.
                    lines[row].append(_block(halves, "", 1, paper, 1))
                    lines[row].append(_block(halves, label, self._width - 1, paper, 0.4))
                else:
                    # Columns that touch are told apart by their shade.
                    shade = 0.8 - 0.12 * (day.day % 2) * (not all(self._gaps.values()))
                    lines[row].append(_block(halves, label, self._width, paper, shade))
                lines[row] += gap
        return lines

    def _labels(self, cells: list[Halves]) -> list[str]:
        """A name in the first whole cell of each block, where there is room or nothing else tells."""
        labels, wanted = [], self._width >= ROOM_FOR_NAMES or self.app.no_color
        for (upper, lower), run in groupby(cells):
            labels.append(upper.name if wanted and upper and upper == lower else "")
            labels += [""] * (len(list(run)) - 1)
        return labels


def _main_activity(slot: Totals, seconds: float) -> Activity | None:
    return max(slot, key=slot.__getitem__) if slot.total() >= seconds / 3 else None


def _block(halves: Halves, label: str, width: int, paper: Color, strength: float) -> Segment:
    upper, lower = (half.colour if half else None for half in halves)
    text = _label(label, width) if upper == lower else "▀" * width
    return Segment(text, _inked(upper, lower, paper, strength))


def _label(name: str, width: int) -> str:
    margin = width > 10
    return set_cell_size(" " * margin + (short_name(name, width - margin) if width > 3 else name), width)


@cache
def _inked(upper: str | None, lower: str | None, paper: Color, strength: float) -> Style:
    above, below = (paper.blend(Color.parse(half), strength) if half else paper for half in (upper, lower))
    return Style.from_color(
        (below.get_contrast_text() if upper == lower else above).rich_color, below.rich_color
    )
