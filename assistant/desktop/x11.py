"""Idle time under X11, from its screen saver extension."""

import ctypes
from ctypes import c_int, c_ulong, c_void_p
from datetime import timedelta
from functools import cache

from assistant.errors import DaycastError


class _ScreenSaverInfo(ctypes.Structure):
    _fields_ = (
        ("window", c_ulong),
        ("state", c_int),
        ("kind", c_int),
        ("til_or_since", c_ulong),
        ("idle", c_ulong),
        ("event_mask", c_ulong),
    )


def idle() -> timedelta:
    """The display is opened each time, because Xlib ends a process whose display has gone away."""
    x, info = _library(), _ScreenSaverInfo()
    if not x or not (display := c_void_p(x.XOpenDisplay(None))):
        raise DaycastError("There is no X display, or libXss is not installed.")
    known = x.XScreenSaverQueryInfo(display, c_ulong(x.XDefaultRootWindow(display)), ctypes.byref(info))
    x.XCloseDisplay(display)
    if not known:
        raise DaycastError("The X server does not tell idle time.")
    return timedelta(milliseconds=info.idle)


@cache
def _library() -> ctypes.CDLL | None:
    """libXss, which brings Xlib's functions with it."""
    try:
        library = ctypes.CDLL("libXss.so.1")
    except OSError:
        return None
    library.XOpenDisplay.restype, library.XDefaultRootWindow.restype = c_void_p, c_ulong
    return library
