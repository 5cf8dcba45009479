"""The command palette: whatever the keys can do at this moment."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.types import IgnoreReturnCallbackType

from assistant.tui.look import fitted

if TYPE_CHECKING:
    from assistant.tui.app import DaycastApp

NAME_WIDTH, TOOLTIP_WIDTH = 17, 46


class Commands(Provider):
    async def discover(self) -> Hits:
        for name, _, line, run in self._commands():
            yield DiscoveryHit(line, run, name)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for name, tooltip, line, run in self._commands():
            if score := matcher.match(name) or 0.1 * (query.casefold() in tooltip.casefold()):
                yield Hit(score, line, run, name)

    def _commands(self) -> Iterator[tuple[str, str, Content, IgnoreReturnCallbackType]]:
        app = cast("DaycastApp", self.app)
        for node, binding, enabled, tooltip in app.commands(page_first=True):
            if enabled and binding.id != "palette":
                line = Content.assemble(
                    fitted(Content(binding.description), NAME_WIDTH),
                    fitted(Content.styled(tooltip, "not bold $muted"), TOOLTIP_WIDTH),
                    (app.get_key_display(binding).rjust(8), "$accent"),
                )
                yield binding.description, tooltip, line, partial(app.run_action, binding.action, node)
