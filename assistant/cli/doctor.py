"""doctor."""

from contextlib import closing

import click

from assistant.agent.checkup import Finding, Health, check_up
from assistant.cli.common import echo_json, json_option
from assistant.clock import Clock
from assistant.desktop.current import this_desktop
from assistant.errors import DaycastError
from assistant.settings.file import load_settings
from assistant.settings.home import Home
from assistant.workspace import Workspace

_MARKS = {Health.GOOD: ("✓", "green"), Health.LIMITED: ("!", "yellow"), Health.BROKEN: ("✗", "red")}


@click.command()
@json_option
@click.pass_context
def doctor(context: click.Context, as_json: bool) -> None:
    """Check the settings, database, model, daemon and notifications, and say how to fix each.

    It exits with 1 if something is broken.

    Example: daycast doctor
    """
    given = context.find_object(Workspace)
    home, clock = (given.home, given.clock) if given else (Home.of_user(), Clock())
    try:
        load_settings(home.settings)
        settings = Finding(
            Health.GOOD, f"{home.settings} is valid." if home.settings.exists() else "The defaults apply."
        )
    except DaycastError as error:
        settings = Finding(Health.BROKEN, str(error), "Correct that line, or remove it to get the default.")
        home = home._replace(config=home.config / "nowhere")  # The other checks go on, with the defaults.
    workspace = Workspace(home, clock)
    with closing(workspace.journal), closing(this_desktop()) as desktop:
        findings = {"settings": settings} | check_up(workspace, desktop)
    if as_json:
        echo_json({name: finding._asdict() for name, finding in findings.items()})
    else:
        for name, (health, found, fix) in findings.items():
            mark, colour = _MARKS[health]
            click.echo(f"{click.style(mark, fg=colour)} {name:15} {found}" + f"\n{'':18}{fix}" * bool(fix))
    context.exit(any(finding.health is Health.BROKEN for finding in findings.values()))
