"""Made-up actions as a file that `actions import` reads."""

import csv
from collections.abc import Iterable
from typing import IO

from models.actions.action import Action
from models.actions.simulate import Simulated


def write_table(events: Iterable[Simulated], file: IO[str]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["time", *Action._fields, "label"])
    writer.writerows([time, *action, label] for time, action, label in events)


def write_lines(events: Iterable[Simulated], file: IO[str]) -> None:
    """The paper's format."""
    for time, action, _ in events:
        clock = f"{time.hour % 12 or 12}:{time:%M:%S} {'PM' if time.hour >= 12 else 'AM'}"
        file.write(f"{time.month}/{time.day}/{time.year} {clock} {' '.join(action)}\n")
