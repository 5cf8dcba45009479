"""Files of every format, damaged at random."""

import io
import re
from datetime import datetime, time
from itertools import pairwise

import openpyxl

from assistant.clock import MINUTE, Span
from assistant.errors import DaycastError
from assistant.exchange.exporting import export_log
from assistant.exchange.importing import import_readings
from assistant.exchange.options import ReadOptions
from assistant.exchange.sources import read_file
from assistant.journal import entries
from assistant.journal.change import changing
from assistant.journal.merge import Prefer
from assistant.journal.outgoing import Selection
from tests.exchange.samples import PLAIN, TRACKERS

PIECES = [
    *"-/.:,;\t\n\r\0\" TZ+[]{}\\'é²٣月",
    *[
        "",
        "0",
        "00",
        "24",
        "29",
        "99",
        "0001",
        "1970",
        "9999",
        "99999999999",
        "1e9",
        "pm",
        "Feb",
        "h",
        "\x1b",
    ],
    *[
        "null",
        "[]",
        "{}",
        "true",
        "\\ud800",
        "+23:59",
        "2024-02-29",
        "02:30",
        "start",
        "end",
        "activity",
        "id",
    ],
]
OPTIONS = [
    *[ReadOptions()] * 4,
    ReadOptions(year=2024, date_order="dmy", duration_unit="hours", tz="Australia/Lord_Howe"),
    ReadOptions(columns="date,start,end,activity", date_order="ymd", year=1971),
    ReadOptions(activity_from="tag"),
]
_OTHERS = [
    "Time;24 Feb;25 Feb\n23:00;tv;tv\n23:30;tv;\n00:00;sleep;games\n",
    "Date,Start,Hours,Activity\n14/02/24,9pm,1.5,tv\n,23:00,8h,sleep\n",
    "Day,Time,What\n31 Dec,22:00-01:00,social\n1 Jan,9:00-9:30,meal\n",
    TRACKERS["iCalendar"].replace("DURATION:PT9H", "DURATION:PT9H\nRRULE:FREQ=WEEKLY;COUNT=3"),
]


def originals(journal, folder):
    with changing(journal) as change:
        span = Span(change.now - 90 * MINUTE, change.now - 60 * MINUTE)
        entries.delete(change, entries.log(change, "tv", span))
        entries.log(change, "thé", span, note="=1", start_between=span, end_between=span)
        entries.start(change, "work", span.end)
    files = [text.encode() for text in (PLAIN, *TRACKERS.values(), *_OTHERS)]
    for format in ("csv", "json", "ics"):
        export_log(
            journal,
            Selection(activities=(journal.activity("thé"), journal.activity("work"))),
            format,
            folder / "own",
        )
        files += [(folder / "own").read_bytes()] * 2
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append([datetime(2024, 5, 6), time(9), time(10), "work"])
    book.save(saved)
    return [*files, saved.getvalue()]


def survives(journal, folder, content, dice):
    """Mangle a file and import it, keeping nothing. Return whether it was accepted."""
    parts = re.findall(rb"\d+|[A-Za-z]+|.", content, re.DOTALL)
    for _ in range(dice.randint(1, 4)):
        at, piece = (
            dice.randrange(len(parts) + 1),
            dice.choice([dice.choice(PIECES).encode(), dice.choice(parts or [b""])]),
        )
        parts[at : at + dice.choice([0, 1, 1, 1, 2, 9, 60])] = [piece]
    (path := folder / "mangled").write_bytes(b"".join(parts))
    with changing(journal, dry_run=True):
        try:
            readings = read_file(path, journal.clock, dice.choice(OPTIONS), journal)
            summary = import_readings(journal, readings, dice.choice(list(Prefer)))
        except DaycastError as error:
            message = str(error)
        else:
            message = "".join(summary.lines())
            assert all(file.rows == sum(group.count for group in file.outcomes) for file in summary.files)
            assert all(
                one.end and one.start < one.end <= next.start for one, next in pairwise(journal.entries())
            )
            export_log(journal, Selection(), "csv", io.BytesIO())
    assert not re.search(r"[\x00-\x1f]", message)
    return not message.startswith("Cannot read")
