"""status."""

import click

from assistant import wording
from assistant.cli.common import echo_json, json_option, pass_workspace
from assistant.journal.describe import describe_entry, entry_fields
from assistant.workspace import Workspace


@click.command()
@json_option
@pass_workspace
def status(workspace: Workspace, as_json: bool) -> None:
    """Show what is running.

    Example: daycast status
    """
    running, now = workspace.journal.running(), workspace.clock.now()
    if as_json:
        echo_json({"running": running and entry_fields(running)})
    elif running:
        click.echo(f"{describe_entry(running, now)} ({wording.length(running.span(now).length)} so far)")
    else:
        click.echo("Nothing is running.")
