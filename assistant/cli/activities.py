"""activities and its subcommands."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import click

from assistant import wording
from assistant.cli.common import (
    cell_width,
    complete_activity,
    echo_json,
    json_option,
    padded,
    pass_workspace,
    swatch,
)
from assistant.clock import MINUTE
from assistant.journal import activities as edits
from assistant.journal.change import Change, changing
from assistant.journal.records import KindSource
from assistant.workspace import Workspace
from models.kinds import Kind

KINDS = click.Choice([kind.value for kind in Kind], case_sensitive=False)
all_option = click.option("--all", "archived_too", is_flag=True, help="Include archived activities.")


@click.group(invoke_without_command=True)
@all_option
@json_option
@click.pass_context
def activities(ctx: click.Context, archived_too: bool, as_json: bool) -> None:
    """List and organise your activities.

    Example: daycast activities merge jog running
    """
    if not ctx.invoked_subcommand:
        ctx.forward(list_activities)


@activities.command("list")
@all_option
@json_option
@pass_workspace
def list_activities(workspace: Workspace, archived_too: bool, as_json: bool) -> None:
    """List activities, the most used first. A ? marks a kind that was guessed.

    Example: daycast activities list --all
    """
    totals = {id: usage.total for id, usage in edits.usage(workspace.journal).items()}
    listed = [
        (activity, totals.get(activity.id, timedelta()))
        for activity in workspace.journal.activities()
        if archived_too or not activity.archived
    ]
    listed.sort(key=lambda pair: -pair[1])
    if as_json:
        echo_json([activity._asdict() | {"minutes": round(total / MINUTE)} for activity, total in listed])
        return
    width = max((cell_width(activity.name) for activity, _ in listed), default=0)
    for activity, total in listed:
        kind = activity.kind + "?" * (activity.kind_source in {KindSource.NAME, KindSource.BEHAVIOUR})
        remarks = f"{wording.length(total) if total else '':>11}{'  archived' * activity.archived}"
        click.echo(f"{swatch(activity.colour)} {padded(activity.name, width)}  {kind:10}{remarks}".rstrip())


@activities.command()
@click.argument("name")
@click.option("--kind", type=KINDS, metavar="KIND", help="Guessed if left out; `kind --help` lists them.")
@pass_workspace
def add(workspace: Workspace, name: str, kind: str | None) -> None:
    """Add an activity. Logging a new name does so too.

    Example: daycast activities add climbing --kind exercise
    """
    with _echoed(workspace) as change:
        added = edits.add(change, name, Kind(kind) if kind else None)
        change.label = f"Added {added.name}, of the kind {added.kind}"


@activities.command()
@click.argument("name", shell_complete=complete_activity)
@click.argument("new_name")
@pass_workspace
def rename(workspace: Workspace, name: str, new_name: str) -> None:
    """Rename an activity. The old name still finds it.

    Example: daycast activities rename tv films
    """
    with _echoed(workspace) as change:
        activity = workspace.journal.activity(name)
        change.label = f"Renamed {activity.name} to {edits.rename(change, activity, new_name).name}"


@activities.command()
@click.argument("name", shell_complete=complete_activity)
@click.argument("into", shell_complete=complete_activity)
@pass_workspace
def merge(workspace: Workspace, name: str, into: str) -> None:
    """Move an activity's entries into another, and remove it.

    Example: daycast activities merge jog running
    """
    with _echoed(workspace) as change:
        activity, target = workspace.journal.activity(name), workspace.journal.activity(into)
        edits.merge(change, activity, target)
        change.label = f"Merged {activity.name} into {target.name}"


@activities.command(epilog=f"Kinds: {', '.join(Kind)}.")
@click.argument("name", shell_complete=complete_activity)
@click.argument("kind", type=KINDS, metavar="KIND")
@pass_workspace
def kind(workspace: Workspace, name: str, kind: str) -> None:
    """Say what kind of thing an activity is, which steers forecasts and reminders.

    Example: daycast activities kind standup meeting
    """
    with _echoed(workspace) as change:
        activity = edits.set_kind(change, workspace.journal.activity(name), Kind(kind))
        change.label = f"Gave {activity.name} the kind {activity.kind}"


@activities.command()
@click.argument("name", shell_complete=complete_activity)
@click.argument("colour")
@pass_workspace
def colour(workspace: Workspace, name: str, colour: str) -> None:
    """Change an activity's colour.

    Example: daycast activities colour work "#3d9be9"
    """
    with _echoed(workspace) as change:
        activity = edits.set_colour(change, workspace.journal.activity(name), colour)
        change.label = f"Gave {activity.name} the colour {activity.colour}"


@activities.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True, shell_complete=complete_activity)
@click.option("--restore", is_flag=True, help="Bring them back instead.")
@pass_workspace
def archive(workspace: Workspace, names: tuple[str, ...], restore: bool) -> None:
    """Stop forecasting and suggesting activities. Their entries stay.

    Example: daycast activities archive games tv
    """
    with _echoed(workspace) as change:
        done = [
            edits.archive(change, workspace.journal.activity(name), archived=not restore) for name in names
        ]
        change.label = f"{'Restored' if restore else 'Archived'} {', '.join(each.name for each in done)}"


@contextmanager
def _echoed(workspace: Workspace) -> Iterator[Change]:
    with changing(workspace.journal) as change:
        yield change
    click.echo(f"{change.label}.")
