"""report and search."""

import shutil
from itertools import groupby

import click

from assistant.cli.common import cell_width, echo_json, json_option, padded, pass_workspace, swatch
from assistant.errors import DaycastError
from assistant.journal.describe import describe_entry, entry_fields
from assistant.journal.search import search_notes
from assistant.review import report as reports
from assistant.review.bars import bar, stacked
from assistant.review.periods import Period, month_of, week_of
from assistant.review.report import Report, added, length
from assistant.review.short_names import short_name
from assistant.when import parse_day
from assistant.workspace import Workspace


@click.command()
@click.argument("which", metavar="[DAY]", nargs=-1)
@click.option("--week", is_flag=True, help="The week that DAY is in, or this one. The default.")
@click.option("--month", is_flag=True, help="The month that DAY is in, or this one.")
@click.option("--from", "first", metavar="DAY", help="The first day; otherwise the log's first.")
@click.option("--to", "last", metavar="DAY", help="The last day; otherwise today.")
@json_option
@pass_workspace
def report(
    workspace: Workspace,
    which: tuple[str, ...],
    week: bool,
    month: bool,
    first: str | None,
    last: str | None,
    as_json: bool,
) -> None:
    """Show where the time went, by activity and by day.

    Example: daycast report --week 7 days ago
    """
    if first is None and last is None and not (week and month):
        day = parse_day(" ".join(which) or "today", workspace.today())
        period = month_of(day) if month else week_of(day, workspace)
    elif week or month or which:
        raise DaycastError("Choose one period: --week, --month, or --from and --to.")
    else:
        period = _between(workspace, first, last)
    found = reports.report(workspace, period)
    if as_json:
        echo_json(_as_json(found))
        return
    click.secho(f"{period}: {found.headline}", bold=True)
    if found.totals:
        columns = min(shutil.get_terminal_size().columns, 110)
        click.echo("\n".join(["", *_by_activity(found, columns), "", *_by_time(found, columns)]))


@click.command()
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 10**9), default=50, help="Show this many at most (50).")
@json_option
@pass_workspace
def search(workspace: Workspace, words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Find entries by the words in their notes, the latest first.

    Example: daycast search quarterly budget
    """
    found, now = search_notes(workspace.journal, " ".join(words), limit + 1), workspace.clock.now()
    if as_json:
        echo_json([entry_fields(entry) for entry in found[:limit]])
        return
    for entry in found[:limit]:
        click.echo(
            f"{swatch(entry.activity.colour)} {describe_entry(entry, now)}: {' '.join(entry.note.split())}"
        )
    if not found:
        click.echo("No note has those words.")
    elif len(found) > limit:
        click.echo("There are more; add a word, or raise --limit.")


def _between(workspace: Workspace, first: str | None, last: str | None) -> Period:
    today, earliest = workspace.today(), workspace.journal.earliest()
    end = today if last is None else parse_day(last, today)
    if first is None:
        return Period(min(workspace.day_of(earliest.start), end) if earliest else end, end)
    if (start := parse_day(first, today)) > end:
        raise DaycastError(
            f"The report would start on {start}, after it ends on {end}; check --from and --to."
        )
    return Period(start, end)


def _by_activity(found: Report, columns: int) -> list[str]:
    ranking, logged, days = found.ranking, found.totals.total(), found.logged_days
    names = min(max(cell_width(activity.name) for activity, _ in ranking), max(columns - 40, 10))
    lines = [click.style(f"{'':{names}}{'total':>11}{'share':>7}{'a day':>9}", dim=True)]
    for activity, seconds in ranking:
        figures = f"{length(seconds):>11}{seconds / logged:7.0%}{length(seconds / days):>9}"
        drawn = bar(seconds / ranking[0][1], max(columns - names - 30, 10))
        lines.append(
            f"{padded(short_name(activity.name, names), names)}{figures}  {swatch(activity.colour, drawn)}"
        )
    return lines


def _by_time(found: Report, columns: int) -> list[str]:
    """A stacked bar for each day, or for each month or year of a longer period."""
    label = "%a %d %b" if len(found.days) <= 31 else "%b %Y" if len(found.days) <= 1100 else "%Y"
    groups = groupby(found.days, lambda day: format(day.date, label))
    rows = {name: added(day.totals for day in days) for name, days in groups}
    scale = max(columns - 24, 10) / max(totals.total() for totals in rows.values())
    order = [activity for activity, _ in found.ranking]
    lines = []
    for name, totals in rows.items():
        widths = zip(order, stacked((totals[activity] for activity in order), scale), strict=True)
        drawn = "".join(swatch(activity.colour, "█" * width) for activity, width in widths if width)
        lines.append(f"{name:10}{length(totals.total()) if totals else '·':>11}  {drawn}".rstrip())
    return lines


def _as_json(found: Report) -> dict[str, object]:
    """In seconds, so that the days add up exactly."""
    return {
        "from": found.period.first,
        "to": found.period.last,
        "seconds": found.totals.total(),
        "unlogged_seconds": found.unlogged,
        "activities": [
            {"activity": activity.name, "kind": activity.kind, "seconds": seconds}
            for activity, seconds in found.ranking
        ],
        "days": [
            {
                "day": day.date,
                "start": day.span.start,
                "end": day.span.end,
                "seconds": {activity.name: seconds for activity, seconds in day.totals.most_common()},
            }
            for day in found.days
        ],
    }
