"""Import and train on a million actions in each format: `python tests/benchmarks/actions.py [FORMAT]...`."""

import json
import os
import random
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

EVENTS = 1_000_000
ROOMS = ["Kitchen", "Bathroom", "Bedroom", "Hall", "Office", "Lounge"]


def home():
    """About 400 actions a day for seven years, from 120 devices."""
    chance, when, room = random.Random(0), datetime(2012, 1, 1), 0
    for _ in range(EVENTS // 2):
        if chance.random() < 0.15:
            room, when = chance.randrange(len(ROOMS)), when + timedelta(seconds=chance.expovariate(1 / 2400))
        device = min(int(chance.expovariate(0.25)), 19)
        for status in ("ON", "OFF"):
            when += timedelta(seconds=1 + chance.expovariate(1 / 30))
            yield when, ROOMS[room], f"{ROOMS[room][:3]}{device}", status


def table(file):
    file.write("time,location,device,device_id,status,label\n")
    file.writelines(f"{when},{room},Light switch,{id},{status},\n" for when, room, id, status in home())


def lines(file):
    file.writelines(
        f"{when:%m/%d/%Y %I:%M:%S %p} ({room}) {id} {status}\n" for when, room, id, status in home()
    )


def activitywatch(file):
    file.write('{"buckets": {"window": {"type": "currentwindow", "events": [')
    for index, (when, room, id, status) in enumerate(home()):
        data = {"app": id if status == "ON" else room, "title": "A window title of a usual length"}
        file.write("," * bool(index) + json.dumps({"timestamp": f"{when}Z", "duration": 30, "data": data}))
    file.write("]}}}")


def measure(folder, *arguments):
    program, began = str(Path(sys.executable).with_name("daycast")), time.perf_counter()
    child = os.posix_spawn(program, [program, "actions", *arguments], os.environ | {"DAYCAST_HOME": folder})
    _, status, used = os.wait4(child, 0)
    cpu, wall = used.ru_utime + used.ru_stime, time.perf_counter() - began
    print(
        f"== {arguments[0]}: exit {status}, {cpu:.1f} s CPU, {wall:.1f} s, {used.ru_maxrss // 1024} MB",
        flush=True,
    )


if __name__ == "__main__":
    writers = {write.__name__: write for write in (table, lines, activitywatch)}
    for name in sys.argv[1:] or writers:
        with tempfile.TemporaryDirectory() as folder:
            with (path := Path(folder, name)).open("w") as file:
                writers[name](file)
            measure(folder, "import", str(path))
            measure(folder, "next")  # This one trains.
            measure(folder, "next")
