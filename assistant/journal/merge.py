"""Bringing many entries into the log at once. What is already there wins, unless the user says otherwise."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from enum import Enum, auto

import msgspec

from assistant.journal.change import Change
from assistant.journal.portable import Record
from assistant.journal.records import Activity, new_id
from assistant.journal.store import OVERLAPPING, Journal

_LISTED = "SELECT {0}.* FROM json_each(:ids) CROSS JOIN {0} ON {0}.id = value"


class Prefer(Enum):
    """Which side wins where the file and the log disagree."""

    LOG = auto()
    NEWER = auto()
    FILE = auto()


class Outcome(Enum):
    ADDED = auto()
    TRIMMED = auto()
    UPDATED = auto()
    PRESENT = auto()
    CONFLICT = auto()
    DELETED = auto()


class _Timeline:
    """Records that are in order and do not overlap."""

    def __init__(self, records: list[Record]) -> None:
        self._records = records
        self._reaches = [record.reach for record in records]

    def under(self, record: Record) -> list[Record]:
        first = last = bisect_right(self._reaches, record.start)
        while last < len(self._records) and self._records[last].start < record.reach:
            last += 1
        return self._records[first:last]


class Merge:
    """Decides what becomes of ordered, non-overlapping records, whose activities have their names here."""

    def __init__(
        self,
        change: Change,
        records: list[Record],
        activities: Mapping[int, Activity],
        deleted: Mapping[str, int],
        prefer: Prefer,
    ) -> None:
        self._change, self._activities, self._prefer = change, activities, prefer
        self._theirs_deleted = deleted
        ids = msgspec.json.encode([*(record.id for record in records), *deleted]).decode()
        self._ours = self._load(records, ids)
        self._tombstones: dict[str, int] = dict(change.journal.rows(_LISTED.format("tombstones"), ids=ids))
        self.placed: list[Record] = []
        """The pieces that enter the log."""
        self.conflicts: list[tuple[Record | None, Record]] = []
        """The file's version, or None if it was deleted there, and ours, which stays."""
        self.removed = self._deleted_there()
        self.shortened: list[Record] = []

        replaced = {record.id for record in records if self._supersedes(record)}
        replaced.update(record.id for record in self.removed)
        timeline = _Timeline([ours for ours in self._ours.values() if ours.id not in replaced])
        self.outcomes = [
            self._place(record, timeline.under(record), record.id in replaced) for record in records
        ]

    def write(self) -> None:
        now, placed = int(self._change.now.timestamp()), _Timeline(self.placed)
        kept: dict[str, Record] = {}
        gone = {record.id for record in self.removed} | {record.id for record in self.placed}
        for ours in self._ours.values():
            if ours.id not in gone and (over := placed.under(ours)):
                pieces = _outside(ours, over)
                (self.shortened if pieces else self.removed).append(ours)
                kept |= {piece.id: msgspec.structs.replace(piece, changed=now) for piece in pieces}
        kept |= {
            new.id: new if new.changed else msgspec.structs.replace(new, changed=now) for new in self.placed
        }
        activities = {activity.name: activity for activity in self._activities.values()}
        rows = {id: record.to_row(activities[record.activity]) for id, record in kept.items()}
        self._change.write("entries", dict.fromkeys(record.id for record in self.removed) | rows)

        learned = self._theirs_deleted.keys() - self._ours.keys() - self._tombstones.keys()
        self._change.write(
            "tombstones",
            {id: (id, self._theirs_deleted[id]) for id in learned - kept.keys()}
            | {ours.id: (ours.id, self._theirs_deleted.get(ours.id, now)) for ours in self.removed}
            | dict.fromkeys(self._tombstones.keys() & kept.keys()),
        )

    def _load(self, records: list[Record], ids: str) -> dict[str, Record]:
        """Our entries that share time or an id with the file, in order."""
        journal = self._change.journal
        start, end = (records[0].start, records[-1].reach) if records else (0, 0)
        elsewhere = f"{_LISTED.format('entries')} WHERE NOT ({OVERLAPPING})"
        sql = f"SELECT * FROM entries WHERE {OVERLAPPING} UNION ALL {elsewhere} ORDER BY start"
        rows = journal.rows(sql, start=start, end=end, ids=ids)
        return {id: Record(id, self._activities[activity].name, *rest) for id, activity, *rest in rows}

    def _wins(self, theirs_changed: int, ours_changed: int) -> bool:
        return self._prefer is Prefer.FILE or (self._prefer is Prefer.NEWER and theirs_changed > ours_changed)

    def _deleted_there(self) -> list[Record]:
        removed = []
        for id, deleted in self._theirs_deleted.items():
            if (ours := self._ours.get(id)) and self._wins(deleted, ours.changed):
                removed.append(ours)
            elif ours:
                self.conflicts.append((None, ours))
        return removed

    def _supersedes(self, theirs: Record) -> bool:
        """Whether this takes the place of our entry with the same id."""
        ours = self._ours.get(theirs.id)
        if not ours or _same(theirs, ours) or _continues(ours, theirs):
            return False
        return _continues(theirs, ours) or self._wins(theirs.changed, ours.changed)

    def _place(self, theirs: Record, under: list[Record], superseding: bool) -> Outcome:
        if theirs.id in self._tombstones and not self._wins(theirs.changed, self._tombstones[theirs.id]):
            return Outcome.DELETED
        if (ours := self._ours.get(theirs.id)) and not superseding:
            return self._compare(theirs, ours, under)
        if not under:
            self.placed.append(theirs)
            return Outcome.UPDATED if superseding else Outcome.ADDED
        if _same(theirs, under[0]) and not superseding:
            return Outcome.PRESENT
        # A running entry reaches over everything later, so it never wins, and nothing else may end it.
        staying = [ours for ours in under if not (theirs.end and self._wins(theirs.changed, ours.changed))]
        pieces = _outside(theirs, staying) if theirs.end or staying[-1].start <= theirs.start else []
        self.placed += pieces
        differing = [ours for ours in staying if ours.activity != theirs.activity]
        self.conflicts += [(theirs, ours) for ours in differing[:1]]
        if not pieces:
            return Outcome.CONFLICT if differing else Outcome.PRESENT
        return Outcome.TRIMMED if staying else Outcome.UPDATED if superseding else Outcome.ADDED

    def _compare(self, theirs: Record, ours: Record, under: list[Record]) -> Outcome:
        # Another tracker's row has no time of change. It is here already if it was only cut to fit.
        if _same(theirs, ours) or _continues(ours, theirs) or not (theirs.changed or _outside(theirs, under)):
            return Outcome.PRESENT
        self.conflicts.append((theirs, ours))
        return Outcome.CONFLICT


def remembered_field(journal: Journal, source: str) -> str | None:
    """The field that last became the activity in files from this source."""
    rows = journal.rows("SELECT field FROM import_fields WHERE id = :source", source=source)
    return rows[0][0] if rows else None


def remember_field(change: Change, source: str, field: str) -> None:
    if remembered_field(change.journal, source) != field:
        change.write("import_fields", {source: (source, field)})


def _same(one: Record, other: Record) -> bool:
    return (one.start, one.end, one.activity, one.note) == (
        other.start,
        other.end,
        other.activity,
        other.note,
    )


def _continues(later: Record, earlier: Record) -> bool:
    """Whether one is just the other, ended since, so that taking it overwrites nothing."""
    begun = (later.start, later.activity) == (earlier.start, earlier.activity)
    ended = earlier.end is None and later.end is not None and not 0 < later.changed < earlier.changed
    return begun and ended and later.note.startswith(earlier.note)


def _outside(record: Record, others: Iterable[Record]) -> list[Record]:
    """What ordered records that overlap one leave of it. The first piece keeps its id."""
    pieces, rest = [], [record]
    for other in others:
        if rest[0].start < other.start:
            pieces.append(rest[0].before(other))
        if not (rest := [rest[0].after(other)] if other.reach < record.reach else []):
            break
    pieces += rest
    return [
        msgspec.structs.replace(piece, id=new_id() if index else record.id)
        for index, piece in enumerate(pieces)
    ]
