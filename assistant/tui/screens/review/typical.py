"""A typical weekday and weekend day."""

from datetime import datetime

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from assistant import wording
from assistant.clock import ONE_DAY
from assistant.journal.records import Activity
from assistant.journal.totals import Totals
from assistant.review.bars import stacked
from assistant.review.report import added
from assistant.review.typical import DAY_SECONDS, Typical, typical, typical_period
from assistant.tui.base import key
from assistant.tui.look import named
from assistant.tui.screens.review.view import PAGING, View
from assistant.tui.widgets.meters import TotalsTable

NAMES = ("Weekday", "Weekend")
ROWS = (1, 4, 8, 12, 16, 24, 32, 48, 96)
"""Numbers of rows that each start on a quarter of an hour."""
PAGE = 28 * ONE_DAY
TOTALS_WIDTH = 34


class TypicalView(View, can_focus=True):
    TITLE, PURPOSE = "Typical", "A typical weekday and weekend day"
    BINDINGS = [
        key("space", "flip", "Clock/totals", "Show the hours, or the time a day", "typical.flip", show=True),
        key("left,[", "page(-1)", "Earlier", "Four weeks back", "typical.earlier", group=PAGING),
        key("right,]", "page(1)", "Later", "Four weeks on", "typical.later", group=PAGING),
        key("t", "today", "Today", "Come back to today", "typical.now", show=True),
    ]

    def compose(self) -> ComposeResult:
        for _ in NAMES:
            with Vertical(classes="card"):
                yield Static(classes="hours")
                yield TotalsTable()

    def on_resize(self) -> None:
        self.reload()

    def reload(self) -> None:
        if not self.size:
            return  # It is drawn once it has been given its size.
        period = typical_period(self.workspace, self.day)
        found = typical(
            self.workspace, period, max(rows for rows in ROWS if rows <= max(self.size.height - 2, 1))
        )
        begins = datetime.combine(period.first, self.workspace.settings.day.starts.time)
        until = wording.day(period.last, self.workspace.today())
        for name, day, card in zip(NAMES, found, self.query(".card"), strict=True):
            card.border_title = name
            card.border_subtitle = f"{wording.count(day.days, 'day')} up to {until}" if day.days else ""
            hours, table = card.query_one(".hours", Static), card.query_one(TotalsTable)
            width = self.size.width // 2 - 4 - (TOTALS_WIDTH if self.screen.has_class("-wide") else 0)
            hours.set_class(not day.days, "empty")
            hours.update(
                _hours(day, begins, width) if day.days else f"No finished {name.lower()} in these eight weeks"
            )
            table.show_totals(added(day.slots), day.days)

    def action_flip(self) -> None:
        self.toggle_class("-totals")

    def action_page(self, by: int) -> None:
        self.go_to(self.day + by * PAGE)


def _hours(day: Typical, begins: datetime, width: int) -> Content:
    """A row for each slot: how its time was shared, and what had the most."""
    order = [activity for activity, _ in added(day.slots).most_common()]
    seconds = day.days * DAY_SECONDS / len(day.slots)
    names = min(width // 3 + 2, 32)
    lines = []
    for index, slot in enumerate(day.slots):
        time = (f"{begins + ONE_DAY * index / len(day.slots):%H:%M} ", "$muted")
        line = Content.assemble(
            time, _shares(slot, order, max(seconds, slot.total()), width - names - 12), " "
        )
        for activity, most in slot.most_common(1):
            line += Content.styled(f"{min(most / seconds, 1):4.0%} ", "$muted") + named(activity, width=names)
        lines.append(line)
    return Content("\n").join(lines)


def _shares(slot: Totals, order: list[Activity], seconds: float, width: int) -> Content:
    present = [activity for activity in order if activity in slot]
    widths = stacked((slot[activity] for activity in present), width / seconds)
    parts = [("█" * cells, activity.colour) for activity, cells in zip(present, widths, strict=True)]
    return Content.assemble(*parts, ("·" * (width - sum(widths)), "$faint"))
