"""After a change to the look, run with --snapshot-update and look at the pictures."""

import pytest

from assistant.clock import Span
from assistant.journal import entries
from assistant.journal.change import changing


@pytest.fixture(autouse=True)
def _today(routine, workspace, log):
    """With a gap, an estimated boundary, a note, a short entry, and work running."""
    log("break 10:30-10:35")
    with changing(workspace.journal) as change:
        *_, grooming, breakfast, commute, _, _, _, lunch = workspace.journal.entries()
        entries.delete(change, commute)
        between = Span(grooming.start, breakfast.end)
        entries.put(change, grooming._replace(end_between=between))
        entries.put(change, breakfast._replace(start_between=between))
        entries.start(change, "work", lunch.end, note="Quarterly report")


def test_today(looks_right):
    assert looks_right()


def test_catching_up_in_the_light_theme(looks_right):
    assert looks_right("ctrl+t", "c")


def test_forecast(looks_right):
    assert looks_right("F", "shift+right")
