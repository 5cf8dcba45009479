"""Times every everyday command as a whole process, beside Watson and Timewarrior, with peak memory.

    python -m tests.benchmarks.commands [--sizes 0 600 70000 700000] [--watson PATH] [--timew PATH]

The peers are `td-watson` from PyPI and Debian's `timewarrior`; one that is missing is left out.
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from itertools import groupby
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from models.demo import demo_log
from tests.months import write_csv

ROOT = Path(__file__).parents[2]
DAYCAST = Path(sys.executable).with_name("daycast")
DEMO_DAYS, DEMO_ENTRIES_A_DAY = 3650, 19


def made_up_log(size, now):
    """Entries that end two hours ago. Past ten years' worth, each is cut into shorter ones."""
    pieces = max(1, round(size / (DEMO_DAYS * DEMO_ENTRIES_A_DAY)))
    entries = [e for e in demo_log(now - timedelta(hours=2), size // pieces // 15 + 1) if e.end]
    names = [entry.name for entry in entries]
    rows = [
        (
            start + (end - start) * piece / pieces,
            start + (end - start) * (piece + 1) / pieces,
            names[index - piece],
        )
        for index, (_, _, start, end, _) in enumerate(entries)
        for piece in range(pieces)
    ]
    return [(start.replace(microsecond=0), end.replace(microsecond=0), name) for start, end, name in rows][
        len(rows) - size :
    ]


def fill_watson(folder, rows):
    folder.mkdir()
    stamps = [[int(when.replace(tzinfo=UTC).timestamp()) for when in row[:2]] for row in rows]
    frames = [
        [*span, row[2], f"{n:032x}", [], span[1]]
        for n, (span, row) in enumerate(zip(stamps, rows, strict=True))
    ]
    (folder / "frames").write_text(json.dumps(frames))


def fill_timewarrior(folder, rows):
    (folder / "data").mkdir(parents=True)
    (folder / "timewarrior.cfg").touch()
    for month, group in groupby(rows, lambda row: f"{row[0]:%Y-%m}"):
        lines = (
            f'inc {start:%Y%m%dT%H%M%SZ} - {end:%Y%m%dT%H%M%SZ} # "{name}"\n' for start, end, name in group
        )
        (folder / "data" / f"{month}.data").write_text("".join(lines))


def measure(command, env):
    """Seconds and peak megabytes. A process inherits its parent's peak, so GNU time starts it."""
    with TemporaryDirectory() as folder:
        peak, began = Path(folder, "peak"), time.perf_counter()
        timed = ["/usr/bin/time", "--format=%M", f"--output={peak}", *map(str, command)]
        run = subprocess.run(
            timed, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        seconds = time.perf_counter() - began
        if run.returncode:
            sys.exit(f"{command} failed: {run.stderr.decode()}")
        return seconds, int(peak.read_text()) / 1024


def one_round(now, turn):
    """By what is being done: each tool's arguments for it."""
    start, end = (now - timedelta(minutes=100 - 2 * turn - offset) for offset in (0, 1))
    first, last = f"{now - timedelta(days=365):%F}", f"{now:%F}"
    return {
        "start": (["start", "work"], ["start", "work"], ["start", "work"]),
        "status": (["status"], ["status"], []),
        "forecast": (["forecast"], None, None),
        "day": (["day"], ["log", "--day", "--no-pager"], ["summary"]),
        "report, a year": (
            ["report", "--from", first, "--to", last],
            ["report", "--from", first, "--to", last, "--no-pager"],
            ["summary", first, "-", last],
        ),
        "export": (["export"], ["log", "--all", "--csv"], ["export"]),
        "stop": (["stop"], ["stop"], ["stop"]),
        "log": (
            ["log", "tv", f"{start:%FT%R} to {end:%FT%R}"],
            ["add", "--from", f"{start:%F %R}", "--to", f"{end:%F %R}", "tv"],
            ["track", f"{start:%FT%R}", "-", f"{end:%FT%R}", "tv"],
        ),
        "undo": (["undo"], None, None),
        "activities": (["activities"], None, None),
        "search": (["search", "curry"], None, None),
        "inbox": (["inbox"], None, None),
    }


def run_size(size, tools, rounds):
    now, results = datetime.now(UTC).replace(tzinfo=None, microsecond=0), defaultdict(list)
    rows = made_up_log(size, now)
    with TemporaryDirectory() as name:
        folder = Path(name)
        homes = {"DAYCAST_HOME": "daycast", "WATSON_DIR": "watson", "TIMEWARRIORDB": "timew"}
        env = os.environ | {"TZ": "UTC"} | {key: str(folder / home) for key, home in homes.items()}
        fill_watson(folder / "watson", rows)
        fill_timewarrior(folder / "timew", rows)
        measure([DAYCAST, "status"], env)
        if rows:
            results["import", "daycast"].append(
                measure([DAYCAST, "import", write_csv(folder / "log.csv", rows)], env)
            )
            results["train", "daycast"].append(measure([DAYCAST, "train"], env))
        for turn in range(rounds):
            for action, arguments in one_round(now, turn).items():
                for (tool, program), words in zip(tools.items(), arguments, strict=True):
                    if program and words is not None:
                        results[action, tool].append(measure([program, *words], env))
                if action == "start":
                    time.sleep(1)  # The peers refuse an entry of no length.
            results["import torch", "daycast"].append(measure([sys.executable, "-c", "import torch"], env))
    print(f"\n{size:,} entries: median milliseconds (peak MB)\n| | {' | '.join(tools)} |\n|---|---|---|---|")
    for action in dict.fromkeys(action for action, _ in results):
        runs = (results.get((action, tool)) for tool in tools)
        cells = (
            f"{1000 * median(r[0] for r in run):,.0f} ({max(r[1] for r in run):.0f})" if run else ""
            for run in runs
        )
        print(f"| {action} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[0, 600, 70_000, 700_000])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--watson", default=shutil.which("watson"))
    parser.add_argument("--timew", default=shutil.which("timew"))
    options = parser.parse_args()
    for package in ("assistant", "models", "resources"):
        compileall.compile_dir(ROOT / package, quiet=1)
    for size in options.sizes:
        tools = {"daycast": DAYCAST, "Watson": options.watson, "Timewarrior": options.timew}
        run_size(size, tools, 1 if size > 100_000 else options.rounds)


if __name__ == "__main__":
    main()
