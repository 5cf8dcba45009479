import json
from types import SimpleNamespace

import pytest

from assistant.cli import log as commands
from assistant.clock import HOUR, ONE_DAY


def test_commands_echo_what_they_understood(daycast, clock):
    assert daycast("log sleep 23:00-07:00") == "Logged sleep yesterday 23:00–07:00 (8h).\n"
    assert daycast("start deep work --at '20m ago'") == "Started deep work from 13:40.\n"
    clock.advance(HOUR)
    assert daycast("log tea 30m") == "Logged tea 14:30–15:00 (30m).\nTrims deep work from 13:40.\n"
    assert daycast("undo") == "Undone: Logged tea 14:30–15:00 (30m).\n"
    assert daycast("stop") == "Stopped deep work 13:40–15:00 (1h 20m).\n"
    assert daycast("log tv 9pm-10pm --on monday") == "Logged tv Mon 9 Mar 21:00–22:00 (1h).\n"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("start work --at soonish", "is not a time"),
        ("log work 12:00-11:00", "does not end after it starts"),
        ("start work --at 14:05", "14:05 has not come yet"),
        ("log work lately", "is not a range"),
        ("log 9-10", "what you did"),
        ("log work 45m --on monday", "does not say when"),
        ("start ' '", "needs a name"),
        (f"start {'x' * 201}", "200 characters"),
        ("stop", "Nothing is running"),
        ("undo", "nothing to undo"),
        ("day someday", "is not a day"),
        ("activities rename nope x", "no activity called"),
    ],
)
def test_bad_input_gets_one_sentence_and_changes_nothing(daycast, journal, line, said):
    error = daycast(line, fails=True)
    assert said in error
    assert error.count("\n") == 1
    assert journal.revision() == 0


def test_replacing_many_entries_asks_first_and_one_undo_restores_them(daycast, journal, log):
    log("a 9-10", "b 10-11", "c 11-12")
    assert "would replace 3 entries" in daycast("log work 8-13", fails=True)
    assert len(journal.entries()) == 3
    daycast("log work 8-13 --yes")
    assert len(journal.entries()) == 1
    daycast("undo")
    assert len(journal.entries()) == 3


def test_day_shows_entries_gaps_and_notes(daycast):
    daycast("log 睡眠 23-7")
    daycast("start [/b] --at 9 --note 'a note'")
    assert daycast("day").splitlines() == [
        "Wednesday 11 March 2026: 8h logged",
        " 23:00 –  07:00       8h  ■ 睡眠",
        " 07:00 –  09:00       2h  ·",
        " 09:00 –  now         5h  ■ [/b]  a note",
    ]
    assert daycast("day tomorrow") == "Thursday 12 March 2026: nothing logged.\n"


def test_an_entry_after_midnight_shows_on_the_day_that_is_still_going(daycast, clock):
    clock.advance(11.5 * HOUR)
    daycast("log tv 00:15-01:00")
    shown = json.loads(daycast("day --json"))
    assert shown["day"] == "2026-03-11"
    assert shown["entries"][0]["start"] == "2026-03-12T00:15:00+01:00"


def test_organising_activities(daycast):
    daycast("log jog 7-8")
    daycast("activities add climbing --kind Exercise")
    daycast("activities merge jog climbing")
    daycast("activities rename climbing sport")
    daycast("activities kind sport hobby")
    daycast("activities colour sport '#AABBCC'")
    daycast("activities archive tv games")
    listed = json.loads(daycast("activities --json"))
    assert [listed[0][key] for key in ("name", "kind", "colour", "minutes")] == [
        "sport",
        "hobby",
        "#aabbcc",
        60,
    ]
    assert "tv" not in [activity["name"] for activity in listed]
    assert "archived" in daycast("activities list --all")


@pytest.mark.parametrize(
    ("started", "at", "said"),
    [
        ("friday 9:00", "17:30", "Fri 6 Mar 09:00–17:30 (8h 30m)"),
        ("friday 23:00", "7", "Fri 6 Mar 23:00–07:00 (8h)"),
        ("friday 9:00", "now", "Fri 6 Mar 09:00–today 14:00 (125h)"),
        ("yesterday 22:00", "11", "yesterday 22:00–11:00 (13h)"),
        ("9:00", "1", "09:00–13:00 (4h)"),
    ],
)
def test_a_bare_end_falls_within_a_day_of_the_start(daycast, started, at, said):
    daycast(f"start work --at '{started}'")
    assert daycast(f"stop --at {at}") == f"Stopped work {said}.\n"


def test_an_end_outside_the_running_entry_is_refused(daycast):
    daycast("start work --at 9")
    assert "17:30 has not come yet" in daycast("stop --at 17:30", fails=True)
    assert "cannot end at 08:00" in daycast("stop --at 8", fails=True)


@pytest.mark.parametrize("line", ["stop", "start tv", "start work"])
def test_a_timer_left_over_the_weekend_asks_when_it_ended(daycast, journal, monkeypatch, line):
    daycast("start work --at 'friday 9:00'")
    monkeypatch.setattr(commands, "sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True)))
    assert "When did it end?" in daycast(line, input="17:30\n")
    assert journal.earliest().end.isoformat() == "2026-03-06T17:30:00+01:00"
    daycast("undo")
    assert [entry.end for entry in journal.entries()] == [None]


def test_a_script_is_told_of_a_forgotten_timer(daycast, clock, monkeypatch):
    daycast("start work")
    clock.advance(3 * ONE_DAY)
    said = []
    monkeypatch.setattr(commands.click, "echo", lambda text, err=False: said.append(text))
    daycast("start tv")
    assert "work has run since Wed 11 Mar 14:00; if it ended earlier" in said[0]


def test_starting_what_is_running_makes_no_second_entry(daycast, journal):
    daycast("start work --at 10 --note budget")
    assert daycast("start WORK") == "Continuing work from 10:00.\n"
    assert daycast("start work --at 9") == "Continuing work from 09:00.\n"
    assert [entry.note for entry in journal.entries()] == ["budget"]
    assert daycast("start work -n email") == "Started work from 14:00.\nStopped work 09:00–14:00 (5h).\n"
    assert [entry.note for entry in journal.entries()] == ["budget", "email"]
