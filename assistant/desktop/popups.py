"""A notification, and the two libraries that can show one."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from assistant.errors import DaycastError

if TYPE_CHECKING:
    from desktop_notifier import DesktopNotifier

    from assistant.desktop.loop import Loop

APP_NAME = "Daycast"


class Popup(NamedTuple):
    id: int
    title: str
    body: str
    lasts: timedelta
    buttons: tuple[tuple[str, Callable[[], None]], ...] = ()
    """A label and what it does. It is called on another thread."""
    on_typed: Callable[[str], None] | None = None
    urgent: bool = False

    @property
    def is_plain(self) -> bool:
        return not self.buttons and not self.urgent


class Interactive:
    """desktop-notifier, for buttons and urgency."""

    def __init__(self, loop: "Loop") -> None:
        self._loop = loop
        self._notifier: DesktopNotifier | None = None

    def show(self, popup: Popup) -> None:
        from desktop_notifier import Button, DesktopNotifier, Notification, ReplyField, Urgency

        self._notifier = self._notifier or DesktopNotifier(APP_NAME, app_icon=None)
        dispatched: list[bool] = []  # The library swallows failures, and this is its only sign of success.
        notification = Notification(
            popup.title,
            popup.body,
            urgency=Urgency.Critical if popup.urgent else Urgency.Normal,
            buttons=tuple(Button(label, action) for label, action in popup.buttons),
            reply_field=ReplyField("Other", "Log", popup.on_typed) if popup.on_typed else None,
            on_dispatched=partial(dispatched.append, True),
            timeout=int(popup.lasts.total_seconds()),
            identifier=str(popup.id),
        )
        with suppress(TimeoutError):
            self._loop.run(self._notifier.send_notification(notification))
        if not dispatched:
            self._notifier = None  # Its connection may be dead, and it never makes another.
            raise DaycastError("The notification server did not accept it.")

    def withdraw(self, id: int) -> None:
        if self._notifier:
            with suppress(KeyError, OSError, EOFError):  # It has gone already, or the server has.
                self._loop.run(self._notifier.clear(str(id)))


def show_with_notify_send(popup: Popup) -> None:
    """plyer's own choice of back end breaks on apostrophes, and its facade drops the timeout."""
    from plyer.platforms.linux.notification import NotifySendNotification

    NotifySendNotification()._notify(
        title=popup.title,
        message=popup.body.replace("\\", "\\\\"),
        app_name=APP_NAME,
        expire_time=str(popup.lasts // timedelta(milliseconds=1)),
    )
