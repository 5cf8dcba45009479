"""macOS. Both notification libraries need a signed application bundle there, so AppleScript shows ours."""

import ctypes
from datetime import timedelta

from assistant.desktop.base import Desktop
from assistant.desktop.popups import Popup
from assistant.desktop.programs import run

# The text travels as arguments, so it is never read as script.
_SCRIPT = "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run"
_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"
_HARDWARE_STATE, _ANY_INPUT = 1, 0xFFFFFFFF


class MacOS(Desktop):
    def server(self) -> str:
        return "Notification Centre"

    def show(self, popup: Popup) -> None:
        run(["osascript", "-e", _SCRIPT, "--", popup.title, popup.body])

    def idle(self) -> timedelta | None:
        seconds_since = ctypes.CDLL(_GRAPHICS).CGEventSourceSecondsSinceLastEventType
        seconds_since.restype = ctypes.c_double
        return timedelta(seconds=seconds_since(_HARDWARE_STATE, ctypes.c_uint32(_ANY_INPUT)))
