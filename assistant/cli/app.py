"""app and demo."""

import click

from assistant.cli.common import pass_workspace
from assistant.workspace import Workspace


@click.command()
@pass_workspace
def app(workspace: Workspace) -> None:
    """Open the app, as `daycast` alone does.

    Example: daycast app
    """
    from assistant.tui.app import DaycastApp

    workspace.journal.revision()  # A log that cannot be opened is reported here, not behind a screen.
    DaycastApp(workspace).run()
