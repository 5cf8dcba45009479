"""The real daemon's memory and processor time, on a private desktop with somebody at the keyboard.

    python -m tests.benchmarks.daemon_cost LOG.csv --minutes 30

The log is moved by whole weeks to end about now. The user then starts something new every half hour.
"""

import csv
import os
import time
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from assistant.clock import ONE_DAY
from tests.months import write_csv
from tests.rig import DAYCAST, Rig

WARM_UP = 90


@click.command(help=__doc__)
@click.argument("log", type=click.File(encoding="utf-8"))
@click.option("--minutes", default=30)
def main(log, minutes):
    rows = [(*map(datetime.fromisoformat, row[:2]), row[2]) for row in list(csv.reader(log))[1:]]
    now, week = datetime.now(), 7 * ONE_DAY
    shift = ((now - rows[-1][1]) // week + 1) * week
    rows = [(start + shift, end + shift, name) for start, end, name in rows if end + shift < now]
    with TemporaryDirectory() as folder, Rig(Path(folder)) as rig:
        rig.env["DAYCAST_HOME"] = folder
        rig.run(*DAYCAST, "import", write_csv(Path(folder, "log.csv"), rows))
        rig.start_dunst()
        daemon = rig.start([*DAYCAST, "daemon", "run"])
        time.sleep(WARM_UP)
        warm, began = _processor_time(daemon.pid), time.monotonic()
        for minute in range(minutes):
            rig.run("xdotool", "key", "a")
            if minute % 30 == 0:
                rig.run(*DAYCAST, "start", rows[-2 - minute // 30][2])
            time.sleep(60)
        share = (_processor_time(daemon.pid) - warm) / (time.monotonic() - began)
        status = dict(
            line.split(":", 1) for line in Path(f"/proc/{daemon.pid}/status").read_text().splitlines()
        )
        resident, peak = (int(status[field].split()[0]) / 1024 for field in ("VmRSS", "VmHWM"))
        print(f"{len(rows):,} entries: {resident:.0f} MB (peak {peak:.0f}), {share:.3%} of a core")
        print(f"starting took {warm:.1f} s of processor time\n{Path(folder, 'daemon.log').read_text()}")


def _processor_time(pid):
    """Its own, without the training worker's."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    main()
