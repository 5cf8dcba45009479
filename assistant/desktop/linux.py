"""Linux desktops, through the session bus."""

import html
import os
import shutil
import warnings
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from assistant.desktop import x11
from assistant.desktop.base import Desktop
from assistant.desktop.bus import NOTIFICATIONS, Bus
from assistant.desktop.loop import Loop
from assistant.desktop.popups import APP_NAME, Interactive, Popup, show_with_notify_send
from assistant.desktop.switches import SWITCHES, Switch
from assistant.errors import DaycastError

# On import, plyer asks for a D-Bus binding that the back end we choose does not use.
warnings.filterwarnings("ignore", module="plyer")


class Linux(Desktop):
    def __init__(self) -> None:
        self._loop = Loop()
        self._bus = Bus(self._loop)
        self._interactive = Interactive(self._loop)
        self._inhibition = Inhibition(self._bus)
        self._idle_sources: list[Callable[[], timedelta]] = [
            self._gnome_idle,
            self._x11_idle,
            self._locked_for,
        ]

    def server(self) -> str:
        try:
            return str(self._bus.call(NOTIFICATIONS, "GetServerInformation")[0])
        except DaycastError as error:
            raise DaycastError("No notification server is running in this session.") from error

    def show(self, popup: Popup) -> None:
        self.server()  # plyer reports no failure, so find out first.
        if "body-markup" in self._bus.call(NOTIFICATIONS, "GetCapabilities")[0]:
            popup = popup._replace(body=html.escape(popup.body, quote=False))
        taken_for_option = popup.title.startswith("-") or popup.body.startswith("-")
        if popup.is_plain and not taken_for_option and shutil.which("notify-send"):
            show_with_notify_send(popup)
        else:
            self._interactive.show(popup)

    def withdraw(self, id: int) -> None:
        self._interactive.withdraw(id)

    def idle(self) -> timedelta | None:
        for source in self._idle_sources:
            with suppress(DaycastError):
                return source()
        return None

    def switch(self, server: str) -> Switch | None:
        return self._inhibition if server == "Plasma" else SWITCHES.get(server)

    def close(self) -> None:
        self._bus.close()
        self._loop.close()

    def _gnome_idle(self) -> timedelta:
        monitor = "org.gnome.Mutter.IdleMonitor"
        (idle,) = self._bus.call(monitor, "GetIdletime", path="/org/gnome/Mutter/IdleMonitor/Core")
        return timedelta(milliseconds=idle)

    def _x11_idle(self) -> timedelta:
        if os.environ.get("WAYLAND_DISPLAY"):
            raise DaycastError("Under Wayland, the X server sees only some of the input.")
        return x11.idle()

    def _locked_for(self) -> timedelta:
        """All that KDE tells under Wayland. An unlocked screen is no evidence that anyone is there."""
        (seconds,) = self._bus.call("org.freedesktop.ScreenSaver", "GetActiveTime")
        if not seconds:
            raise DaycastError("The screen is not locked.")
        return timedelta(seconds=seconds)


class Inhibition:
    """KDE's Do Not Disturb. It lasts only as long as our connection, so a crash cannot leave it on."""

    passes_urgent = True

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._cookie: int | None = None

    def is_on(self) -> bool | None:
        properties = "org.freedesktop.DBus.Properties"
        (inhibited,) = self._bus.call(
            NOTIFICATIONS, "Get", "ss", NOTIFICATIONS, "Inhibited", interface=properties
        )
        return bool(inhibited.value)

    def turn(self, on: bool) -> None:
        if on:
            (self._cookie,) = self._bus.call(NOTIFICATIONS, "Inhibit", "ssa{sv}", APP_NAME, "Working", {})
        elif self._cookie is not None:
            self._bus.call(NOTIFICATIONS, "UnInhibit", "u", self._cookie)
            self._cookie = None
