"""Each desktop's switch for Do Not Disturb, under the name that its notification server gives itself."""

from typing import NamedTuple, Protocol

from assistant.desktop.programs import run
from assistant.errors import DaycastError


class Switch(Protocol):
    @property
    def passes_urgent(self) -> bool:
        """Whether an urgent notification shows while it is on."""

    def is_on(self) -> bool | None:
        """None if there is no way to tell."""

    def turn(self, on: bool) -> None: ...


class Commands(NamedTuple):
    on: str
    off: str
    read: str
    when_on: str
    """A line that `read` prints when it is on."""
    passes_urgent: bool = False

    def is_on(self) -> bool | None:
        return self.when_on in run(self.read.split()).splitlines()

    def turn(self, on: bool) -> None:
        command = self.on if on else self.off
        run(command.split())
        if self.is_on() != on:  # gsettings, for one, can succeed without effect.
            raise DaycastError(f"`{command}` had no effect.")


class Xfce(Commands):
    def is_on(self) -> bool | None:
        """The property does not exist until it is first set."""
        return any(
            line.split() == ["/do-not-disturb", "true"] for line in run(self.read.split()).splitlines()
        )


class Own(NamedTuple):
    """The user's own shell commands."""

    on: str
    off: str
    passes_urgent: bool = False

    def is_on(self) -> bool | None:
        return None

    def turn(self, on: bool) -> None:
        run(self.on if on else self.off)


_BANNERS = "org.gnome.desktop.notifications show-banners"
_XFCONF = "xfconf-query --channel xfce4-notifyd"
_XFCE_SET = f"{_XFCONF} --property /do-not-disturb --create --type bool --set"

SWITCHES: dict[str, Switch] = {
    "dunst": Commands("dunstctl set-paused true", "dunstctl set-paused false", "dunstctl is-paused", "true"),
    "gnome-shell": Commands(
        f"gsettings set {_BANNERS} false",
        f"gsettings set {_BANNERS} true",
        f"gsettings get {_BANNERS}",
        "false",
        True,
    ),
    "Xfce Notify Daemon": Xfce(
        f"{_XFCE_SET} true", f"{_XFCE_SET} false", f"{_XFCONF} --list --verbose", "true"
    ),
    "SwayNotificationCenter": Commands(
        "swaync-client -sw -dn", "swaync-client -sw -df", "swaync-client -sw -D", "true", True
    ),
    "mako": Commands(
        "makoctl mode -a do-not-disturb", "makoctl mode -r do-not-disturb", "makoctl mode", "do-not-disturb"
    ),
}
