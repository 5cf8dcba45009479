import pytest

from assistant.errors import DaycastError
from assistant.journal import activities
from assistant.journal.change import changing
from assistant.journal.names import kind_in_name
from assistant.journal.undo import undo
from models.kinds import Kind


def test_there_is_a_default_for_every_kind(journal):
    assert sorted(activity.kind for activity in journal.activities()) == sorted(Kind)


def test_names_match_whatever_their_case_spacing_or_accent_form(log):
    assert log("Café  Straße 9-10").activity == log("cafe\u0301 STRASSE 10-11").activity


def test_terminal_commands_are_kept_out_of_names(log):
    assert "\x1b" not in log("a\x1b[2Jb 9-10").activity.name


@pytest.mark.parametrize(
    ("name", "kind"),
    [("Work lunch", Kind.MEAL), ("Schlafen", Kind.SLEEP), ("睡眠", Kind.SLEEP), ("network", None)],
)
def test_kinds_are_guessed_from_whole_words(name, kind):
    assert kind_in_name(name) == kind


def test_an_old_name_still_finds_a_renamed_activity(journal, log):
    jog = log("jog 7-8").activity
    with changing(journal) as change:
        activities.rename(change, jog, "Running")
    assert log("jog 9-10").activity.name == "Running"
    with changing(journal) as change:
        assert activities.add(change, "jog").id != jog.id


def test_a_taken_name_is_refused(journal):
    with pytest.raises(DaycastError, match="already exists"), changing(journal) as change:
        activities.rename(change, journal.activity("tv"), "WORK")


def test_a_merge_is_one_undo(journal, log):
    log("jog 7-8", "jog 9-10")
    with changing(journal) as change:
        activities.merge(change, journal.activity("jog"), journal.activity("exercise"))
    assert {entry.activity.name for entry in journal.entries()} == {"exercise"}
    undo(journal)
    assert {entry.activity.name for entry in journal.entries()} == {"jog"}


def test_logging_an_archived_activity_brings_it_back(journal, log):
    with changing(journal) as change:
        activities.archive(change, journal.activity("tv"))
    assert not log("tv 9-10").activity.archived


def test_behaviour_never_overrules_the_user(journal, log):
    chosen, guessed = log("qq 7-8").activity, log("zz 9-10").activity
    with changing(journal) as change:
        activities.set_kind(change, chosen, Kind.HOBBY)
    activities.note_behaviour(journal, {chosen.id: Kind.MEAL, guessed.id: Kind.MEAL})
    assert [journal.activity(name).kind for name in ("qq", "zz")] == [Kind.HOBBY, Kind.MEAL]
