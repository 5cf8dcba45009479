"""Which process is in charge. The system frees a lock when its holder dies, however that happens."""

from enum import StrEnum

from filelock import FileLock, Timeout

from assistant.settings.home import Home, private_folder


class Role(StrEnum):
    DAEMON = "daemon"
    SCHEDULER = "scheduler"
    """Whoever ticks: the daemon, or else the app."""
    COURIER = "courier"

    def lock(self, home: Home) -> FileLock:
        return FileLock(private_folder(home.data) / f"{self}.lock", mode=0o600, thread_local=False)

    def is_taken(self, home: Home) -> bool:
        if not take(lock := self.lock(home)):
            return True
        lock.release()
        return False


def take(lock: FileLock) -> bool:
    """It waits a moment, as the lock may be held by a process that is only looking."""
    try:
        lock.acquire(timeout=0.1, poll_interval=0.02)
    except Timeout:
        return False
    return True
