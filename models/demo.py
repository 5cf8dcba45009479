"""A made-up office worker's log, for the demo, screenshots and tests."""

from datetime import date, datetime, time, timedelta
from itertools import pairwise
from random import Random
from typing import NamedTuple

from models.kinds import Kind

GAP = ""
ACTIVITIES = {
    "Sleep": Kind.SLEEP,
    "Getting ready": Kind.GROOMING,
    "Breakfast": Kind.MEAL,
    "Lunch": Kind.MEAL,
    "Dinner": Kind.MEAL,
    "Cooking": Kind.COOKING,
    "Commute": Kind.COMMUTE,
    "Deep work": Kind.WORK,
    "Email": Kind.WORK,
    "Stand-up": Kind.MEETING,
    "Meeting": Kind.MEETING,
    "Coffee": Kind.BREAK,
    "Gym": Kind.EXERCISE,
    "Run": Kind.EXERCISE,
    "Walk": Kind.EXERCISE,
    "Housework": Kind.CHORES,
    "Groceries": Kind.SHOPPING,
    "Family": Kind.FAMILY,
    "Friends": Kind.SOCIAL,
    "TV": Kind.TV,
    "Reading": Kind.READING,
    "Guitar": Kind.HOBBY,
}
NOTES = {
    "Deep work": ("Quarterly report", "Search redesign", "Fixed the billing bug", "Draft of the proposal"),
    "Meeting": ("Roadmap review", "One-to-one", "Customer call", "Design review"),
    "Cooking": ("Mushroom risotto", "Green curry", "Lentil soup"),
    "Run": ("5 km along the river", "Hill loop"),
    "Friends": ("Pub quiz", "Board games", "Cinema"),
    "Guitar": ("Barre chords", "Fingerpicking"),
}
NOTE_SHARE = 0.25
MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = range(7)


class DemoEntry(NamedTuple):
    name: str
    kind: Kind
    start: datetime
    end: datetime | None
    """None for the entry that is still running."""
    note: str


def demo_log(until: datetime, days: int = 30, seed: int = 0) -> list[DemoEntry]:
    """The `days` days before `until` and its own day so far, in naive local time and in order.

    A date is always the same day for one seed, so a later `until` continues the same log.
    """
    dates = [until.date() - timedelta(days=back) for back in range(days, -2, -1)]
    changes = [change for day in dates for change in _Day(day, seed).lived()]
    return [
        DemoEntry(name, ACTIVITIES[name], start, end if end <= until else None, note)
        for (start, name, note), (end, _, _) in pairwise(changes)
        if name != GAP and start <= until
    ]


class _Day:
    """One day from waking to falling asleep, as the moments at which the activity changes."""

    def __init__(self, day: date, seed: int) -> None:
        self.weekday = day.weekday()
        self.random = Random(f"{seed} {day}")
        self.midnight = datetime.combine(day, time())
        self.minute = 0
        self.changes: list[tuple[datetime, str, str]] = []

    def lived(self) -> list[tuple[datetime, str, str]]:
        if self.weekday < SATURDAY:
            self._workday()
        else:
            self._day_off()
        self._evening()
        return self.changes

    def _workday(self) -> None:
        at_home = self.weekday == WEDNESDAY
        self.minute = self._about(7.0, spread=9)
        if at_home:
            self._spend("Run", 35)
        self._spend("Getting ready", 25)
        self._spend("Breakfast", 20)
        self._spend("Reading" if at_home else "Commute", 35)
        self._until("Email", 9.5, spread=1)
        self._spend("Stand-up", 15)
        if self._chance(0.7):
            self._until("Deep work", 11.0)
            self._spend("Coffee", 12)
        self._until("Deep work", 12.5)
        self._spend("Lunch", 40)
        self._spend(self.random.choice(["Walk", "Walk", "Email", GAP]), 22)
        if self._chance(0.9 if self.weekday in (TUESDAY, THURSDAY) else 0.2):
            self._until("Deep work", 14.0, spread=1)
            self._spend("Meeting", self.random.choice([30, 55, 55]))
        self._until("Deep work", 15.6)
        self._spend("Coffee", 14)
        self._until("Deep work", 16.4 if self.weekday == FRIDAY else 17.1, spread=15)
        self._spend("Email", 20)
        if not at_home:
            self._spend("Commute", 38)
        if self.weekday in (MONDAY, THURSDAY) and self._chance(0.85):
            self._spend("Gym", 55)
        elif self._chance(0.4):
            self._spend("Groceries", 25)

    def _day_off(self) -> None:
        self.minute = self._about(8.5, spread=25)
        self._spend("Breakfast", 35)
        self._spend(*(("Run", 50) if self.weekday == SATURDAY else ("Reading", 60)))
        self._spend("Getting ready", 25)
        self._spend(*(("Groceries", 55) if self.weekday == SATURDAY else ("Walk", 70)))
        self._until("Housework", 12.7, spread=20)
        self._spend("Cooking", 22)
        self._spend("Lunch", 40)
        if self._chance(0.5):
            self._spend(GAP, 50)
        self._until("Family" if self.weekday == SUNDAY else "Friends", 17.0, spread=30)
        self._spend("Guitar", 45)

    def _evening(self) -> None:
        stays_up = self.weekday in (FRIDAY, SATURDAY)
        self._until(self.random.choice(["Housework", "Guitar", "Reading"]), 18.7)
        if stays_up and self._chance(0.6):
            self._spend("Getting ready", 20)
            self._spend("Dinner", 75)
            self._until("Friends", 23.3, spread=25)
        else:
            self._spend("Cooking", 35)
            self._spend("Dinner", 30)
            self._spend(self.random.choice(["Housework", "Housework", "Family", GAP]), 25)
            if self._chance(0.4):
                self._spend("Guitar", 35)
            self._until("TV", 23.0 if stays_up else 22.2, spread=15)
        self._spend("Getting ready", 12)
        if self._chance(0.75):
            self._spend("Reading", 28)
        self._begin("Sleep")

    def _chance(self, odds: float) -> bool:
        return self.random.random() < odds

    def _about(self, hour: float, spread: float) -> int:
        return round(self.random.gauss(60 * hour, spread))

    def _spend(self, name: str, minutes: float) -> None:
        self._begin(name)
        self.minute += round(minutes * self.random.lognormvariate(0, 0.15))

    def _until(self, name: str, hour: float, spread: float = 10) -> None:
        """Fill the time up to about that hour, unless too little of it is left."""
        end = self._about(hour, spread)
        if end - self.minute >= 15:
            self._begin(name)
            self.minute = end

    def _begin(self, name: str) -> None:
        if not self.changes or self.changes[-1][1] != name:
            note = self.random.choice(NOTES[name]) if name in NOTES and self._chance(NOTE_SHARE) else ""
            self.changes.append((self.midnight + timedelta(minutes=self.minute), name, note))
