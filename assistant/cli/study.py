"""`daycast study`: the papers' experiments. Each imports its slow libraries only when it runs."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from assistant.cli.common import cell_width, echo_json, json_option, padded, progress_bar
from assistant.errors import DaycastError
from models.studies.report import Report, StudyError, Table


@click.group()
def study() -> None:
    """Repeat an experiment from the papers that Daycast implements.

    Example: daycast study individual log.csv
    """


def study_command(name: str) -> Callable[[Callable[..., Report]], click.Command]:
    """Add a study. Its function is given `seed`, `progress` and its own options, and returns a report."""

    def add(run: Callable[..., Report]) -> click.Command:
        @study.command(name)
        @click.option("--seed", type=click.IntRange(0), default=0, help="Seed the splits and the sampling.")
        @click.option("--plots", type=click.Path(file_okay=False, path_type=Path), help="Save plots here.")
        @json_option
        @wraps(run)
        def command(plots: Path | None, as_json: bool, **options: Any) -> None:
            if plots:
                plots.mkdir(parents=True, exist_ok=True)  # Better to fail now than after minutes of work.
            try:
                with progress_bar(f"Studying {name}") as progress:
                    report = run(progress=progress, **options)
            except StudyError as error:
                raise DaycastError(str(error)) from error
            _show(report, as_json, plots)

        return command

    return add


def _show(report: Report, as_json: bool, plots: Path | None) -> None:
    if as_json:
        echo_json(report.data)
    else:
        click.echo("\n\n".join(map(_text_of, report.tables)))
    if plots:
        from models.studies.plots import save

        save(report.plots, plots)
        click.echo(f"Saved {', '.join(f'{name}.png' for name in report.plots)} in {plots}.", err=True)


def _text_of(table: Table) -> str:
    """Words to the left of their columns, and numbers to the right."""
    cells = table.cells()
    widths = [max(map(cell_width, column)) for column in zip(*cells, strict=True)]
    words = [True, *(any(isinstance(row.get(c), str) for row in table.rows.values()) for c in table.columns)]
    lines = (
        "  ".join(
            padded(cell, width) if is_words else padded("", width - cell_width(cell)) + cell
            for cell, width, is_words in zip(line, widths, words, strict=True)
        ).rstrip()
        for line in cells
    )
    return "\n".join([click.style(table.title, bold=True), *lines])
