import subprocess
import sys
from datetime import datetime

import pytest

from assistant.clock import ONE_DAY
from assistant.errors import DaycastError
from assistant.outlook import outlook as outlook_module
from assistant.outlook.outlook import Outlook
from assistant.outlook.saved import read_saved, saved_path
from assistant.outlook.training import needs_training, train, train_in_worker
from models.habit import model as habit
from tests.months import made_up_rows, write_csv


@pytest.fixture
def week(daycast, tmp_path):
    daycast(f"import {write_csv(tmp_path / 'log.csv', made_up_rows(days=7))}")


@pytest.fixture
def path(workspace):
    return saved_path(workspace.home, "habit")


def test_the_worker_reports_progress_and_saves_a_model_that_forecasts_without_torch(workspace, week, path):
    shares = []
    train_in_worker(workspace, "habit", shares.append)
    assert shares[-1] > 0.9
    assert read_saved(path).trained == workspace.clock.now()
    script = """
import sys
from assistant.cli.main import main
main(["forecast"], standalone_mode=False)
print({"torch", "sklearn", "textual", "sqlite_utils"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


def test_an_empty_log_cannot_be_trained_on(workspace):
    with pytest.raises(DaycastError, match=r"^There is no finished entry"):
        train_in_worker(workspace, "hybrid-lstm")


def test_training_is_due_after_an_import_and_after_a_night(workspace, week, log, clock):
    assert needs_training(workspace)
    train(workspace, "habit")
    log("tea 10m")
    assert not needs_training(workspace)
    clock.advance(3 * ONE_DAY)
    assert needs_training(workspace)


def test_a_failed_training_keeps_the_old_model(workspace, week, path, monkeypatch):
    train(workspace, "habit")
    before = path.read_bytes()
    monkeypatch.setattr(habit, "fit", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        train(workspace, "habit")
    assert path.read_bytes() == before


@pytest.mark.parametrize("damage", [lambda content: content[:100], lambda content: content[:-4] + b"oops"])
def test_a_broken_model_is_passed_over_and_rebuilt(workspace, week, path, damage):
    train(workspace, "habit")
    path.write_bytes(damage(path.read_bytes()))
    assert Outlook(workspace).forecast().summary.blocks
    assert needs_training(workspace)


def test_a_forecast_from_the_past_refits_without_what_came_later(workspace, week, path, daycast, monkeypatch):
    def in_this_process(workspace, model, progress, until, to):
        train(type(workspace)(workspace.home, workspace.clock.frozen(until)), model, progress, to)

    monkeypatch.setattr(outlook_module, "train_in_worker", in_this_process)
    at = workspace.clock.local(datetime(2026, 3, 9, 10))
    train(workspace, "habit")
    saved, before = path.read_bytes(), Outlook(workspace).forecast(at).summary
    assert path.read_bytes() == saved
    daycast("log knitting 2026-03-09 10:01-2026-03-10 02:00 --yes")
    train(workspace, "habit")
    assert Outlook(workspace).forecast(at).summary == before


def test_a_forecast_from_before_any_finished_episode_needs_no_training(log, daycast):
    log("work 9-10", "work 10-12", "tv 12-13")
    daycast("train --model usual-day")
    assert "Forecast from 11:00" in daycast("forecast --at 11:00 --model usual-day")
    assert "give a later time" in daycast("forecast --at 11:00 --model psm", fails=True)
