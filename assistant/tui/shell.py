"""What the app offers to every screen: changing the log, opening dialogs, and telling the user."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from rich.cells import cell_len
from textual import events
from textual.app import App
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widgets import Input

from assistant import wording
from assistant.errors import DaycastError
from assistant.journal.change import MANY_ENTRIES, Change, changing
from assistant.journal.describe import describe_entry, side_effects
from assistant.journal.records import Entry
from assistant.tui.base import Page
from assistant.tui.widgets.footer import Footer
from assistant.workspace import Workspace

Result = TypeVar("Result")


def anywhere(keys: str, action: str, name: str, tooltip: str, id: str) -> Binding:
    """A binding for every page, which gives way to a page's own and to typing."""
    return Binding(keys, action, name, show=False, tooltip=tooltip, id=id)


class _OverwritesMany(Exception):
    """Rolls a change back, so that the log is not locked while the user thinks."""


class Shell(App[None]):
    workspace: Workspace

    @property
    def page(self) -> Page | None:
        pages = (screen for screen in self.screen_stack if isinstance(screen, Page) and screen.is_mounted)
        return next(pages, None) if self.is_running else None

    def look_for_changes(self) -> None:
        raise NotImplementedError

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """End the block at a DaycastError, and show its sentence. Every action already runs in one."""
        try:
            yield
        except (DaycastError, OSError) as error:
            self.clear_notifications()
            self.notify(str(error), severity="error", markup=False)

    @contextmanager
    def changing(self, label: str = "") -> Iterator[Change]:
        """Change the log, then say so and show it."""
        with changing(self.workspace.journal, label) as change:
            yield change
        replaced = side_effects(change)[-1:] if change.overwritten else []
        self.done(" ".join([f"{change.label}.", *replaced]), undoable=bool(change.replaced))

    def done(self, sentence: str, *, undoable: bool = True) -> None:
        self.say(sentence, undoable=undoable)
        self.look_for_changes()

    def apply(
        self, edit: Callable[[Change], Entry], then: Callable[[Entry], object], *, sure: bool = False
    ) -> None:
        """Make an edit, but ask first if it would overwrite many entries."""
        with self.reporting():
            try:
                with self.changing() as change:
                    entry = edit(change)
                    if len(change.overwritten) >= MANY_ENTRIES and not sure:
                        raise _OverwritesMany
            except _OverwritesMany:
                from assistant.tui.screens.confirm import Confirm

                many = wording.count(len(change.overwritten), "entry", "entries")
                question = f"{describe_entry(entry, change.now)}. {side_effects(change)[-1]}"
                dialog = Confirm(f"Replace {many}?", question, "Replace")
                self.call_next(self.open, dialog, lambda _: self.apply(edit, then, sure=True))
            else:
                then(entry)

    async def open(
        self, dialog: Screen[Result | None], then: Callable[[Result], object] | None = None
    ) -> None:
        """Show a dialog, and pass on its result unless it is cancelled."""

        def closed(result: Result | None) -> None:
            if result and then:
                with self.reporting():
                    then(result)

        await self.push_screen(dialog, closed)

    def say(self, sentence: str, *, undoable: bool = False) -> None:
        """In the footer, or in a toast where that is covered or too short."""
        if isinstance(self.screen, Page):
            self._say(sentence, undoable)
        else:
            self.call_next(self._say, sentence, undoable)  # By then the dialog may have closed.

    def _say(self, sentence: str, undoable: bool) -> None:
        self.clear_notifications()
        if isinstance(self.screen, Page) and cell_len(sentence) <= self.size.width - len(" ✓  u Undo "):
            self.screen.query_one(Footer).say(sentence, undoable=undoable)
        else:
            self.notify(sentence, markup=False, timeout=4)

    def commands(self, *, page_first: bool = False) -> list[ActiveBinding]:
        """What the keys do on the page, each command once and under its first key."""
        found: dict[object, ActiveBinding] = {}
        for active in (self.page or self.screen).active_bindings.values():
            if active.binding.id:
                found.setdefault(active.binding.id, active)
        return sorted(found.values(), key=lambda active: page_first and active.node is not self.page)

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        with self.reporting():
            return await super().run_action(*args, **kwargs)
        return True

    async def on_event(self, event: events.Event) -> None:
        pressed = isinstance(event, events.Key) and not event.is_forwarded
        if pressed and (page := self.page):
            page.query_one(Footer).say()
        await super().on_event(event)
        # A field takes its keys in its own time, so an Enter typed ahead would otherwise overtake them.
        if pressed and event.is_forwarded and isinstance(self.focused, Input):
            taken = asyncio.Event()
            if self.focused.call_later(taken.set):
                with suppress(TimeoutError):
                    await asyncio.wait_for(taken.wait(), 1)
