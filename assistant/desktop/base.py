"""What the assistant needs of a desktop."""

from datetime import timedelta

from assistant.desktop.popups import Popup
from assistant.desktop.switches import Switch


class Desktop:
    """By itself this is no desktop at all: it shows nothing and senses nothing."""

    def server(self) -> str:
        """The name of what shows notifications. Raises DaycastError if nothing does."""
        return "none"

    def show(self, popup: Popup) -> None:
        """Raises DaycastError if it could not be shown."""

    def withdraw(self, id: int) -> None:
        """Take a pop-up away, if it is still there and the desktop allows that."""

    def idle(self) -> timedelta | None:
        """The time since the last key or mouse movement, where the desktop tells."""
        return None

    def switch(self, server: str) -> Switch | None:
        """The Do Not Disturb of a notification server, if we know how to work it."""
        return None

    def close(self) -> None:
        """Let go of threads and connections."""
