import pytest

from assistant.clock import MINUTE
from assistant.journal import activities, entries
from assistant.journal.change import changing
from assistant.journal.merge import Prefer
from models.kinds import Kind
from tests.exchange.samples import PLAIN, STORY


def today(*rows):
    """`9-10 work` as a file."""
    return "date,start,end,activity\n" + "".join(
        f"2026-03-11,{row.replace('-', ' ').replace(' ', ',')}\n" for row in rows
    )


def names(journal):
    return [entry.activity.name for entry in journal.entries()]


def test_importing_twice_and_then_a_longer_file_adds_only_new_rows(bring, logged, fates):
    bring(PLAIN)
    again = bring(PLAIN)
    assert (fates(again), again["changed"]) == ({"already there": [2, 3, 4]}, False)
    longer = bring(PLAIN + "2024-10-28T09:00,2024-10-28T10:00,tv\n")
    assert fates(longer) == {"already there": [2, 3, 4], "added": [5]}
    assert logged() == [*STORY, "2024-10-28 09:00 60 tv"]


def test_the_later_start_takes_its_span_and_the_outer_entry_resumes(bring, logged, fates):
    summary = bring(
        today("6-12 work", "7-10 meeting", "8-9 break", "8-9 break", "11-13 meal", "6-7 tv", "5-5 tv")
    )
    assert [line[11:] for line in logged()] == [
        "06:00 60 tv",
        "07:00 60 meeting",
        "08:00 60 break",
        "09:00 60 meeting",
        "10:00 60 work",
        "11:00 120 meal",
    ]
    assert fates(summary) == {
        "added": [4, 6, 7],
        "trimmed": [2, 3],
        "covered by other rows in the file": [5],
        "no length": [8],
    }


def test_what_was_logged_stays_unless_overwriting_is_asked_for(bring, log, journal, fates, daycast):
    log("meal 10-11", "tv 12-13:30")
    content = today("9-12 work", "12-13 Zephyr")
    summary = bring(content)
    assert fates(summary) == {"trimmed": [2], "your log differs": [3]}
    assert "Line 3 has Zephyr 12:00–13:00 (1h); your log has tv" in summary["files"][0]["conflicts"][1]
    assert names(journal) == ["work", "meal", "work", "tv"]
    assert not journal.find_activity("Zephyr")
    assert not bring(content)["changed"]

    before = journal.entries()
    bring(content, "--overwrite")
    assert names(journal) == ["work", "Zephyr", "tv"]
    daycast("undo")
    assert journal.entries() == before


def test_rows_that_were_edited_or_deleted_since_do_not_come_back(bring, journal, fates, logged):
    bring(today("8-9 tv", "9-10 work"))
    tv, work = journal.entries()
    with changing(journal) as change:
        entries.delete(change, tv)
        entries.move(change, work, work.start + 120 * MINUTE, work.end + 120 * MINUTE)
    assert fates(bring(today("8-9 tv", "9-10 work"))) == {
        "deleted from your log": [2],
        "your log differs": [3],
    }
    assert logged() == ["2026-03-11 11:00 60 work"]


def test_activities_that_the_last_year_lacks_can_be_archived(bring, journal):
    content = PLAIN + "2026-03-02T09:00,2026-03-02T10:00,work\n"
    assert bring(content)["unused"] == ["sleep", "thé"]
    assert not journal.activity("thé").archived
    bring(content, "--archive-unused")
    assert [journal.activity(name).archived for name in ("thé", "work", "tv")] == [True, False, False]


@pytest.mark.parametrize("format", ["csv", "json", "ics"])
def test_two_machines_gain_each_others_entries_and_a_deleted_one_stays_away(machines, journal, log, format):
    doomed, other = log("work 8-9", "tv 9-10"), machines.new()
    machines.send(journal, other, format)
    with changing(journal) as change:
        entries.delete(change, doomed)
    log("meal 10-11")
    with changing(other) as change:
        entries.start(change, "reading", change.now - 30 * MINUTE)
    machines.send(other, journal, format)
    machines.send(journal, other, format)
    assert names(journal) == ["work", "meal", "reading"]
    assert names(other) == ["work", "tv", "meal", "reading"]


def test_conflicts_are_listed_and_the_newer_side_can_be_taken(machines, journal, log, clock):
    log("work 8-9", "tv 9-10", "meal 10-11")
    machines.send(journal, other := machines.new())
    work, tv, meal = journal.entries()
    clock.advance(MINUTE)
    with changing(journal) as change:
        entries.put(change, work._replace(note="budget"))
        entries.delete(change, tv)
    with changing(other) as change:
        entries.put(change, meal._replace(note="soup"))

    assert machines.send(journal, other).files[0].conflicts == [
        "The file has tv 09:00–10:00 (1h) as deleted.",
        "Item 1 has work 08:00–09:00 (1h) (changed later); your log has another note.",
        "Item 2 has meal 10:00–11:00 (1h); your log has another note.",
    ]
    assert [entry.note for entry in other.entries()] == ["", "", "soup"]
    machines.send(journal, other, prefer=Prefer.NEWER)
    machines.send(other, journal, prefer=Prefer.NEWER)
    assert journal.entries() == other.entries()
    assert [entry.note for entry in other.entries()] == ["budget", "soup"]


def test_a_timer_that_was_stopped_on_one_machine_stops_on_the_other(machines, journal, clock):
    with changing(journal) as change:
        entries.start(change, "work")
    machines.send(journal, other := machines.new())
    clock.advance(30 * MINUTE)
    with changing(journal) as change:
        entries.start(change, "meal")
    assert not machines.send(other, journal, prefer=Prefer.FILE).changed
    assert machines.send(journal, other).files[0].conflicts == []
    assert other.entries() == journal.entries()


def test_a_running_entry_never_swallows_later_ones(machines, journal, log, clock):
    with changing(other := machines.new()) as change:
        entries.start(change, "work", clock.now() - 300 * MINUTE)
    log("meal 12-13")
    assert machines.send(other, journal, prefer=Prefer.FILE).files[0].conflicts
    assert names(journal) == ["meal"]


def test_a_rename_travels_but_choices_made_here_stay(machines, journal, log):
    log("Zephyr 8-9", "tv 9-10")
    machines.send(journal, other := machines.new())
    with changing(journal) as change:
        activities.rename(change, journal.activity("Zephyr"), "Boreas")
        activities.set_kind(change, journal.activity("tv"), Kind.HOBBY)
    with changing(other) as change:
        activities.set_kind(change, other.activity("tv"), Kind.STUDY)
    assert machines.send(journal, other).files[0].conflicts == []
    assert (names(other), other.activity("tv").kind) == (["Boreas", "tv"], Kind.STUDY)


def test_a_new_machine_learns_what_was_deleted(machines, journal, log):
    doomed = log("tv 9-10")
    machines.send(journal, stale := machines.new())
    with changing(journal) as change:
        entries.delete(change, doomed)
    machines.send(journal, new := machines.new())
    machines.send(stale, new)
    assert new.entries() == []


@pytest.mark.parametrize(
    ("end", "reason"),
    [
        ("", "was still running, so it has no end"),
        ("2062-03-02 13:00", "has not happened yet"),
        ("2026-03-02 13:00", "lasts more than 100 days"),
    ],
)
def test_a_row_that_is_skipped_takes_time_from_no_other(bring, logged, fates, end, reason):
    summary = bring(
        f"start,end,activity\n2025-03-02 09:00,2025-03-02 17:00,work\n2025-03-02 12:15,{end},walk"
    )
    assert fates(summary) == {"added": [2], reason: [3]}
    assert logged() == ["2025-03-02 09:00 480 work"]


def test_an_overlong_row_is_pointed_out_though_its_pieces_are_short(bring):
    content = "start,end,activity\n2026-03-02 09:00,2026-03-03 17:00,work\n2026-03-02 23:00,07:00,sleep"
    assert bring(content)["files"][0]["overlong"] == [2]


def test_merging_the_placeholder_away_does_not_name_later_rows(bring, daycast, journal):
    bring(today("8-9 "))
    daycast("activities merge '(no activity)' work")
    bring(today("8-9 ", "9-10 "))
    assert names(journal) == ["work", "(no activity)"]
