import json
import subprocess
import sys

import pytest

from tests.exchange.samples import PLAIN, TRACKERS


@pytest.fixture
def files(tmp_path):
    (tmp_path / "one.csv").write_text(TRACKERS["Toggl"], "utf-8")
    (tmp_path / "two.csv").write_text(PLAIN.replace("2024", "2023"), "utf-8")
    return f"{tmp_path}/one.csv {tmp_path}/two.csv"


def test_a_dry_run_accounts_for_every_row_and_changes_nothing(daycast, journal, files):
    assert daycast(f"import {files.split()[0]} --dry-run").splitlines()[:5] == [
        "one.csv (Toggl): 4 rows",
        "       2 added",
        "       1 trimmed: added around other entries (line 3)",
        "       1 skipped: was still running, so it has no end (line 5)",
        "The activity comes from Project (other fields: Client, Task, Description, Tags).",
    ]
    assert (journal.revision(), journal.count()) == (0, 0)


def test_several_files_are_one_undo_step(daycast, journal, files):
    daycast(f"import {files}")
    assert journal.count() == 8
    assert daycast("undo") == "Undone: Imported 2 files.\n"
    assert (journal.count(), journal.find_activity("thé")) == (0, None)


def test_one_unreadable_file_stops_them_all(daycast, journal, files):
    assert "“missing.csv”: No such file" in daycast(f"import {files} missing.csv", fails=True)
    assert journal.count() == 0


def test_the_next_forecast_and_the_kinds_come_from_the_new_history(daycast, tmp_path):
    day = ["00:00,07:00,Qzx", "07:00,15:00,work", "15:00,20:00,Zephyr", "20:00,24:00,Qzx"]
    rows = [f"2026-03-{number:02},{row}\n" for number in range(1, 11) for row in day]
    (tmp_path / "days.csv").write_text("date,start,end,activity\n" + "".join(rows))
    assert "110.0 h  Qzx: sleep" in daycast(f"import {tmp_path}/days.csv")
    assert "Zephyr" in [block["activity"] for block in json.loads(daycast("forecast --json"))["blocks"]]
    assert ",Zephyr,0." in daycast("export --forecast --activity zephyr").splitlines()[1]


def test_export_chooses_days_activities_and_the_format_by_name(daycast, log, tmp_path):
    log("work 2026-03-08 9-10", "work 2026-03-09 9-10", "tv 2026-03-10 1:00-2:00", "work 2026-03-10 9-10")
    assert len(daycast("export --from monday --to monday").splitlines()) == 3
    assert daycast(f"export --from monday --activity WORK -o {tmp_path}/w.json").startswith(
        "Exported 2 entries"
    )
    assert json.loads((tmp_path / "w.json").read_text())["entries"][0]["start"] == "2026-03-09T09:00:00+01:00"


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        ("--from today --to monday", "swap the two days"),
        ("--activity nothing", "no activity called"),
        ("-o nowhere/log.csv", "not a folder that you can write to"),
        ("-o .", "is a folder"),
        ("-o log.xlsx", "export to .csv"),
        ("--forecast --from monday", "rest of today"),
    ],
)
def test_an_export_that_cannot_be_made_says_why(daycast, flags, problem):
    assert problem in daycast(f"export {flags}", fails=True)


def test_exporting_loads_none_of_the_readers():
    code = "import sys, assistant.cli.export; print({'chardet', 'icalendar', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
