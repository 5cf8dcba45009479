from contextlib import suppress
from datetime import timedelta
from itertools import pairwise

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from assistant.clock import Span, moment
from assistant.errors import DaycastError
from assistant.journal import activities, entries, undo
from assistant.journal.change import changing
from assistant.journal.merge import Prefer
from assistant.journal.records import Source
from models.kinds import Kind

AWKWARD = [
    "=1+1",
    "'=1",
    "'",
    "-",
    "+49",
    "@a",
    "\tx",
    " a ",
    "a;b",
    '"',
    "a,\n\nb",
    "\\n",
    "\\N;",
    "é" * 80,
    "007",
]
texts = st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=["Cs"]), max_size=8)
offsets = st.sampled_from([3600, 7200, 0, -12600])
edits = st.lists(
    st.fixed_dictionaries(
        {
            "name": st.sampled_from(["work", "Sleep", "Zephyr"]) | texts,
            "note": texts,
            "ago": st.integers(1, 40),
            "length": st.none() | st.integers(1, 12),
            "offsets": st.tuples(offsets, offsets),
            "estimated": st.booleans(),
            "also": st.sampled_from([None, None, "delete", "kind", "colour", "archive", "rename"]),
        }
    ),
    min_size=1,
    max_size=8,
)
# Shrinking a failure would make thousands of databases.
shared_fixtures = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30, phases=[Phase.generate]
)


def edited(journal, edits):
    for edit in edits:
        with suppress(DaycastError), changing(journal) as change:
            _apply(change, **edit)
    return journal


def _apply(change, name, note, ago, length, offsets, estimated, also):
    instant = int(change.now.timestamp()) - ago * 601
    start, end = moment(instant, offsets[0]), moment(instant + (length or 0) * 601, offsets[1])
    around = [
        Span(edge - timedelta(0, 70), edge + timedelta(0, 9)) if estimated else None for edge in (start, end)
    ]
    if length:
        details = {
            "note": note,
            "source": Source.PROMPT,
            "start_between": around[0],
            "end_between": around[1],
        }
        entry = entries.log(change, name, Span(start, end), **details)
    else:
        entry = entries.start(change, name, start, note=note, between=around[0])
    match also:
        case "delete":
            entries.delete(change, entry)
        case "kind":
            activities.set_kind(change, entry.activity, Kind.HOBBY)
        case "colour":
            activities.set_colour(change, entry.activity, "#123456")
        case "archive":
            activities.archive(change, entry.activity)
        case "rename":
            activities.rename(change, entry.activity, note)


def everything(journal):
    """All that is stored of each entry, offsets included. An activity's id means nothing elsewhere."""
    return [(entry.id, entry.activity[1:], *entry.to_row()[2:]) for entry in journal.entries()]


def covered(journal):
    spans = (entry.span(journal.clock.now()) for entry in journal.entries())
    return {
        second for start, end in spans for second in range(int(start.timestamp()), int(end.timestamp()), 601)
    }


@shared_fixtures
@given(edits)
def test_export_then_import_reproduces_the_log(machines, edits):
    journal = edited(machines.new(), edits)
    for format in ("csv", "json", "ics") if journal.count() else ("csv", "json"):
        machines.send(journal, copy := machines.new(), format)
        assert everything(copy) == everything(journal)
        assert not machines.send(copy, journal, format).changed
        if format == "json":
            assert [one[1:] for one in copy.activities()] == [one[1:] for one in journal.activities()]


@shared_fixtures
@given(edits, edits, st.sampled_from(Prefer))
def test_a_merge_loses_no_time_makes_no_overlap_and_is_one_undo_step(machines, ours, theirs, prefer):
    journal = edited(machines.new(), ours)
    machines.send(journal, other := machines.new())
    before, time_before = everything(journal), covered(journal)
    summary = machines.send(edited(other, theirs), journal, "csv", prefer)

    assert all(earlier.end and earlier.end <= later.start for earlier, later in pairwise(journal.entries()))
    assert sum(group.count for group in summary.files[0].outcomes) == other.count()
    if prefer is Prefer.LOG:
        finished = {(row[0], *row[2:]) for row in before if row[4]}
        assert finished <= {(row[0], *row[2:]) for row in everything(journal)}
    if prefer is Prefer.LOG and all(row[4] for row in before):
        assert covered(journal) >= time_before
    if summary.changed:
        undo.undo(journal)
    assert everything(journal) == before
