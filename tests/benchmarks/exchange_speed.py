"""`python -m tests.benchmarks.exchange_speed [--rows N] [--watson PATH]` times import and export.

It prints CPU seconds for whole processes, the best of a few runs. Compile the bytecode first.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

DAYCAST = str(Path(sys.executable).with_name("daycast"))
NAMES = ["sleep", "work", "meal", "commute", "tv", "reading", "gym", "café", "Zephyr", "Boreas"]


def measure(label, command, runs, before=lambda: None):
    usages = []
    for _ in range(runs):
        before()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, command
        usages.append(usage)
    seconds = min(usage.ru_utime + usage.ru_stime for usage in usages)
    print(f"{label:<28}{seconds:7.2f} s{usages[0].ru_maxrss / 1024:7.0f} MB", flush=True)


def entries(rows):
    """Ten years without a gap, to the second."""
    dice, mean = random.Random(0), 10 * 365 * 86400 // rows
    lengths = (timedelta(seconds=dice.randint(mean // 10, mean * 19 // 10)) for _ in range(rows))
    edges = accumulate(lengths, initial=datetime(2015, 1, 1, tzinfo=UTC))
    return ((start, end, dice.choice(NAMES)) for start, end in pairwise(edges))


def write_files(folder, rows):
    with (folder / "plain.csv").open("w") as plain, (folder / "us.csv").open("w") as american:
        print("start,end,activity", file=plain)
        print("Project,Description,Start Date,Start Time,End Date,End Time", file=american)
        for start, end, name in entries(rows):
            print(f"{start:%FT%T},{end:%FT%T},{name}", file=plain)
            print(f"{name},a note,{start:%m/%d/%Y,%I:%M:%S %p},{end:%m/%d/%Y,%I:%M:%S %p}", file=american)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=70_000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--watson")
    options = parser.parse_args()
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        os.environ.update(DAYCAST_HOME=f"{name}/home", WATSON_DIR=name, TZ="Europe/Berlin")
        write_files(folder, options.rows)

        def empty_log():
            shutil.rmtree(folder / "home", ignore_errors=True)
            subprocess.run([DAYCAST, "status"], stdout=subprocess.DEVNULL, check=True)

        for label, file in (("import, 12-hour US dates", "us.csv"), ("import, ISO times", "plain.csv")):
            measure(label, [DAYCAST, "import", folder / file], options.runs, empty_log)
        for format in ("csv", "json", "ics"):
            measure(f"export {format}", [DAYCAST, "export", "--format", format], options.runs)
        if options.watson:
            frames = [
                [int(start.timestamp()), int(end.timestamp()), name, f"{number:032x}", [], 0]
                for number, (start, end, name) in enumerate(entries(options.rows))
            ]
            (folder / "frames").write_text(json.dumps(frames))
            measure("watson log --all --csv", [options.watson, "log", "--all", "--csv", "-G"], options.runs)
