import json
import subprocess
import sys

import pytest
from rich.cells import cell_len


def test_a_week_is_drawn_by_activity_and_by_day(daycast, log, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    log("work monday 9-13", "睡眠 monday 13-14", "[/b] monday 14-14:30", "work 9-11")
    assert daycast("report").splitlines() == [
        "9–15 March 2026: 7h 30m logged on 2 days, 45h 30m unlogged",
        "",
        "          total  share    a day",
        "work         6h    80%       3h  ████████████████",
        "睡眠         1h    13%      30m  ██▋",
        "[/b]        30m     7%      15m  █▍",
        "",
        "Mon 09 Mar     5h 30m  ██████████████████████████",
        "Tue 10 Mar          ·",
        "Wed 11 Mar         2h  █████████",
    ]


def test_a_long_period_is_drawn_by_month_and_fits_the_terminal(daycast, log, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    log("work 2026-01-05 9-13", f"{'long ' * 30}name 9-11")
    lines = daycast("report --to today").splitlines()[1:]
    assert [line[:8] for line in lines[-3:]] == ["Jan 2026", "Feb 2026", "Mar 2026"]
    assert max(map(cell_len, lines)) <= 80


def test_the_days_of_the_json_add_up(daycast, log):
    log("sleep 2026-02-27 23:00-07:00", "sleep 2026-02-28 23:00:07-07:00")
    found = json.loads(daycast("report --month 2026-02-10 --json"))
    assert (found["from"], found["to"]) == ("2026-02-01", "2026-02-28")
    assert found["activities"] == [{"activity": "sleep", "kind": "sleep", "seconds": 13 * 3600 - 7}]
    assert sum(day["seconds"]["sleep"] for day in found["days"]) == found["seconds"] == 13 * 3600 - 7


def test_an_empty_period_says_so(daycast):
    assert daycast("report --month") == "March 2026: nothing logged\n"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--week --month", "Choose one period"),
        ("--month --from monday", "Choose one period"),
        ("--from today --to yesterday", "after it ends"),
        ("--from soon", "is not a day"),
    ],
)
def test_an_unclear_period_is_refused(daycast, options, reason):
    assert reason in daycast(f"report {options}", fails=True)


def test_a_report_imports_nothing_slow(log):
    log("work 9-10")
    script = (
        "import sys; from assistant.cli.main import main; main(['report'], standalone_mode=False);"
        "sys.exit(', '.join({'numpy', 'textual', 'sqlite_utils'} & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_search_needs_every_word_in_any_case(daycast):
    daycast("log work 9-10 --note 'Straße ÜBER budget'")
    daycast("log meal 10-11 --note '100% budget'")
    daycast("log work 11-12")

    def found(words):
        return [entry["activity"] for entry in json.loads(daycast(f"search {words} --json"))]

    assert found("BUDGET") == ["meal", "work"]
    assert found("über strasse") == found("work") == ["work"]
    assert found("%") == ["meal"]
    assert daycast("search _") == "No note has those words.\n"
    assert daycast("search budget --limit 1").splitlines()[1].startswith("There are more")
