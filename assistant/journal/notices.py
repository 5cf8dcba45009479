"""What the assistant has said, held or dropped, and the little that it remembers between ticks."""

from datetime import datetime
from enum import StrEnum
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from assistant.clock import ONE_DAY, Span
from assistant.journal.records import stamp
from assistant.journal.store import FOREVER, Journal

KEPT_FOR = 30 * ONE_DAY
Memo = TypeVar("Memo", bound=msgspec.Struct)


class Topic(StrEnum):
    NOW = "prompt"
    GAP = "gap"
    OVERRUN = "long entry"
    MEAL = "meal"
    SKIPPED_MEAL = "skipped meal"
    EXERCISE = "exercise"
    COMMUTE = "commute"
    BEDTIME = "bedtime"
    LONG_WORK = "long work"
    OWN = "own"
    MESSAGE = "message"
    ENDED = "ended"
    """Not a notification: a record that we ended an entry."""


QUESTIONS = frozenset({Topic.NOW, Topic.GAP, Topic.OVERRUN})
REMINDERS = frozenset(Topic) - QUESTIONS - {Topic.MESSAGE, Topic.ENDED}


class State(StrEnum):
    HELD = "held"
    SNOOZED = "snoozed"
    FAILED = "failed"
    SENT = "sent"
    DROPPED = "dropped"
    ANSWERED = "answered"
    DISMISSED = "dismissed"
    NOTED = "noted"


WAITING = frozenset({State.HELD, State.SNOOZED, State.FAILED})


class Option(msgspec.Struct, frozen=True):
    """One answer to a question."""

    label: str
    activity: str
    span: Span | None = None
    """What it logs. None means that the activity is going on now."""


class Notice(msgspec.Struct, frozen=True, omit_defaults=True):
    topic: Topic
    key: str
    """Names the occasion. Nothing is said twice under one key."""
    title: str
    body: str
    """For our own, why it came."""
    created: datetime
    expires: datetime
    subject: str = ""
    """For a reminder, the activity or kind whose start makes it pointless."""
    span: Span | None = None
    """The time that a question is about."""
    options: tuple[Option, ...] = ()
    urgent: bool = False
    state: State = State.HELD
    reason: str = ""
    """Why it is in that state."""
    sent: datetime | None = None
    snoozed_until: datetime | None = None
    id: int = 0


def add(journal: Journal, notice: Notice) -> Notice | None:
    """The notice with its id, or None if its occasion already has one."""
    with journal.transaction(writing=True) as connection:
        connection.execute("DELETE FROM notices WHERE matters_until < ?", [stamp(notice.created - KEPT_FOR)])
        added = connection.execute("INSERT OR IGNORE INTO notices (key) VALUES (?)", [notice.key])
        return save(journal, replace(notice, id=added.lastrowid or 0)) if added.rowcount else None


def save(journal: Journal, notice: Notice) -> Notice:
    if notice.state in WAITING:
        matters_until: int | None = FOREVER
    elif notice.topic is Topic.MESSAGE:
        matters_until = stamp(notice.sent or notice.created)
    else:
        matters_until = stamp(max(notice.created + 2 * ONE_DAY, notice.expires))
    with journal.transaction(writing=True) as connection:
        connection.execute(
            "UPDATE notices SET matters_until = ?, content = ? WHERE id = ?",
            (matters_until, msgspec.json.encode(notice), notice.id),
        )
    return notice


def current(journal: Journal) -> list[Notice]:
    """Those that can still bear on a decision, oldest first."""
    found = _select(journal, "WHERE matters_until > :now", now=stamp(journal.clock.now()))
    return sorted(found, key=lambda notice: notice.id)


def count_waiting(journal: Journal) -> int:
    return int(journal.rows("SELECT count(*) FROM notices WHERE matters_until = :never", never=FOREVER)[0][0])


def latest(journal: Journal, count: int) -> list[Notice]:
    """Newest first."""
    return _select(journal, "ORDER BY id DESC LIMIT :count", count=count)


def find(journal: Journal, id: int) -> Notice | None:
    return next(iter(_select(journal, "WHERE id = :id", id=id)), None)


def remember(journal: Journal, memo: msgspec.Struct) -> None:
    """Keep one value of each type."""
    with journal.transaction(writing=True) as connection:
        connection.execute(
            "REPLACE INTO memos VALUES (?, ?)", (type(memo).__name__, msgspec.json.encode(memo))
        )


def recall(journal: Journal, kind: type[Memo]) -> Memo | None:
    rows = journal.rows("SELECT content FROM memos WHERE id = :id", id=kind.__name__)
    return msgspec.json.decode(rows[0][0], type=kind) if rows else None


def _select(journal: Journal, clause: str, **values: object) -> list[Notice]:
    rows = journal.rows(f"SELECT content FROM notices {clause}", **values)
    return [msgspec.json.decode(content, type=Notice) for (content,) in rows]
