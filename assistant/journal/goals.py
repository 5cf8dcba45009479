"""Goals and limits: how much of an activity the user wants in a day or a week."""

from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from assistant import wording
from assistant.clock import MINUTE, ONE_DAY
from assistant.errors import DaycastError
from assistant.journal.change import Change
from assistant.journal.records import Activity
from assistant.journal.store import Journal


class Per(StrEnum):
    DAY = "day"
    WEEKDAY = "weekday"
    """Each day from Monday to Friday."""
    WEEK = "week"


class Bound(StrEnum):
    AT_LEAST = "at least"
    AT_MOST = "at most"


class Goal(NamedTuple):
    """An activity can have one for each period and bound. A limit is a goal of `at most`."""

    activity: Activity
    per: Per
    bound: Bound
    amount: timedelta

    @property
    def id(self) -> str:
        return f"{self.activity.id} {self.per} {self.bound}"

    @property
    def terms(self) -> str:
        return f"{self.bound} {wording.length(self.amount)} a {self.per}"

    def is_met_by(self, done: timedelta) -> bool:
        return done >= self.amount if self.bound is Bound.AT_LEAST else done <= self.amount


def goals(journal: Journal, of: Activity | None = None) -> list[Goal]:
    """The daily ones first, and by name."""
    with journal.transaction():
        activities = {activity.id: activity for activity in journal.activities()}
        rows = journal.rows("SELECT activity, per, bound, minutes FROM goals")
    found = [
        Goal(activities[activity], Per(per), Bound(bound), minutes * MINUTE)
        for activity, per, bound, minutes in rows
        if not of or activity == of.id
    ]
    return sorted(
        found, key=lambda goal: (goal.per is Per.WEEK, goal.activity.name.casefold(), goal.per, goal.bound)
    )


def set_goal(change: Change, goal: Goal) -> None:
    """Add a goal, or change the amount of the one like it."""
    longest = ONE_DAY * (7 if goal.per is Per.WEEK else 1)
    if not MINUTE <= goal.amount <= longest:
        raise DaycastError(f"Give an amount from 1m to {wording.length(longest)} a {goal.per}.")
    if other := _contradiction(change.journal, goal):
        raise DaycastError(
            f"{goal.activity.name} is already set to {other.terms}, so it cannot be {goal.terms}; "
            "change or remove that first."
        )
    row = goal.id, goal.activity.id, goal.per, goal.bound, round(goal.amount / MINUTE)
    change.write("goals", {goal.id: row})


def remove_goals(change: Change, removed: list[Goal]) -> None:
    change.write("goals", {goal.id: None for goal in removed})


def hand_over_goals(change: Change, activity: Activity, into: Activity) -> None:
    """For a merge. Where the two activities disagree, the one that remains keeps its own."""
    leaving, kept = goals(change.journal, activity), {goal.id for goal in goals(change.journal, into)}
    remove_goals(change, leaving)
    for goal in (goal._replace(activity=into) for goal in leaving):
        if goal.id not in kept and not _contradiction(change.journal, goal):
            set_goal(change, goal)


def _contradiction(journal: Journal, goal: Goal) -> Goal | None:
    for other in goals(journal, goal.activity):
        same_time = (other.per is Per.WEEK) == (goal.per is Per.WEEK)
        if same_time and other.bound is not goal.bound and not other.is_met_by(goal.amount):
            return other
    return None
