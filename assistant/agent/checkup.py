"""What `doctor` looks at. Each check says what it found and, if that is not right, how to fix it."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from assistant import wording
from assistant.agent.chores import Setback
from assistant.agent.locks import Role
from assistant.agent.logs import log_file
from assistant.agent.presence import IDLE, Presence
from assistant.agent.scene import Pause
from assistant.desktop.base import Desktop
from assistant.desktop.quiet import Quiet
from assistant.desktop.service import service_for
from assistant.errors import DaycastError
from assistant.journal import backups, notices
from assistant.journal.notices import State
from assistant.journal.restore import is_usable
from assistant.workspace import Workspace
from models.registry import MODELS


class Health(StrEnum):
    GOOD = "good"
    LIMITED = "limited"
    BROKEN = "broken"


class Finding(NamedTuple):
    health: Health
    found: str
    fix: str = ""


def check_up(workspace: Workspace, desktop: Desktop) -> dict[str, Finding]:
    checks: dict[str, Callable[[], Finding]] = {
        "database": lambda: database(workspace),
        "model": lambda: model(workspace),
        "daemon": lambda: daemon(workspace),
        "notifications": lambda: notifications(workspace, desktop),
        "idle time": lambda: idle_time(desktop),
        "do not disturb": lambda: do_not_disturb(workspace, desktop),
    }
    findings: dict[str, Finding] = {}
    for name, check in checks.items():
        try:
            findings[name] = check()
        except DaycastError as error:
            findings[name] = Finding(Health.BROKEN, str(error))
    return findings


def database(workspace: Workspace) -> Finding:
    path = workspace.journal.path
    workspace.journal.revision()
    if not is_usable(path):
        return Finding(Health.BROKEN, f"{path} is damaged.", "Run `daycast restore`.")
    latest = next(iter(backups.listed(path)), None)
    backup = (
        f"was last backed up {wording.day(latest.taken.date(), workspace.today())}"
        if latest
        else "has no backup yet"
    )
    return Finding(Health.GOOD, f"{path} is sound, and {backup}.")


def model(workspace: Workspace) -> Finding:
    from assistant.outlook.outlook import Outlook
    from assistant.outlook.saved import read_saved, saved_path

    name, now = workspace.settings.forecast.model, workspace.clock.now()
    saved, setback = read_saved(saved_path(workspace.home, name)), notices.recall(workspace.journal, Setback)
    if setback and setback.failures:
        return Finding(Health.BROKEN, setback.problem, "Run `daycast train` to try again.")
    if not saved and not MODELS[name].works_untrained:
        return Finding(Health.LIMITED, f"{name} has not been trained.", "Run `daycast train`.")
    try:
        Outlook(workspace).forecast().origin.next_odds()
    except Exception as error:
        fix = f"Delete {workspace.home.models}, which is only a cache, and run `daycast train`."
        return Finding(Health.BROKEN, f"{name} cannot forecast: {error}", fix)
    trained = (
        f"was trained {wording.day(saved.trained.date(), now.date())}"
        if saved
        else "has yet to be tuned to your log"
    )
    return Finding(Health.GOOD, f"{name} forecasts, and {trained}.")


def daemon(workspace: Workspace) -> Finding:
    home, now = workspace.home, workspace.clock.now()
    is_installed, look = service_for(home).is_installed(), f"Look in {log_file(home)}"
    if not Role.DAEMON.is_taken(home):
        if is_installed:
            return Finding(
                Health.BROKEN,
                "It is installed but not running.",
                f"{look}; `daycast daemon install` starts it.",
            )
        instead = (
            "the app is standing in while it is open"
            if Role.SCHEDULER.is_taken(home)
            else "nothing will prompt you"
        )
        return Finding(Health.LIMITED, f"It is not running, so {instead}.", "Run `daycast daemon install`.")
    presence = notices.recall(workspace.journal, Presence)
    if presence and now - presence.seen > IDLE:
        stalled = f"It is running, but its last tick was at {wording.time(presence.seen, now)}."
        return Finding(Health.BROKEN, stalled, f"{look}, then restart it.")
    if not is_installed:
        return Finding(
            Health.LIMITED, "It is running, but does not start at login.", "Run `daycast daemon install`."
        )
    return Finding(Health.GOOD, "It is running, and starts at login.")


def notifications(workspace: Workspace, desktop: Desktop) -> Finding:
    try:
        server = desktop.server()
    except DaycastError as error:
        return Finding(
            Health.BROKEN, str(error), "Run this on your desktop, or start a server such as dunst or mako."
        )
    now, pause = workspace.clock.now(), notices.recall(workspace.journal, Pause)
    if failed := [notice for notice in notices.current(workspace.journal) if notice.state is State.FAILED]:
        found = f"{wording.count(len(failed), 'notification')} could not be shown: {failed[-1].reason}"
        return Finding(
            Health.BROKEN, found, "Start the daemon from your desktop session: `daycast daemon install`."
        )
    if pause and pause.until > now:
        return Finding(
            Health.LIMITED, f"Paused until {wording.time(pause.until, now)}.", "Run `daycast pause off`."
        )
    return Finding(Health.GOOD, f"{server} shows them. To see one, run `daycast notify --urgent Hello`.")


def idle_time(desktop: Desktop) -> Finding:
    if desktop.idle() is None:
        found = "This desktop does not tell when you are away, so only a suspend counts as an absence."
        return Finding(Health.LIMITED, found, "Under X11, install libXss (libxss1).")
    return Finding(Health.GOOD, "The desktop tells when you are away.")


def do_not_disturb(workspace: Workspace, desktop: Desktop) -> Finding:
    quiet = Quiet(workspace.home, desktop)
    if quiet.claim and quiet.claim.is_ours and not Role.SCHEDULER.is_taken(workspace.home):
        return Finding(
            Health.BROKEN, "A crash has left it on.", "Start the daemon or the app, which restores it."
        )
    if not workspace.settings.quiet.do_not_disturb:
        return Finding(Health.GOOD, "Daycast leaves it alone.")
    quiet.new_claim(workspace.settings.quiet)
    return Finding(Health.GOOD, "Daycast turns it on during work.")
