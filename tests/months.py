"""Made-up logs, written as the CSV that users import."""

import csv
from datetime import datetime

from models.demo import demo_log

UNTIL = datetime(2026, 3, 11, 14)


def made_up_rows(days=10, until=UNTIL):
    return [(entry.start, entry.end, entry.name) for entry in demo_log(until, days) if entry.end]


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("start", "end", "activity"), *rows])
    return path
