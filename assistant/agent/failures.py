"""Carrying on after a failure, without filling the log file with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from assistant.errors import DaycastError


class Failures:
    def __init__(self) -> None:
        self._standing: dict[str, str] = {}

    @contextmanager
    def surviving(self, step: str) -> Iterator[None]:
        """End the block at any error, which is logged once for as long as it keeps happening."""
        try:
            yield
        except Exception as error:
            if self._standing.get(step) != repr(error):
                import logging  # A status bar comes by here too, and has no time for it.

                log = logging.getLogger(__name__)
                log.error("%s failed: %s", step, error, exc_info=not isinstance(error, DaycastError))
            self._standing[step] = repr(error)
        else:
            self._standing.pop(step, None)
