"""One user's folders, clock, settings and log: what the commands, the app and the daemon work on."""

from datetime import date, datetime

from assistant.clock import ONE_DAY, Clock, Span
from assistant.journal.days import day_starts
from assistant.journal.store import Journal
from assistant.settings.file import load_settings
from assistant.settings.home import Home
from assistant.settings.schema import Settings


class Workspace:
    def __init__(self, home: Home, clock: Clock) -> None:
        self.home = home
        self.clock = clock
        self.journal = Journal(home.database, clock)
        self.settings: Settings = load_settings(home.settings)

    def reload_settings(self) -> bool:
        """Whether they changed. If the file has become invalid this raises, and the old settings stay."""
        before, self.settings = self.settings, load_settings(self.home.settings)
        return self.settings != before

    def today(self) -> date:
        return self.day_of(self.clock.now())

    def day_of(self, when: datetime) -> date:
        return when.date() - ONE_DAY * (when.time() < self.settings.day.starts.time)

    def day_span(self, first: date, last: date | None = None) -> Span:
        """A day, or a run of days. One with a flight or a clock change is simply longer or shorter."""
        return Span(self.day_start(first), self.day_start((last or first) + ONE_DAY))

    def day_start(self, day: date) -> datetime:
        """When the day began on the clock of wherever the user then was, as far as the log tells."""
        return day_starts(self.journal, day, day, self.settings.day.starts.time)[0]
