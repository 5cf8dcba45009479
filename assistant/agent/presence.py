"""When the user has been at the computer, as the ticks have seen it."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from msgspec import Struct

from assistant.clock import MINUTE, ONE_DAY, Span
from assistant.journal import notices
from assistant.workspace import Workspace

if TYPE_CHECKING:
    from assistant.desktop.base import Desktop

IDLE = 5 * MINUTE
"""After this long without input, nobody is there to tell."""
ABSENCE = 10 * MINUTE
LONG_ABSENCE = 30 * MINUTE
_NUDGE = MINUTE
"""A touch of the mouse this brief does not interrupt an absence."""
_REMEMBERED = 4 * ONE_DAY


class Presence(Struct, frozen=True):
    seen: datetime
    """The latest tick."""
    active: datetime
    """The latest input or, on a desktop that does not tell, the latest tick."""
    senses_input: bool = False
    absences: tuple[Span, ...] = ()
    """Those that are over, in order. Being idle, suspended and switched off are all alike."""

    def is_away(self, now: datetime) -> bool:
        return now - self.seen < IDLE <= self.seen - self.active

    def is_at_keyboard(self, now: datetime) -> bool:
        """Whether we have evidence of it, which is more than not being away."""
        return self.senses_input and now - self.active < IDLE

    def absences_since(self, start: datetime, shortest: timedelta = ABSENCE) -> list[Span]:
        """The parts after a moment, with any absence that is still going on."""
        spells = (*self.absences, Span(self.active, self.seen))
        clipped = (Span(max(spell.start, start), spell.end) for spell in spells)
        return [spell for spell in clipped if spell.length >= shortest]


def observe(before: Presence | None, now: datetime, idle: timedelta | None) -> Presence:
    """Add one tick. A suspend shows as a jump since the one before."""
    active = now - (idle or timedelta())
    if not before or now < before.seen:  # The clock was set back, so what we remember lies in the future.
        return Presence(now, active, idle is not None)
    absences = [spell for spell in before.absences if now - spell.end < _REMEMBERED]
    if active - before.active >= ABSENCE:
        nudged = absences and before.active - absences[-1].end < _NUDGE
        absences.append(Span(absences.pop().start if nudged else before.active, active))
    return Presence(now, max(active, before.active), idle is not None, tuple(absences))


def note_presence(workspace: Workspace, desktop: "Desktop") -> None:
    journal, idle = workspace.journal, desktop.idle()
    notices.remember(journal, observe(notices.recall(journal, Presence), workspace.clock.now(), idle))
