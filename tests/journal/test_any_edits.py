"""Random edits, undos and redos, checked against a log kept minute by minute."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise

import pytest

from assistant.clock import MINUTE, Span
from assistant.errors import DaycastError
from assistant.journal import activities, entries
from assistant.journal.change import changing
from assistant.journal.store import Journal
from assistant.journal.undo import redo, undo

MINUTES = 40


def by_minute(journal, origin):
    """One more than MINUTES, the last standing for what is running."""
    minutes = [None] * (MINUTES + 1)
    for entry in journal.entries():
        first, stop = (
            (entry.start - origin) // MINUTE,
            (entry.end - origin) // MINUTE if entry.end else MINUTES + 1,
        )
        minutes[first:stop] = [entry.activity.name] * (stop - first)
    return minutes


def random_edit(change, chance, origin, expected):
    name, (first, stop) = chance.choice("abcd"), sorted(chance.sample(range(MINUTES + 1), 2))
    start, end = origin + first * MINUTE, origin + stop * MINUTE
    name = activities.use_activity(change, name).name
    chosen = chance.choice(change.journal.entries() or [None])
    action = chance.choice(
        ["log", "log", "start", "stop", "move", "delete", "split", "merge"] if chosen else ["log"]
    )
    if action in {"move", "delete"}:
        was = slice((chosen.start - origin) // MINUTE, chosen.end and (chosen.end - origin) // MINUTE)
        expected[was] = [None] * len(expected[was])
    match action:
        case "log":
            entries.log(change, name, Span(start, end))
            expected[first:stop] = [name] * (stop - first)
        case "start":
            entries.start(change, name, start)
            expected[first:] = [name] * (MINUTES + 1 - first)
        case "stop":
            entries.stop(change, end)
            expected[stop:] = [None] * (MINUTES + 1 - stop)
        case "move":
            entries.move(change, chosen, start, end)
            expected[first:stop] = [chosen.activity.name] * (stop - first)
        case "delete":
            entries.delete(change, chosen)
        case "split":
            entries.split(change, chosen, start)
        case "merge":
            activities.merge(change, chosen.activity, change.journal.activity(name))
            expected[:] = [name if held == chosen.activity.name else held for held in expected]


def everything(journal):
    return [
        sorted(journal.rows(f"SELECT * FROM {table}"))
        for table in ("entries", "activities", "names", "tombstones")
    ]


@pytest.mark.parametrize("seed", range(8))
def test_no_edit_makes_an_overlap_or_loses_an_entry(journal, clock, seed):
    chance, origin = random.Random(seed), clock.now() - MINUTES * MINUTE
    done, undone = [everything(journal)], []
    for _ in range(80):
        if chance.random() < 0.25 and len(done) > 1:
            undo(journal)
            undone.append(done.pop())
        elif chance.random() < 0.4 and undone:
            redo(journal)
            done.append(undone.pop())
        else:
            expected = by_minute(journal, origin)
            with suppress(DaycastError):
                with changing(journal) as change:
                    random_edit(change, chance, origin, expected)
                assert by_minute(journal, origin) == expected
                done, undone = [*done, everything(journal)], []
        assert everything(journal) == done[-1]
        assert all(one.end and one.start < one.end <= two.start for one, two in pairwise(journal.entries()))
    assert len(done) > 10
    for state in reversed(done[:-1]):
        undo(journal)
        assert everything(journal) == state


def test_writers_that_start_together_on_a_new_file_lose_nothing(tmp_path, clock):
    def write(writer):
        journal = Journal(tmp_path / "new" / "log.db", clock)
        for turn in range(10):
            end = clock.now() - (turn * 4 + writer) * MINUTE
            with changing(journal) as change:
                entries.log(change, "shared name", Span(end - MINUTE, end))
        return len(journal.entries())

    with ThreadPoolExecutor(4) as pool:
        assert max(pool.map(write, range(4))) == 40
