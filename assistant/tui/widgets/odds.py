"""The forecast as one ridge for each activity: its odds, from now to the end of the day."""

from collections import defaultdict
from datetime import datetime
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from textual import events, work
from textual.content import Content
from textual.widget import Widget

from assistant.clock import HOUR
from assistant.journal.records import Activity
from assistant.tui.day.rows import next_step
from assistant.tui.look import fitted, named

if TYPE_CHECKING:
    from assistant.outlook.forecast import Forecast
    from assistant.tui.app import DaycastApp

LEVELS = " ▁▂▃▄▅▆▇█"
NAME_WIDTH, ODDS_WIDTH = 18, 5
TALLEST_RIDGE, MOST_RIDGES = 10, 14
TICKS = [HOUR * hours for hours in (0.25, 1, 2, 3, 6)]
FAINTEST_PEAK = 0.05


class Ridges(NamedTuple):
    times: list[datetime]
    """One for each column."""
    odds: dict[Activity, list[float]]
    """From the activity that fills the most time to the one that fills the least."""


def ridges(forecast: "Forecast", times: list[datetime]) -> Ridges:
    columns = [dict(slot.choices) for slot in forecast.slots(times)]
    filled: dict[Activity, float] = defaultdict(float)
    for column in columns:
        for activity, odds in column.items():
            filled[activity] += odds**2  # Squared, so that a short sure meal outranks a day-long maybe.
    rows = {
        activity: [column.get(activity, 0.0) for column in columns]
        for activity in sorted(filled, key=lambda activity: -filled[activity])
    }
    return Ridges(times, {activity: odds for activity, odds in rows.items() if max(odds) >= FAINTEST_PEAK})


class OddsChart(Widget):
    app: "DaycastApp"
    ALLOW_SELECT = False
    BORDER_TITLE = "Odds through the day"
    _ridges = Ridges([], {})
    _drawn: object = None
    _cursor = 0

    def on_resize(self) -> None:
        self.reload()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point_at(event.get_content_offset_capture(self).x - NAME_WIDTH)

    def reload(self) -> None:
        forecast = self.app.forecasts.imagined or self.app.forecasts.latest
        columns = self.size.width - NAME_WIDTH - ODDS_WIDTH
        if forecast and columns > 1 and (forecast, columns) != self._drawn:
            self._drawn = forecast, columns
            self._work_out(forecast, columns)

    def move_cursor(self, by: int) -> None:
        self._point_at(self._cursor + by)

    def render(self) -> Content:
        times, odds = self._ridges
        if not (self.app.forecasts.latest and odds):
            nothing = self.app.forecasts.latest and times
            words = "You usually log nothing more today." if nothing else self.app.forecasts.status
            return Content.styled(words, "$muted")
        room = max(self.size.height - 1, 1)
        shown = list(odds)[: min(room, MOST_RIDGES)]
        height = max(
            height
            for height in (quarters / 4 for quarters in range(4, 4 * TALLEST_RIDGE + 1))
            if sum(_floors(odds[activity], height) for activity in shown) <= room
        )
        shown.sort(key=lambda activity: odds[activity].index(max(odds[activity])))
        lines = [line for activity in shown for line in self._ridge(activity, height)]
        return Content("\n").join([self._axis(), *lines])

    @work(exclusive=True)
    async def _work_out(self, forecast: "Forecast", columns: int) -> None:
        workspace = self.app.workspace
        left = workspace.day_span(workspace.day_of(forecast.at)).end - forecast.at
        times = [workspace.clock.local(forecast.at + left * index / columns) for index in range(columns)]
        with self.app.reporting():
            self._ridges = await self.app.forecasts.ask(lambda _: ridges(forecast, times))
        self.border_title = self.BORDER_TITLE + ", what if" * bool(self.app.forecasts.imagined)
        self._point_at(self._cursor)

    def _point_at(self, column: int) -> None:
        self._cursor = max(0, min(column, len(self._ridges.times) - 1))
        self.refresh()

    def _axis(self) -> Content:
        times = self._ridges.times
        column_length = (times[-1] - times[0]) / len(times)
        step = next((step for step in TICKS if step >= 7 * column_length), TICKS[-1])
        axis = ""
        for column, time in enumerate(times[:-6]):
            if column >= len(axis) and (tick := next_step(time, step)) <= times[column + 1]:
                axis = f"{axis:{column + 1}}▏{tick:%H:%M}"
        return Content.assemble(
            " " * NAME_WIDTH,
            (axis.ljust(len(times)), "$muted"),
            (f"{times[self._cursor]:%H:%M}", "bold $accent"),
        )

    def _ridge(self, activity: Activity, height: float) -> list[Content]:
        odds, cursor, lines = self._ridges.odds[activity], self._cursor, []
        for floor in reversed(range(_floors(odds, height))):
            cells = "".join(LEVELS[max(0, min(round(share * height * 8) - floor * 8, 8))] for share in odds)
            marked = cells[cursor].strip()
            line = Content.assemble(
                fitted(Content() if floor else named(activity, width=NAME_WIDTH - 1), NAME_WIDTH - 1),
                " ",
                (cells[:cursor], activity.colour),
                (marked, f"{activity.colour} on $faint") if marked else ("│", "$faint"),
                (cells[cursor + 1 :], activity.colour),
                (
                    "" if floor or odds[cursor] < 0.005 else f"{odds[cursor]:5.0%}",
                    "bold" if odds[cursor] >= 0.1 else "$muted",
                ),
            )
            lines.append(line)
        return lines


def _floors(odds: list[float], height: float) -> int:
    """All ridges share one scale, on which certainty is `height` lines. Each takes those that it reaches."""
    return ceil(min(max(odds), 1) * height)
