import json
from datetime import datetime, timedelta

import pytest

from tests.months import made_up_rows, write_csv

ROWS = made_up_rows(days=6)
NOON = datetime(2026, 3, 10, 12)


@pytest.fixture
def predictions(daycast, tmp_path):
    def replay(rows, options=""):
        log, out = write_csv(tmp_path / "log.csv", rows), tmp_path / "out.jsonl"
        daycast(f"backtest {log} --from 2026-03-10 --refit-days 1 --predictions {out} {options}")
        records = map(json.loads, out.read_text("utf-8").splitlines())
        return {(r["type"], datetime.fromisoformat(r["at"]).replace(tzinfo=None)): r for r in records}

    return replay


def test_predictions_have_the_documented_shape_and_leave_the_log_alone(predictions, journal):
    records = predictions(ROWS, "--model usual-day")
    assert [at for kind, at in records if kind == "next"] == [
        start for start, *_ in ROWS if start >= NOON.replace(hour=4)
    ]
    assert [len(records["day", NOON.replace(hour=hour)]["slots"]) for hour in (8, 12, 16, 20)] == [
        63,
        47,
        31,
        15,
    ]
    low, middle, high = next(r for r in records.values() if r["type"] == "next")["minutes"]["Lunch"]
    assert 0 < low < middle < high
    assert journal.revision() == 0


def test_changing_the_future_moves_no_earlier_prediction(predictions):
    def changed(start, end, name):
        later = timedelta(minutes=47)
        return (
            start + later * (start > NOON),
            end + later * (end > NOON),
            f"new {name}" if start > NOON else name,
        )

    before, after = predictions(ROWS), predictions([changed(*row) for row in ROWS])
    early = [{key: r for key, r in records.items() if key[1] <= NOON} for records in (before, after)]
    assert early[0] == early[1]
    assert {kind for kind, _ in early[0]} == {"next", "day", "meal-reminder"}
    assert before["day", NOON.replace(hour=16)] != after["day", NOON.replace(hour=16)]


def test_only_the_named_meals_are_meals(predictions):
    reminders = [
        at for kind, at in predictions(ROWS, "--model usual-day --meal dinner") if kind == "meal-reminder"
    ]
    assert reminders
    assert all(at.hour >= 16 for at in reminders)


def test_the_default_model_beats_the_usual_day_on_the_users_own_log(daycast, tmp_path):
    daycast(f"import {write_csv(tmp_path / 'log.csv', ROWS)}")
    scores = json.loads(daycast("backtest --from 2026-03-10 --json"))["scores"]
    assert list(scores) == ["habit", "usual-day"]
    assert scores["habit"]["log_loss"] < scores["usual-day"]["log_loss"]
    assert "next right" in daycast("backtest --model usual-day")


def test_an_empty_log_has_nothing_to_replay(daycast):
    assert "nothing to replay" in daycast("backtest", fails=True)


def test_no_reminder_is_replayed_after_the_log_has_ended(predictions):
    rows = [row for row in ROWS if row[1] <= NOON.replace(day=11, hour=9)]
    reminders = [at for kind, at in predictions(rows, "--model usual-day") if kind == "meal-reminder"]
    assert reminders
    assert max(reminders) < rows[-1][1]


def test_one_day_is_too_little_to_replay(daycast, log):
    log("work 9-10")
    assert "log another day" in daycast("backtest", fails=True)


def test_predictions_never_overwrite_the_replayed_file(daycast, tmp_path):
    log = write_csv(tmp_path / "log.csv", ROWS)
    before = log.read_bytes()
    assert "would overwrite" in daycast(f"backtest {log} --predictions {log}", fails=True)
    assert log.read_bytes() == before
