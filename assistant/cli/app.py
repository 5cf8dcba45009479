"""app and demo."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from assistant.cli.common import pass_workspace
from assistant.clock import Clock
from assistant.settings.home import Home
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


@click.command()
def demo() -> None:
    """Try the app on a made-up month. Your own log is left alone, and nothing is kept.

    Example: daycast demo
    """
    from assistant.tui.app import DaycastApp
    from assistant.tui.demo import fill_demo

    with TemporaryDirectory(prefix="daycast-demo-", ignore_cleanup_errors=True) as folder:
        workspace = Workspace(Home.at(Path(folder)), Clock())
        fill_demo(workspace)
        DaycastApp(workspace, demo=True).run()
        workspace.journal.close()
