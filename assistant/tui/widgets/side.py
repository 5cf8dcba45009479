"""What stands beside the timeline: now, next, later, totals, goals and, given room, the odds."""

from datetime import date, timedelta
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll

from assistant.clock import MINUTE
from assistant.journal.totals import totals
from assistant.review.standing import Comparison, against_usual, standings
from assistant.tui.day.catching_up import gaps_of
from assistant.tui.widgets import cards
from assistant.tui.widgets.cards import Card
from assistant.tui.widgets.odds import OddsChart

if TYPE_CHECKING:
    from assistant.tui.app import DaycastApp

QUICK_STARTS = 3


class Side(VerticalScroll, can_focus=False):
    app: "DaycastApp"

    def compose(self) -> ComposeResult:
        with Container(id="cards"):
            with Container():
                yield from map(Card, ("now", "next", "later"))
            yield Card("totals")
        yield Card("goals")
        yield OddsChart()

    def show_present(self) -> None:
        workspace, forecasts, keys = self.app.workspace, self.app.forecasts, self.app.key_of
        real, shown = forecasts.latest, forecasts.imagined or forecasts.latest
        journal, today = workspace.journal, workspace.day_span(workspace.today())
        unlogged = sum((gap.overlap(today) for gap in gaps_of(journal, today)), timedelta())
        now = cards.now_lines(journal.running(), workspace.clock.now(), real and real.summary, unlogged, keys)
        self._card("now").show("Now", now)
        choices = cards.next_lines(forecasts.starting_now[:QUICK_STARTS], keys)
        self._card("next").show("Start", choices if real else cards.saying(forecasts.status))
        later = self._card("later")
        later.display = bool(real)
        if real and shown:
            later.show(
                "Later" if shown is real else "Later, what if", cards.later_lines(shown.summary, real.summary)
            )

    def show_totals(self, day: date) -> None:
        workspace = self.app.workspace
        if day == workspace.today():
            rows, title = against_usual(workspace), "So far"
        else:
            [seconds] = totals(workspace.journal, [workspace.day_span(day)])
            rows = [Comparison(activity, amount * MINUTE / 60, None) for activity, amount in seconds.items()]
            title = "That day"
        compared = any(row.usual is not None for row in rows)
        self._card("totals").show(title + ", against your usual" * compared, cards.total_lines(rows))

    def show_goals(self) -> None:
        found, card = standings(self.app.workspace, self.app.forecasts.latest), self._card("goals")
        card.display = bool(found)
        card.show("Goals", cards.goal_lines(found))

    def _card(self, id: str) -> Card:
        return self.query_one(f"#{id}", Card)
