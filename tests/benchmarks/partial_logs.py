"""How good the forecast is for someone who only answers hourly prompts, or only logs office hours.

    python -m tests.benchmarks.partial_logs LOG.csv...

Each full log is reduced to what such a person would have recorded by each moment. After three weeks of it,
a week's forecasts are scored against the full log, over the hours in which they would have logged.
"""

import csv
import sys
from bisect import bisect_right
from collections import Counter, defaultdict
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from statistics import fmean

import numpy as np

from assistant.clock import HOUR, MINUTE, ONE_DAY, Clock
from assistant.journal.names import default_activities, new_activity
from assistant.outlook.forecast import Forecast
from assistant.outlook.past import Past
from assistant.outlook.situation import situation_at
from assistant.settings.schema import Settings
from models.progress import silent
from models.registry import MODELS

HISTORY_DAYS, TEST_DAYS = 21, 7


class FullLog:
    def __init__(self, path):
        self.activities = {activity.name: activity for activity in default_activities()}
        self.entries = []
        for start, end, name in list(csv.reader(path.read_text("utf-8").splitlines()))[1:]:
            if name.casefold() not in self.activities:
                self.activities[name.casefold()] = new_activity(name)
            times = (datetime.fromisoformat(time).replace(tzinfo=UTC) for time in (start, end))
            self.entries.append((*times, self.activities[name.casefold()]))
        days = (self.entries[-1][1] - self.entries[0][0]).days
        middle = max(0, (days - HISTORY_DAYS - TEST_DAYS) // 2)
        self.first = self.entries[0][0].replace(hour=0, minute=0) + middle * ONE_DAY

    def at(self, time):
        index = bisect_right(self.entries, time, key=lambda entry: entry[0]) - 1
        return self.entries[index][2] if index >= 0 and time < self.entries[index][1] else None

    def past(self, rows, now):
        table = [(a.id, start.timestamp(), 0, end.timestamp(), slack, slack) for start, end, a, slack in rows]
        return Past(list(self.activities.values()), np.array(table).reshape(-1, 6)).as_of(now)


def hourly_answers(log, now):
    """An answer at each waking hour from 08:00 to 22:00, with boundaries midway between them."""
    rows = []
    for day in range((now - log.first).days + 1):
        asked = [time for hour in range(8, 23) if (time := log.first + day * ONE_DAY + hour * HOUR) <= now]
        for activity, group in groupby(asked, log.at):
            if activity and activity.kind != "sleep":
                times = list(group)
                rows.append((times[0] - HOUR / 2, times[-1] + HOUR / 2, activity, HOUR.total_seconds()))
    return rows


def office_hours(log, now):
    """Whatever was done on weekdays from 09:00 to 17:00."""
    days = (log.first + day * ONE_DAY for day in range((now - log.first).days + 1))
    recent = [entry for entry in log.entries if log.first < entry[1] and entry[0] <= now]
    return [
        (max(start, day + 9 * HOUR), min(end, day + 17 * HOUR), activity, 0)
        for day in days
        for start, end, activity in recent
        if day.weekday() < 5 and start < day + 17 * HOUR and end > day + 9 * HOUR
    ]


STYLES = {
    "hourly answers": (hourly_answers, (8, 12, 16), 22, range(7)),
    "office hours": (office_hours, (9, 13), 17, range(5)),
}


def scores(log, reduce, hours, last_hour, weekdays):
    """Each contender's accuracy and Brier score over the quarter hours that the full log covers."""
    settings, found = Settings(), defaultdict(list)
    begins = log.first + HISTORY_DAYS * ONE_DAY + 4 * HOUR
    history = situation_at(log.past(reduce(log, begins), begins), begins, settings).history
    habit, usual = MODELS["habit"].model(), MODELS["usual-day"].model()
    trained = habit.load(habit.fit(history, silent))
    for day in (log.first + (HISTORY_DAYS + number) * ONE_DAY for number in range(TEST_DAYS)):
        for now in (day + hour * HOUR for hour in hours if day.weekday() in weekdays):
            times = [now + slot * 15 * MINUTE for slot in range(1, (last_hour - now.hour) * 4)]
            rows = reduce(log, now)
            known = situation_at(log.past(rows, now), now, settings)
            # The cold start knows kinds only, so it is lent the person's commonest word for each.
            counts = Counter(row[2].id for row in rows)
            words = {
                a.kind: a.id for a in sorted(known.activities[1:], key=lambda a: counts[a.id]) if counts[a.id]
            }
            contenders = {
                "habit": Forecast(known, "habit", trained, Clock(UTC)),
                "usual day": Forecast(known, "usual-day", usual.load({}), Clock(UTC)),
                "cold start": Forecast(
                    situation_at(log.past([], now), now, settings), "habit", habit.load({}), Clock(UTC)
                ),
            }
            for name, forecast in contenders.items():
                for slot in forecast.slots(times):
                    if (truth := log.at(slot.at)) and truth.kind != "sleep":
                        odds = {a.id: p for a, p in slot.choices}
                        if name == "cold start":
                            odds = {words[a.kind]: p for a, p in slot.choices if a.kind in words}
                        found[name].append(judged(odds, truth.id))
    return {name: np.mean(values, axis=0) for name, values in found.items()}


def judged(odds, truth):
    total = sum(odds.values()) or 1
    right = bool(odds) and max(odds, key=odds.get) == truth
    return 100 * right, 1 - 2 * odds.get(truth, 0) / total + sum((p / total) ** 2 for p in odds.values())


def main(paths):
    logs = {path.stem: FullLog(path) for path in paths}
    for style, recipe in STYLES.items():
        results = {person: found for person, log in logs.items() if (found := scores(log, *recipe))}
        names = next(iter(results.values()))
        results["mean"] = {
            name: [fmean(r[name][i] for r in results.values()) for i in (0, 1)] for name in names
        }
        print(f"\n{style}: accuracy in percent / Brier score")
        for person, found in results.items():
            print(
                f"{person:12}",
                *(f"{name} {a:4.1f} / {b:.3f}  " for name, (a, b) in found.items()),
                flush=True,
            )


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
