"""Choosing an activity: the likeliest first, found by a few letters, or made by typing a new name."""

from datetime import datetime

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import Reactive
from textual.style import Style
from textual.widgets import Input, Static

from assistant.journal.records import Activity
from assistant.tui.base import Dialog, key
from assistant.tui.day.search import in_order, search
from assistant.tui.look import fitted, hints, named, styles

NAME_WIDTH, ROWS = 47, 11


class _Matches(Static):
    ALLOW_SELECT = False
    auto_links = Reactive(False)


class Picker(Dialog[str]):
    """Its result is the activity's name."""

    CSS_PATH = styles("dialogs")
    BINDINGS = [
        key("enter", "choose", "Choose", "Take the highlighted activity", "picker.choose"),
        key("down,tab", "move(1)", "Next", "Highlight the activity below", "picker.down"),
        key("up,shift+tab", "move(-1)", "Previous", "Highlight the activity above", "picker.up"),
    ]

    def __init__(
        self, title: str, *, at: datetime | None = None, first: Activity | None = None, create: bool = True
    ) -> None:
        """The order is that of what would start now, or `at` a past moment."""
        super().__init__()
        self.title = title
        self._at, self._first, self._create = at, first, create
        self._input = Input(placeholder="Search, or type a new name" if create else "Search", compact=True)
        self._list = _Matches(id="matches")
        self._text = ""
        self._found: list[Activity] = []
        self._chosen = self._top = 0

    @property
    def highlighted(self) -> Activity | None:
        return self._found[self._chosen] if self._found else None

    def body(self) -> ComposeResult:
        yield self._input
        yield self._list
        yield Static(hints(("⏎", "Choose"), ("↑↓", "Move"), ("esc", "Cancel")))

    def on_mount(self) -> None:
        self.set_focus(self._input)
        self._order({} if self._at else dict(self.app.forecasts.starting_now))
        if self._at:
            self._order_for(self._at)

    def on_input_changed(self) -> None:
        if self._input.value != self._text:
            self._search()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def action_move(self, by: int) -> None:
        self.on_input_changed()
        self._chosen = (self._chosen + by) % max(len(self._found), 1)
        self._top = max(min(self._top, self._chosen), self._chosen + 1 - ROWS)
        self._draw()

    def action_choose(self, index: int | None = None) -> None:
        self.on_input_changed()
        if self._found:
            self.dismiss(self._found[self._chosen if index is None else index].name)

    @work
    async def _order_for(self, at: datetime) -> None:
        with self.app.reporting():
            options = await self.app.forecasts.ask(lambda outlook: outlook.options_at(at))
            if not self._chosen:  # The list stays put under someone who has moved down it.
                self._order({block.activity: block.probability for block in options})

    def _order(self, odds: dict[Activity, float]) -> None:
        self._odds = {activity.id: share for activity, share in odds.items()}
        self._activities = in_order(self.workspace.journal, [self._first, *odds] if self._first else odds)
        self._search()

    def _search(self) -> None:
        self._text, self._chosen, self._top = self._input.value, 0, 0
        self._found = search(self._text, self._activities, self.workspace.journal, create=self._create)
        self._draw()

    def _draw(self) -> None:
        """Only the rows in view, as an OptionList lays out a long list at every letter."""
        end = min(self._top + ROWS, len(self._found))
        lines = [self._line(index) for index in range(self._top, end)]
        if more := len(self._found) - end:
            lines.append(Content.styled(f"   {more} more", "$muted"))
        self._list.update(Content("\n").join(lines), layout=False)

    def _line(self, index: int) -> Content:
        activity = self._found[index]
        odds = self._odds.get(activity.id, 0)
        aside = f"{odds:.0%}" if odds >= 0.005 else ""
        if activity not in self._activities:
            aside = "archived" if activity.archived else "+ new"
        line = Content.assemble(
            ("▌" if index == self._chosen else " ", "$accent"),
            fitted(named(activity, width=NAME_WIDTH), NAME_WIDTH),
            (f"{aside:>9} ", "$muted"),
        ).stylize(Style.from_meta({"@click": f"screen.choose({index})"}))
        return line.stylize_before("bold on $block-cursor-background") if index == self._chosen else line
