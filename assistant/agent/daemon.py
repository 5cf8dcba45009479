"""The scheduler as a process of its own. A service manager runs this module with the home's two folders."""

import os
import signal
import sys
from datetime import timedelta
from pathlib import Path
from threading import Event

from assistant.agent.locks import Role, take
from assistant.agent.scheduler import TICK, Scheduler
from assistant.clock import Clock
from assistant.desktop.memory import return_memory_promptly
from assistant.desktop.service import STOP_REQUEST
from assistant.errors import DaycastError
from assistant.settings.home import Home
from assistant.workspace import Workspace


def run(workspace: Workspace, every: timedelta = TICK) -> None:
    """Tick until told to stop."""
    if not take(lock := Role.DAEMON.lock(workspace.home)):
        raise DaycastError("The daemon is already running; `daycast daemon status` tells more.")
    # OpenBLAS's threads would spin, on arrays too small to share.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    return_memory_promptly()
    stopping, stop_request = Event(), workspace.home.data / STOP_REQUEST
    stop_request.unlink(missing_ok=True)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: stopping.set())
    scheduler = Scheduler(workspace, is_daemon=True, every=every)
    scheduler.start()
    try:
        while not stopping.wait(2 if sys.platform == "win32" else None) and not stop_request.exists():
            pass
    finally:
        scheduler.stop()
        lock.release()


if __name__ == "__main__":
    try:
        run(Workspace(Home(*map(Path, sys.argv[1:])), Clock()))
    except DaycastError as error:
        sys.exit(str(error))
