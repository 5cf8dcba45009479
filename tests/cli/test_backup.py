import json
import os
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from assistant.clock import MINUTE, Span
from assistant.journal import backups, entries
from assistant.journal.change import changing
from assistant.journal.store import Journal


def garble(content):
    page = content.index(b"note 100 ") // 4096 * 4096
    return content[:page] + b"\xff" * 4096 + content[page + 4096 :]


DAMAGE = {
    "emptied": lambda content: b"",
    "cut in half": lambda content: content[: len(content) // 8192 * 4096],
    "last bytes lost": lambda content: content[:-100],
    "header overwritten": lambda content: b"not a database!!" + content[16:],
    "a page in the middle": garble,
}


@pytest.fixture
def spoil(journal):
    def spoil(how):
        journal.close()
        journal.path.write_bytes(DAMAGE[how](journal.path.read_bytes()))
        os.utime(
            journal.path, (1e9, 1e9)
        )  # Outside a test, this never happens in the tick of our last write.
        return journal.path.read_bytes()

    return spoil


@pytest.fixture
def history(journal):
    with changing(journal) as change:
        for number in range(200):
            start = change.now - timedelta(hours=300 - number)
            entries.log(change, "Zephyr", Span(start, start + 30 * MINUTE), note=f"note {number} " * 9)
    return journal.entries()


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_log_is_named_left_alone_and_restorable(daycast, journal, history, spoil, how):
    daycast("backup")
    kept = {one.path: one.path.read_bytes() for one in backups.listed(journal.path)}
    damaged = spoil(how)
    for command in ("start work", "log tv 9-10", "status", "backup", "export"):
        message = daycast(command, fails=True)
        assert str(journal.path) in message
        assert "daycast restore" in message
    assert journal.path.read_bytes() == damaged
    daycast("restore")
    assert journal.entries() == history
    assert next(journal.path.parent.glob("damaged-*.db")).read_bytes() == damaged
    assert all(path.read_bytes() == content for path, content in kept.items())
    daycast("start work")


def test_what_was_logged_after_the_backup_is_recovered(daycast, journal, history, spoil, clock):
    daycast("backup")
    clock.advance(MINUTE)
    daycast("log Boreas 9-10")
    with changing(journal) as change:
        entries.delete(change, history[0])
    latest = journal.entries()
    spoil("a page in the middle")
    assert "Recovered 1 more entry" in daycast("restore")
    assert journal.entries() == latest


def test_without_a_backup_all_but_the_bad_page_is_recovered(daycast, journal, history, spoil):
    spoil("a page in the middle")
    assert "no good backup" in daycast("restore")
    assert 160 < journal.count() < 200
    assert set(journal.entries()) < set(history)


def test_a_damaged_backup_is_passed_over(daycast, journal, clock):
    daycast("log work 9-10")
    clock.advance(MINUTE)
    daycast("log tv 10-11")
    newest = json.loads(daycast("backup --json"))["path"]
    os.truncate(newest, 8192)
    assert "not a sound backup" in daycast(f"restore {newest}", fails=True)
    assert "now has 1 entry" in daycast("restore")


def test_a_restore_can_be_taken_back_and_other_processes_follow_it(daycast, journal, clock, tmp_path):
    daycast("log work 9-10")
    daycast(f"backup {tmp_path}/mine.db")
    daycast("log tv 10-11")
    revision = (app := Journal(journal.path, clock)).revision()
    daycast(f"restore {tmp_path}/mine.db")
    assert (app.count(), app.revision() > revision) == (1, True)
    previous = json.loads(daycast("backup --list --json"))[0]
    assert previous["reason"] == "before-restore"
    daycast(f"restore {Path(previous['path']).name}")
    assert app.count() == 2
    app.close()


def test_a_missing_log_is_not_quietly_replaced_by_an_empty_one(daycast, journal, clock):
    daycast("log work 9-10")
    (daemon := Journal(journal.path, clock)).count()
    journal.path.unlink()
    assert "is missing" in daycast("start tv", fails=True)
    daycast("restore")
    with changing(daemon) as change:
        entries.start(change, "tv")
    daemon.close()
    assert journal.count() == 2


def test_there_may_be_nothing_to_restore(daycast, journal, tmp_path):
    assert "no good backup" in daycast("restore", fails=True)
    assert "There is no" in daycast("restore other.db", fails=True)
    assert "not a sound backup" in daycast(f"restore {shutil.copy(__file__, tmp_path)}", fails=True)
