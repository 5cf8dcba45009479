"""The desktop of the system that we are running on."""

import sys

from assistant.desktop.base import Desktop


def this_desktop() -> Desktop:
    if sys.platform == "darwin":
        from assistant.desktop.macos import MacOS as This
    elif sys.platform == "win32":
        from assistant.desktop.windows import Windows as This
    else:
        from assistant.desktop.linux import Linux as This
    return This()
