"""Other programs' messages. With no scheduler running, a courier process stays to deliver what is held."""

import sys
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from assistant.agent.delivery import Delivery
from assistant.agent.locks import Role, take
from assistant.agent.observer import Observer
from assistant.agent.presence import note_presence
from assistant.clock import ONE_DAY, Clock
from assistant.desktop.base import Desktop
from assistant.desktop.current import this_desktop
from assistant.desktop.programs import detach, python_module
from assistant.errors import DaycastError
from assistant.journal import notices
from assistant.journal.names import tidy_note
from assistant.journal.notices import Notice, State, Topic
from assistant.journal.records import new_id
from assistant.settings.home import Home
from assistant.workspace import Workspace

LONGEST_TITLE, LONGEST_BODY = 200, 4000
_COURIER_NAP = 15


def notify(
    workspace: Workspace,
    desktop: Desktop,
    title: str,
    body: str = "",
    *,
    urgent: bool = False,
    lasts: timedelta = ONE_DAY,
) -> Notice:
    """Pass a message through the gate, and return it in the state that this left it in."""
    if len(title) > LONGEST_TITLE or len(body) > LONGEST_BODY:
        raise DaycastError(
            f"A title can have {LONGEST_TITLE} characters and a body {LONGEST_BODY:,}; shorten it."
        )
    title, body = tidy_note(title), tidy_note(body)
    if not (title + body).strip():
        raise DaycastError("A notification needs some text.")
    home, journal, now = workspace.home, workspace.journal, workspace.clock.now()
    if not Role.SCHEDULER.is_taken(home):
        note_presence(workspace, desktop)
    message = Notice(
        Topic.MESSAGE, new_id(), title if title.strip() else "Daycast", body, now, now + lasts, urgent=urgent
    )
    message = notices.add(journal, message) or message
    observer = Observer(workspace)
    Delivery(workspace, desktop).deliver(observer, observer.scene())
    call_courier(workspace)
    return notices.find(journal, message.id) or message


def call_courier(workspace: Workspace) -> None:
    if _needs_courier(workspace) and not Role.COURIER.is_taken(workspace.home):
        detach(python_module(__name__, workspace.home))


def carry(workspace: Workspace, desktop: Desktop) -> None:
    """Stay for as long as messages are held and no scheduler has taken over."""
    observer, delivery = Observer(workspace), Delivery(workspace, desktop)
    lock = Role.COURIER.lock(workspace.home)
    # It looks again after letting go, as whoever left a message just before has called no other courier.
    while _needs_courier(workspace) and take(lock):
        while _needs_courier(workspace):
            note_presence(workspace, desktop)
            delivery.deliver(observer, observer.scene())
            time.sleep(_COURIER_NAP if _needs_courier(workspace) else 0)
        lock.release()


def _needs_courier(workspace: Workspace) -> bool:
    if not workspace.home.database.exists():
        return False
    waiting = notices.current(workspace.journal)
    is_held = any(
        each.topic is Topic.MESSAGE and each.state in {State.HELD, State.SNOOZED} for each in waiting
    )
    return is_held and not Role.SCHEDULER.is_taken(workspace.home)


if __name__ == "__main__":
    with closing(this_desktop()) as desktop:
        carry(Workspace(Home(*map(Path, sys.argv[1:])), Clock()), desktop)
