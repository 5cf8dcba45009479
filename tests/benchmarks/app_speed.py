"""The app's first frame, keypresses and forecasts, in a real terminal. It needs Linux.

    python -m tests.benchmarks.app_speed LOG.csv

The log is moved in time so that it reaches the present. On a busy machine, go by the CPU column.
"""

import asyncio
import csv
import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from assistant.clock import Clock
from assistant.journal.change import changing
from assistant.settings.home import Home
from assistant.tui.day import edits
from assistant.tui.forecasts import Forecasts
from assistant.workspace import Workspace

DAYCAST = Path(sys.executable).with_name("daycast")
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ESCAPE = "\x1b[27u"
# What is timed, the keys that lead up to it, and the keys that are pressed in turn.
PRESSES = [
    ("select", [UP] * 3, [UP, DOWN]),
    ("zoom", [], "+-"),
    ("resize an entry", "atv 30m\ry", "[]"),
    ("change day", [], [LEFT, RIGHT]),
    ("start an activity", [], "1"),
    ("open and close quick add", [], ["a", ESCAPE]),
    ("type in quick add", "aw", "ork 9-10"),
    ("open and close the picker", [ESCAPE], ["s", ESCAPE]),
    ("type in the picker", "s", "e\x7f"),
    ("change week in Review", [ESCAPE, "R"], [UP, DOWN]),
    ("change month", "2", [UP, DOWN]),
    ("move the trends", "3", [LEFT, RIGHT]),
    ("move the typical days", "4", [LEFT, RIGHT]),
]


class Terminal:
    def __init__(self, columns, rows):
        self.screen, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.process = subprocess.Popen([DAYCAST], stdin=child, stdout=child, stderr=child)
        os.close(child)

    def cpu(self):
        tasks = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    def wait_for(self, text):
        seen = b""
        while text not in seen:
            seen += os.read(self.screen, 1 << 16)

    def rest(self, seconds=0.2):
        """Wait until it has stopped drawing and working, so that no late drawing is taken for the next."""
        calm_since = time.perf_counter()
        while time.perf_counter() - calm_since < seconds:
            drawn = select.select([self.screen], [], [], 0.01)[0] and os.read(self.screen, 1 << 16)
            threads = Path(f"/proc/{self.process.pid}/task").glob("*/stat")
            if drawn or any(") R " in thread.read_text() for thread in threads):
                calm_since = time.perf_counter()

    def press(self, key):
        """Wall and CPU seconds until the first drawing arrives."""
        began, used = time.perf_counter(), self.cpu()
        os.write(self.screen, key.encode())
        self.wait_for(b"\x1b[0m")
        taken = time.perf_counter() - began, self.cpu() - used
        self.rest()
        return taken

    def close(self):
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        os.close(self.screen)


def report(name, samples):
    wall, cpu = (1000 * median(column) for column in zip(*samples, strict=True))
    print(f"{name:40}{wall:8.0f}{cpu:8.0f}", flush=True)


def load(source, folder):
    with source.open() as file:
        rows = [(*map(datetime.fromisoformat, row[:2]), row[2]) for row in list(csv.reader(file))[1:]]
    now = datetime.now()
    shift = timedelta(days=(now - rows[-1][1]).days + 1)
    with (moved := folder / "moved.csv").open("w") as file:
        kept = [(start + shift, end + shift, name) for start, end, name in rows if end + shift < now]
        csv.writer(file).writerows([("start", "end", "activity"), *kept])
    (folder / "settings.toml").write_text('[prompts]\nmode = "off"\n')
    for command in (["import", moved], ["train"]):
        subprocess.run([DAYCAST, *command], check=True, capture_output=True)


def import_torch():
    began, before = time.perf_counter(), os.times()
    subprocess.run([sys.executable, "-c", "import torch"], check=True)
    return time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])


def first_frame(size):
    began, terminal = time.perf_counter(), Terminal(*size)
    terminal.wait_for("▶ now".encode())
    taken = time.perf_counter() - began, terminal.cpu()
    terminal.close()
    return taken


def keys(size):
    terminal = Terminal(*size)
    terminal.wait_for(b"%")
    time.sleep(2)
    terminal.rest()
    for name, before, timed in PRESSES:
        for key in before:
            os.write(terminal.screen, key.encode())
            terminal.rest()
        report(f"  {name}", [terminal.press(timed[n % len(timed)]) for n in range(6)])
    terminal.close()


async def fresh_forecasts(workspace):
    forecasts, samples = Forecasts(workspace), []
    for name in ["work", "meal"] * 5:
        with changing(workspace.journal) as change:
            edits.start(name)(change)
        began, used = time.perf_counter(), time.process_time()
        await forecasts.renew()
        samples.append((time.perf_counter() - began, time.process_time() - used))
    forecasts.close()
    return samples[1:]


def main(source):
    with TemporaryDirectory() as folder:
        # No session bus, so that the scheduler's notifications reach nobody.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the command sets it.
        os.environ.update(DAYCAST_HOME=folder, TERM="xterm-256color", DBUS_SESSION_BUS_ADDRESS="disabled:")
        load(Path(source), Path(folder))
        print(f"{'Medians, in ms':40}{'wall':>8}{'CPU':>8}")
        report("import torch", [import_torch() for _ in range(3)])
        for size in ((80, 24), (200, 60)):
            report(f"first frame at {size[0]}×{size[1]}", [first_frame(size) for _ in range(3)])
            keys(size)
        report("forecast after a change", asyncio.run(fresh_forecasts(Workspace(Home.of_user(), Clock()))))


if __name__ == "__main__":
    main(sys.argv[1])
