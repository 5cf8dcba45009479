"""Windows."""

import ctypes
import sys
from contextlib import suppress
from datetime import timedelta

from assistant.desktop.base import Desktop
from assistant.desktop.loop import Loop
from assistant.desktop.popups import APP_NAME, Interactive, Popup
from assistant.errors import DaycastError

_MOST_BUTTONS = 5
_LONGEST_TITLE, _LONGEST_BODY = 63, 255


class Windows(Desktop):
    def __init__(self) -> None:
        self._loop = Loop()
        self._interactive = Interactive(self._loop)

    def server(self) -> str:
        return "Windows"

    def show(self, popup: Popup) -> None:
        if not popup.is_plain:
            with suppress(DaycastError, ImportError):
                # The field for typing takes a button of its own.
                self._interactive.show(popup._replace(buttons=popup.buttons[: _MOST_BUTTONS - 1]))
                return
        from plyer import notification

        notification.notify(
            _fitted(popup.title, _LONGEST_TITLE), _fitted(popup.body or " ", _LONGEST_BODY), APP_NAME
        )

    def withdraw(self, id: int) -> None:
        self._interactive.withdraw(id)

    def idle(self) -> timedelta | None:
        if sys.platform != "win32":
            return None
        last_input = (ctypes.c_uint32 * 2)(8, 0)  # LASTINPUTINFO: its own size, then a tick count.
        if not ctypes.windll.user32.GetLastInputInfo(last_input):
            return None
        return timedelta(milliseconds=(ctypes.windll.kernel32.GetTickCount() - last_input[1]) % 2**32)

    def close(self) -> None:
        self._loop.close()


def _fitted(text: str, units: int) -> str:
    """Windows counts UTF-16 units, and plyer's thread dies unseen if there are too many."""
    encoded = text.encode("utf-16-le")
    return text if len(encoded) <= 2 * units else encoded[: 2 * units - 2].decode("utf-16-le", "ignore") + "…"
