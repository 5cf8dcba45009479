"""Reminders that follow the forecast. Each names its occasion in its key, so none comes twice."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from assistant import wording
from assistant.agent.scene import Scene, is_a, last_known
from assistant.clock import HOUR, MINUTE, Span
from assistant.journal.notices import Notice, State, Topic
from assistant.journal.records import Entry, Source
from assistant.outlook.answers import Window
from assistant.settings.assistant import OwnReminder
from assistant.settings.schema import Settings
from models.kinds import WORKING, Kind

Rule = Callable[[Scene], Notice | None]

_LIKELY = 0.5
_FRESH_FOR = 15 * MINUTE
_WIDEST_WINDOW = 2 * HOUR
"""A built-in reminder is not worth giving for something whose time is vaguer than this."""
_MEAL_IS_NEAR = "A meal is coming up"
_SAME_MEAL = 3 * HOUR
_DESK_WORK = WORKING | {Kind.STUDY}


def chosen_rules(settings: Settings) -> dict[str, Rule]:
    """By a name for the log file."""
    chosen = settings.reminders
    built_in: dict[Rule, bool] = {
        meal: chosen.meal,
        skipped_meal: chosen.skipped_meal,
        snack_before_exercise: chosen.exercise,
        commute: chosen.commute,
        bedtime: chosen.bedtime,
        long_work: chosen.long_work,
    }
    rules = {f"The {rule.__name__} rule": rule for rule, on in built_in.items() if on}
    return rules | {f"Own reminder {number}": partial(own, each) for number, each in enumerate(chosen.own, 1)}


def meal(scene: Scene) -> Notice | None:
    now, earlier = scene.now, scene.said_about({Topic.MEAL})[-2:]
    if any(notice.state is State.SNOOZED for notice in earlier):
        return None
    fired = tuple(notice.sent or notice.created for notice in earlier)
    if not (due := scene.foresight.meal_reminder(fired)) or now < due:
        return None
    until = now + 45 * MINUTE
    title, why = _MEAL_IS_NEAR, f"On days like this, you often eat by {until:%H:%M}."
    first = earlier[-1].sent if earlier and earlier[-1].title == _MEAL_IS_NEAR else None
    if first and now - first < _SAME_MEAL and not scene.has_eaten_since(first):
        title, why = "Your meal is running late", f"None is logged since {first:%H:%M}, when one seemed near."
    return _reminder(scene, Topic.MEAL, now.timestamp(), title, why, until, Kind.MEAL)


def skipped_meal(scene: Scene) -> Notice | None:
    now, windows = scene.now, scene.foresight.habits.meal_windows
    window = next((each for each in windows if each.end <= now < each.end + 2 * _FRESH_FOR), None)
    if not window or scene.has_eaten_since(window.start - HOUR):
        return None
    if _has_spoken_of_food(scene, 2 * _FRESH_FOR) or not _was_observed(scene, Span(window.start, now)):
        return None
    why = f"You usually eat {window.start:%H:%M}–{window.end:%H:%M}, and no meal is logged."
    occasion = f"{window.start:%F %R}"
    return _reminder(scene, Topic.SKIPPED_MEAL, occasion, "Did you skip a meal?", why, now + HOUR, Kind.MEAL)


def snack_before_exercise(scene: Scene) -> Notice | None:
    fed = scene.has_eaten_since(scene.now - 2 * HOUR) or _has_spoken_of_food(scene, HOUR)
    if fed or scene.begun_since(scene.day.start, Kind.EXERCISE):
        return None
    window = _approaching(scene, Kind.EXERCISE, 75 * MINUTE)
    if not window or window.likeliest - scene.now < 30 * MINUTE:
        return None
    title, until = "Eat something before you exercise", window.likeliest - _FRESH_FOR
    why = f"Exercise is expected {window}, and no meal is logged in the last two hours."
    return _reminder(scene, Topic.EXERCISE, scene.day.start.date(), title, why, until, Kind.EXERCISE)


def commute(scene: Scene) -> Notice | None:
    if not (window := _approaching(scene, Kind.COMMUTE, 15 * MINUTE)):
        return None
    why, occasion = f"Your commute is expected {window}.", _occasion(scene, Kind.COMMUTE)
    return _reminder(
        scene, Topic.COMMUTE, occasion, "Time to leave soon", why, window.likeliest, Kind.COMMUTE
    )


def bedtime(scene: Scene) -> Notice | None:
    if any(scene.now - notice.created < 12 * HOUR for notice in scene.said_about({Topic.BEDTIME})):
        return None
    window = scene.foresight.bedtime(30 * MINUTE)
    if not window or not _is_near(scene, window, 30 * MINUTE, widest=2 * _WIDEST_WINDOW):
        return None
    why, occasion = f"Bedtime is expected {window}.", scene.now.timestamp()
    return _reminder(scene, Topic.BEDTIME, occasion, "Time to wind down", why, window.likeliest, Kind.SLEEP)


def long_work(scene: Scene) -> Notice | None:
    if not (entry := scene.believed) or entry.activity.kind not in _DESK_WORK:
        return None
    since = entry.start
    for earlier in reversed(scene.entries[:-1]):
        if earlier.activity.kind not in _DESK_WORK or since - earlier.span(scene.now).end > 5 * MINUTE:
            break
        since = earlier.start
    since = max([since, *(spell.end for spell in scene.presence.absences_since(since))])
    usual = scene.foresight.habits.usual_length(entry.activity) or 2 * HOUR
    # Someone who times a whole day as one entry still needs a break, if we can see that they took none.
    limit = max(2 * HOUR, min(1.5 * usual, 4 * HOUR) if scene.presence.senses_input else 1.5 * usual)
    if scene.now - since < limit:
        return None
    why = f"You have worked for {wording.length(scene.now - since)} without one."
    return _reminder(
        scene, Topic.LONG_WORK, since.timestamp(), "Take a break", why, scene.now + HOUR / 2, entry.id
    )


def own(reminder: OwnReminder, scene: Scene) -> Notice | None:
    subject, title = reminder.subject, reminder.message
    if reminder.lead:
        if not (window := _approaching(scene, subject, reminder.lead, widest=timedelta.max)):
            return None
        why, occasion = f"{subject} is expected {window}.", f"{reminder} {_occasion(scene, subject)}"
        return _reminder(scene, Topic.OWN, occasion, title, why, window.likeliest, subject)
    entry = next((entry for entry in reversed(scene.entries) if is_a(subject, entry.activity)), None)
    if not entry or bool(entry.end) != reminder.at_end:
        return None
    if scene.now - (edge := entry.end or entry.start) >= _FRESH_FOR:
        return None
    why = f"{entry.activity.name} {'ended' if entry.end else 'started'} at {edge:%H:%M}."
    return _reminder(scene, Topic.OWN, f"{reminder} {entry.id}", title, why, edge + _FRESH_FOR)


def _reminder(
    scene: Scene, topic: Topic, occasion: object, title: str, why: str, until: datetime, subject: str = ""
) -> Notice:
    expires = max(until, scene.now + 5 * MINUTE)
    return Notice(topic, f"{topic} {occasion}", title, why, scene.now, expires, subject)


def _has_spoken_of_food(scene: Scene, within: timedelta) -> bool:
    return any(
        scene.now - each.created < within for each in scene.said_about({Topic.MEAL, Topic.SKIPPED_MEAL})
    )


def _approaching(
    scene: Scene, subject: str, lead: timedelta, widest: timedelta = _WIDEST_WINDOW
) -> Window | None:
    if scene.believed and is_a(subject, scene.believed.activity):
        return None
    window = scene.foresight.next_start(partial(is_a, subject), lead)
    return window if window and _is_near(scene, window, lead, widest) else None


def _occasion(scene: Scene, subject: str) -> str:
    """It changes once the thing has been done, so that the next time gets a reminder too."""
    return f"{scene.day.start.date()} {len(scene.begun_since(scene.day.start, subject))}"


def _is_near(scene: Scene, window: Window, lead: timedelta, widest: timedelta) -> bool:
    """It counts back from a little before the likeliest time, as early is better than late."""
    early = window.likeliest - min((window.likeliest - window.earliest) / 2, _FRESH_FOR)
    is_clear = window.probability >= _LIKELY and window.latest - window.earliest <= widest
    return is_clear and early - lead <= scene.now < window.likeliest


def _was_observed(scene: Scene, span: Span) -> bool:
    """Whether all of it is logged, and either on the user's word or with them at the keyboard."""

    def accounts_for(entry: Entry) -> timedelta:
        part = Span(max(entry.start, span.start), entry.span(scene.now).end)
        stated = entry.source is not Source.PROMPT and not entry.estimated and last_known(entry) >= part.end
        left = any(spell.overlap(part) for spell in scene.presence.absences)
        return part.overlap(span) if stated or (scene.presence.senses_input and not left) else timedelta()

    return span.length - sum(map(accounts_for, scene.entries), timedelta()) < 5 * MINUTE
