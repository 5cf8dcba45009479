"""Exporting the log or a forecast, to a stream or atomically to a file."""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import BinaryIO, Literal, cast

from assistant.clock import ONE_DAY
from assistant.errors import DaycastError
from assistant.exchange import writers
from assistant.files import is_stream, replacing
from assistant.journal import backups, outgoing
from assistant.journal.outgoing import Selection
from assistant.journal.records import Activity, Row
from assistant.journal.store import Journal
from assistant.when import parse_day
from assistant.workspace import Workspace

Format = Literal["csv", "json", "ics"]
Block = tuple[datetime, datetime, Activity, float]
_WRITERS = {"csv": writers.csv_text, "json": writers.json_text, "ics": writers.ics_text}


def format_of(path: Path | None) -> Format:
    suffix = path.suffix.lower()[1:] if path else ""
    if suffix in {"xlsx", "xls", "ods"}:
        raise DaycastError(
            f"Daycast does not write .{suffix} files; export to .csv, which spreadsheets open."
        )
    return cast(Format, suffix) if suffix in _WRITERS else "csv"


def select(workspace: Workspace, first: str | None, last: str | None, names: Iterable[str]) -> Selection:
    """From days and activities as the user typed them. Both days are included."""
    days = [parse_day(text, workspace.today()) if text else None for text in (first, last)]
    if (days[0] or date.min) > (days[1] or date.max):
        raise DaycastError(f"“{first}” comes after “{last}”; swap the two days.")
    start = workspace.day_start(days[0]) if days[0] else None
    end = workspace.day_start(days[1] + ONE_DAY) if days[1] else None
    return Selection(start, end, tuple(map(workspace.journal.activity, names)))


def export_log(journal: Journal, selection: Selection, format: Format, to: Path | BinaryIO) -> int:
    """Return how many entries were written."""
    count = 0

    def counted(batches: Iterable[list[Row]]) -> Iterator[list[Row]]:
        nonlocal count
        for rows in batches:
            count += len(rows)
            yield rows

    with journal.transaction():
        activities = {activity.id: activity for activity in outgoing.activities(journal, selection)}
        batches = counted(outgoing.batches(journal, selection))
        _write(journal, _WRITERS[format](journal, activities, batches), format, to)
    return count


def export_forecast(
    journal: Journal, blocks: Sequence[Block], selection: Selection, format: Format, to: Path | BinaryIO
) -> int:
    if format == "json":
        raise DaycastError("A forecast is exported as csv or ics; for JSON, run `daycast forecast --json`.")
    chosen = {activity.id for activity in selection.activities}
    blocks = [block for block in blocks if not chosen or block[2].id in chosen]
    _write(journal, _forecast_csv(blocks) if format == "csv" else _forecast_ics(blocks), format, to)
    return len(blocks)


def _forecast_csv(blocks: Sequence[Block]) -> Iterator[str]:
    yield "start,end,activity,probability\n"
    for start, end, activity, odds in blocks:
        yield f"{start.isoformat()},{end.isoformat()},{writers.csv_cell(activity.name)},{odds:.3f}\n"


def _forecast_ics(blocks: Sequence[Block]) -> Iterator[str]:
    """The ids count through a day, so that a calendar puts a later forecast in an earlier one's place."""
    return writers.calendar(
        writers.event(
            f"forecast-{blocks[0][0].date()}-{number}",
            int(start.timestamp()),
            int(end.timestamp()),
            int(blocks[0][0].timestamp()),
            writers.properties(
                {
                    "SUMMARY": activity.name,
                    "DESCRIPTION": f"Forecast by Daycast: {odds:.0%} likely",
                    "STATUS": "TENTATIVE",
                    "TRANSP": "TRANSPARENT",
                    "X-DAYCAST-PROBABILITY": f"{odds:.3f}",
                }
            ),
        )
        for number, (start, end, activity, odds) in enumerate(blocks, start=1)
    )


def _write(journal: Journal, pieces: Iterable[str], format: Format, to: Path | BinaryIO) -> None:
    if not isinstance(to, Path):
        to.writelines(piece.encode() for piece in pieces)
    elif is_stream(to):
        with to.open("wb") as stream:
            _write(journal, pieces, format, stream)
    else:
        with replacing(backups.writable_target(journal.path, to)) as draft, draft.open("wb") as file:
            file.write(codecs.BOM_UTF8 * (format == "csv"))  # Without it, Excel garbles accents.
            _write(journal, pieces, format, file)
