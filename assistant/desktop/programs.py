"""Running the system's own programs."""

import subprocess
import sys
from collections.abc import Sequence

from assistant.errors import DaycastError
from assistant.settings.home import Home

_TIMEOUT = 20


def run(command: Sequence[str] | str) -> str:
    """What it printed. A string is a shell command that the user wrote themselves."""
    name = command if isinstance(command, str) else command[0]
    try:
        done = subprocess.run(
            command,
            shell=isinstance(command, str),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_TIMEOUT,
        )
    except FileNotFoundError as error:
        raise DaycastError(f"`{name}` is not installed.") from error
    except subprocess.TimeoutExpired as error:
        raise DaycastError(f"`{name}` did not finish within {_TIMEOUT} seconds.") from error
    if done.returncode:
        complaint = " ".join(done.stderr.split()).rstrip(".") or f"exit status {done.returncode}"
        raise DaycastError(f"`{name}` failed: {complaint}.")
    return done.stdout.strip()


def succeeds(command: Sequence[str]) -> bool:
    try:
        run(command)
    except DaycastError:
        return False
    return True


def python_module(name: str, home: Home) -> list[str]:
    """The command that runs one of our modules on a home, whatever the environment and the directory."""
    return [sys.executable, "-P", "-m", name, *map(str, home)]


def detach(command: Sequence[str]) -> None:
    """Start a program that outlives this one and its terminal."""
    nowhere, flags = subprocess.DEVNULL, getattr(subprocess, "DETACHED_PROCESS", 0)
    subprocess.Popen(
        command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True, creationflags=flags
    )
