"""day."""

from datetime import timedelta

import click

from assistant import wording
from assistant.cli.common import cell_width, echo_json, json_option, padded, pass_workspace, swatch
from assistant.clock import MINUTE, Span
from assistant.journal.describe import entry_fields
from assistant.when import parse_day
from assistant.workspace import Workspace


@click.command()
@click.argument("which", metavar="[DAY]", nargs=-1)
@json_option
@pass_workspace
def day(workspace: Workspace, which: tuple[str, ...], as_json: bool) -> None:
    """Show a day's entries and gaps. A ~ marks an estimated time.

    Example: daycast day yesterday
    """
    date, now = parse_day(" ".join(which) or "today", workspace.today()), workspace.clock.now()
    span = workspace.day_span(date)
    so_far = Span(span.start, min(span.end, now))
    entries = [entry for entry in workspace.journal.entries(*span) if entry.end or span.start <= now]
    gaps = workspace.journal.gaps(span)
    if as_json:
        unknown = [{"start": gap.start.isoformat(), "end": gap.end.isoformat()} for gap in gaps]
        echo_json({"day": date, "entries": [entry_fields(entry) for entry in entries], "gaps": unknown})
        return
    heading = f"{date:%A} {date.day} {date:%B %Y}"
    if not entries:
        click.echo(f"{heading}: nothing logged.")
        return
    width = max(cell_width(entry.activity.name) for entry in entries)
    lines = {
        gap.start: click.style(
            f" {gap.start:%H:%M} –  {gap.end:%H:%M} {wording.length(gap.length):>8}  ·", dim=True
        )
        for gap in gaps
        if gap.length >= MINUTE
    }
    for entry in entries:
        start = f"{'~' if entry.start_between else ' '}{entry.start:%H:%M}"
        end = f"{'~' if entry.end_between else ' '}{entry.end:%H:%M}" if entry.end else " now  "
        name = f"{swatch(entry.activity.colour)} {padded(entry.activity.name, width)}"
        length = wording.length(entry.span(now).length)
        lines[entry.start] = f"{start} – {end} {length:>8}  {name}  {' '.join(entry.note.split())}".rstrip()
    logged = sum((entry.span(now).overlap(so_far) for entry in entries), timedelta())
    click.secho(f"{heading}: {wording.length(logged)} logged", bold=True)
    click.echo("\n".join(lines[start] for start in sorted(lines)))
