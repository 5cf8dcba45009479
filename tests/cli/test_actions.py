import json
import os
from datetime import date

import pytest

from assistant.journal import tasks
from assistant.outlook.tasks import scorer_path
from tests.actions import find_task, import_home, log_routines, train_briefly


@pytest.fixture
def suggested(workspace):
    def on(day):
        return [
            (s.activity.name, s.start.hour)
            for s in tasks.suggestions(workspace.journal, *workspace.day_span(day))
        ]

    return on


@pytest.mark.parametrize("layout", ["csv", "lines"])
def test_a_simulated_home_imports_and_shows_its_tasks(daycast, tmp_path, layout):
    assert "no actions yet" in daycast("actions tasks")
    daycast(f"actions simulate --days 12 --format {layout} -o {tmp_path}/actions")
    assert "tasks; see" in daycast(f"actions import {tmp_path}/actions")
    assert "mornings, kitchen, about 2" in daycast("actions tasks")
    assert "Nothing has changed" in daycast(f"actions import {tmp_path}/actions")
    daycast("undo")
    assert json.loads(daycast("actions tasks --json")) == []


def test_a_name_gives_suggestions_and_survives_imports_renames_and_merges(daycast, workspace, suggested):
    import_home(workspace, days=10)
    assert suggested(date(2026, 3, 3)) == []
    daycast(f"actions name {find_task(workspace.journal, 'evenings', 'oven').number} making dinner")
    assert suggested(date(2026, 3, 3)) == [("making dinner", 18)]
    import_home(workspace, date(2026, 3, 5), days=6, seed=1)
    assert suggested(date(2026, 3, 10)) == [("making dinner", 18)]
    daycast("undo")
    assert suggested(date(2026, 3, 10)) == []
    daycast("activities rename 'making dinner' supper")
    daycast("activities merge supper cooking")
    assert suggested(date(2026, 3, 3)) == [("cooking", 18)]
    daycast("activities archive cooking")
    assert suggested(date(2026, 3, 3)) == []


def test_a_name_is_proposed_from_the_log_and_counts_only_once_taken(daycast, workspace, suggested):
    import_home(workspace)
    assert "no name to propose" in daycast("actions name --proposed", fails=True)
    log_routines(workspace, "breakfast", "dinner")
    assert "→ dinner? Your log says so" in daycast("actions tasks")
    assert suggested(date(2026, 3, 10)) == []
    daycast("actions name --proposed")
    assert suggested(date(2026, 3, 10)) == [("breakfast", 7), ("dinner", 18)]
    daycast(f"actions name {find_task(workspace.journal, 'evenings', 'oven').number} --clear")
    assert suggested(date(2026, 3, 10)) == [("breakfast", 7)]


def test_naming_a_task_that_does_not_exist_changes_nothing(daycast, journal):
    assert "no task 4" in daycast("actions name 4 juggling", fails=True)
    assert not journal.find_activity("juggling")


def test_next_shows_the_task_under_way_and_rebuilds_a_broken_model(daycast, workspace, tmp_path, monkeypatch):
    train_briefly(monkeypatch)
    assert "actions import" in daycast("actions next", fails=True)
    rows = daycast("actions simulate --days 10 --noise 0").splitlines()
    oven_on = max(n for n, row in enumerate(rows) if "Oven,C4,ON" in row)
    (tmp_path / "home.csv").write_text("\n".join(rows[: oven_on + 2]))
    daycast(f"actions import {tmp_path}/home.csv")
    shown = json.loads(daycast("actions next --json"))
    assert "oven" in shown["task"]["description"]
    assert shown["next"][0]["action"] == "C1 OFF"
    assert json.loads(daycast("actions next --json")) == shown
    scorer_path(workspace).write_text("broken")
    assert "kitchen light off" in daycast("actions next").splitlines()[2]


def test_delete_erases_actions_from_the_file_and_leaves_the_log(daycast, workspace, log):
    log("work 9-10")
    import_home(workspace, days=5)
    daycast("actions name 1 reading")
    daycast("actions delete", input="n\n", fails=True)
    assert tasks.tasks(workspace.journal)
    daycast("actions delete --yes")
    assert "no actions yet" in daycast("actions tasks")
    assert len(workspace.journal.entries()) == 1
    assert not any(b"kettle" in path.read_bytes().lower() for path in workspace.home.data.glob("*.db*"))


def test_backtest_writes_five_actions_for_each_of_the_last_rows(daycast, tmp_path):
    file, out = tmp_path / "home.csv", tmp_path / "out.jsonl"
    daycast(f"actions simulate --days 10 -o {file}")
    scores = json.loads(daycast(f"actions backtest {file} --model markov --predictions {out} --json"))
    rows = [" ".join(row.split(",")[3:5]) for row in file.read_text().splitlines()[1:]]
    guesses = list(map(json.loads, out.read_text().splitlines()))
    right = [guess[0] == row for guess, row in zip(guesses, rows[int(0.7 * len(rows)) :], strict=True)]
    assert {len(set(guess)) for guess in guesses} == {5}
    assert scores["top1"] == pytest.approx(100 * sum(right) / len(right))
    assert "overwrite" in daycast(f"actions backtest {file} --predictions {file}", fails=True)


def test_one_action_over_and_over_is_still_predicted(daycast, tmp_path, monkeypatch):
    train_briefly(monkeypatch)
    rows = (f"2026-03-{day:02} 07:00,bell,rung\n" for day in range(1, 12))
    (tmp_path / "bell.csv").write_text("time,device,status\n" + "".join(rows))
    daycast(f"actions import {tmp_path}/bell.csv")
    assert "Nothing recurs" in daycast("actions tasks")
    assert "100%  bell rung" in daycast("actions next")
    assert "longer file" in daycast(f"actions backtest {tmp_path}/bell.csv", fails=True)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_output_can_go_to_a_pipe_but_never_over_the_log(daycast, journal, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        daycast(f"actions simulate --days 1 -o {pipe}")
        assert reader.read().startswith(b"time,")
    daycast(f"actions simulate --days 1 -o {journal.path}", fails=True)
    assert journal.count() == 0
