"""Replay a real log, as `start,end,activity` in local time, through the assistant.

    python -m tests.benchmarks.assistant_replays month LOG.csv 2019-10-14
    python -m tests.benchmarks.assistant_replays answers LOG.csv 2019-10-14
    python -m tests.benchmarks.assistant_replays smart LOG.csv 2019-10-14

The four weeks before the day are the user's past. Times are read as Berlin's, so a replay that spans the
last Sunday of March or October has a clock change.
"""

import csv
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

import click

from assistant.clock import HOUR, MINUTE, ONE_DAY, ManualClock
from assistant.journal.notices import QUESTIONS
from assistant.settings.editing import save_settings
from assistant.settings.home import Home
from assistant.workspace import Workspace
from models.kinds import Kind
from tests.replaying import Answerer, Life, Timekeeper

_REMINDERS = ("meal", "skipped_meal", "exercise", "commute", "bedtime", "long_work")
_MODES = {"hourly": {"quiet.at_work": False}, "regular": {}, "smart": {"prompts.mode": "smart"}}


@click.command(help=__doc__)
@click.argument("which", type=click.Choice(["month", "answers", "smart"]))
@click.argument("log", type=click.Path(exists=True, path_type=Path))
@click.argument("first", type=click.DateTime(["%Y-%m-%d"]))
@click.option("--days", type=int, help="30 for a month, and otherwise 14.")
@click.option("--past", default=28, help="Days of history to start with.")
@click.option("--kind", "kinds", multiple=True, metavar="LABEL=KIND", help="Correct a guessed kind.")
@click.option("--idle/--no-idle", default=True, help="Whether the desktop tells idle time.")
@click.option("--reminders/--no-reminders", default=True, help="They take time, and change no answer.")
@click.option("--model", default="habit")
@click.option("--step", default=5, help="Minutes between ticks.")
def main(which, log, first, days, past, kinds, idle, reminders, model, step):
    days = days or (30 if which == "month" else 14)
    kinds = {name: Kind(kind) for name, kind in (pair.rsplit("=", 1) for pair in kinds)}
    with log.open(newline="", encoding="utf-8") as file:
        rows = [(*map(datetime.fromisoformat, row[:2]), row[2]) for row in list(csv.reader(file))[1:]]
    rows = [row for row in rows if first - past * ONE_DAY < row[1] < first + (days + 1) * ONE_DAY]

    @contextmanager
    def replayed(user, settings):
        clock = ManualClock(first + 4 * HOUR, ZoneInfo("Europe/Berlin"))
        with TemporaryDirectory() as folder:
            save_settings((home := Home.at(Path(folder))).settings, settings | {"forecast.model": model})
            with closing((workspace := Workspace(home, clock)).journal):
                life = Life(workspace, rows, kinds)
                replay = user(workspace, life, senses_input=idle, step=step * MINUTE)
                replay.live(days)
                yield replay

    if which == "month":
        with replayed(Timekeeper, {}) as replay:
            print(
                f"{len(replay.desktop.shown)} notifications, {replay.messages} messages from other programs"
            )
            print(f"a day: {_rates(replay.per_day(days))}\nfaults: {replay.faults() or 'none'}")
        return
    silence = {} if reminders else {f"reminders.{name}": False for name in _REMINDERS}
    for mode in _MODES if which == "smart" else ["regular"]:
        with replayed(Answerer, _MODES[mode] | silence) as replay:
            print(f"{mode}: {_accuracy(replay, first, days)}", flush=True)


def _accuracy(replay, first, days):
    rates = replay.per_day(sum((first + day * ONE_DAY).weekday() < 5 for day in range(days)))
    (logged, right), (awake, right_awake) = replay.minutes(), replay.minutes(sleep=False)
    lunches, kept = replay.lunches()
    return (
        f"{sum(rates.get(topic, 0) for topic in QUESTIONS):.1f} questions a weekday; "
        f"{right / logged:.1%} of {logged / 60:.0f} logged hours right "
        f"({right_awake / awake:.1%} of {awake / 60:.0f} without sleep); {kept} of {lunches} lunches; "
        f"{len(replay.runaways())} runaways; {replay.typed} of {replay.answers} answers typed\n"
        f"  a weekday: {_rates(rates)}"
    )


def _rates(rates):
    each = ", ".join(f"{topic} {rate:.1f}" for topic, rate in sorted(rates.items()))
    return f"{sum(rates.values()):.1f} ({each})"


if __name__ == "__main__":
    main()
