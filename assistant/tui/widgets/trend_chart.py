"""One activity's time in each day, week or month, as upright bars."""

from math import ceil

from textual.content import Content
from textual.widget import Widget

from assistant.journal.goals import Goal
from assistant.journal.records import Activity
from assistant.review.bars import column
from assistant.review.report import length
from assistant.review.trends import Step, Unit, record

STEPS = {Unit.DAY: 28, Unit.WEEK: 12, Unit.MONTH: 12}
"""As many as fit 80 columns."""
AXIS = 9
_MARKS = {True: ("✓", "$success"), False: ("✗", "$error"), None: (" ", "")}


class TrendChart(Widget):
    """A step that is not whole is paler. A goal adds a line at its amount, and a mark under each bar."""

    DEFAULT_CSS = "TrendChart { text-wrap: nowrap; text-overflow: clip; }"
    _shown: tuple[Activity, list[Step], Goal | None] | None = None

    def show(self, activity: Activity, history: list[Step], goal: Goal | None = None) -> None:
        self._shown = activity, history, goal
        self.refresh()

    def render(self) -> Content:
        if not self._shown or self.size.height < 3:
            return Content()
        activity, history, goal = self._shown
        amounts, wanted = (
            [step.totals[activity] for step in history],
            goal.amount.total_seconds() if goal else 0,
        )
        rows, top = self.size.height - 1 - bool(goal), max(*amounts, wanted, 1)
        pitch = max(min((self.size.width - AXIS) // len(history), 16), 1)
        width = pitch - (pitch > 1) - (pitch > 8)
        line = min(int(rows * (1 - wanted / top)), rows - 1) if goal else None
        scale = {0: top} | ({rows // 2: top * (rows - rows // 2) / rows} if line is None else {line: wanted})
        columns, lines = [column(amount / top, rows) for amount in amounts], []
        for row in range(rows):
            blank = "╌" if row == line else " "
            parts = [(f"{length(scale[row]) if row in scale else '':>{AXIS - 1}} ", "$muted")]
            for step, each in zip(history, columns, strict=True):
                block = each[row].strip() * width
                parts.append((block, activity.colour if step.whole else f"{activity.colour} 45%"))
                parts.append((blank * (pitch - len(block)), "$muted" * (row == line)))
            lines.append(Content.assemble(*(part for part in parts if part[0])))
        if goal:
            marks = (_MARKS[met] for met in record(goal, history))
            lines.append(
                Content.assemble(
                    " " * AXIS, *((mark.center(width).ljust(pitch), colour) for mark, colour in marks)
                )
            )
        return Content("\n").join([*lines, Content.styled(" " * AXIS + _dates(history, pitch), "$muted")])


def _dates(history: list[Step], pitch: int) -> str:
    """As many as have room."""
    labels = [
        f"{first:%b}" if (last - first).days > 7 else f"{first.day} {first:%b}"
        for (first, last), *_ in history
    ]
    every = ceil((max(map(len, labels)) + 1) / pitch)
    return "".join(label.ljust(every * pitch) for label in labels[::every]).rstrip()
