"""Choosing an activity: the likeliest first, found by a few letters, or made by typing a new name."""

from datetime import datetime

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from assistant.journal.records import Activity
from assistant.tui.base import Dialog, key
from assistant.tui.day.search import in_order, search
from assistant.tui.look import fitted, hints, named, styles

NAME_WIDTH = 47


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
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self._listed: tuple[str, list[Activity]] = "", []
        self._steered = False

    @property
    def highlighted(self) -> Activity | None:
        return None if self._list.highlighted is None else self._listed[1][self._list.highlighted]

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
        if self._input.value != self._listed[0]:
            self._search()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._listed[1][event.option_index].name)

    def action_move(self, by: int) -> None:
        self.on_input_changed()
        self._steered = True
        if self._list.option_count:
            self._list.highlighted = ((self._list.highlighted or 0) + by) % self._list.option_count

    def action_choose(self) -> None:
        self.on_input_changed()
        if self.highlighted:
            self.dismiss(self.highlighted.name)

    @work
    async def _order_for(self, at: datetime) -> None:
        with self.app.reporting():
            options = await self.app.forecasts.ask(lambda outlook: outlook.options_at(at))
            if not self._steered:
                self._order({block.activity: block.probability for block in options})

    def _order(self, odds: dict[Activity, float]) -> None:
        self._odds = {activity.id: share for activity, share in odds.items()}
        self._activities = in_order(self.workspace.journal, [self._first, *odds] if self._first else odds)
        self._search()

    def _search(self) -> None:
        text = self._input.value
        found = search(text, self._activities, self.workspace.journal, create=self._create)
        self._listed = text, found
        self._list.set_options(map(self._line, found))
        self._list.highlighted = 0 if found else None

    def _line(self, activity: Activity) -> Content:
        odds = self._odds.get(activity.id, 0)
        aside = f"{odds:.0%}" if odds >= 0.005 else ""
        if activity not in self._activities:
            aside = "archived" if activity.archived else "+ new"
        return fitted(named(activity, width=NAME_WIDTH), NAME_WIDTH) + Content.styled(
            aside.rjust(9), "$muted"
        )
