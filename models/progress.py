"""Reporting how far a long job has come."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Told what share of a job is done, from 0 to 1."""


def silent(_: float) -> None:
    """Progress that nobody watches."""


def part_of(progress: Progress, index: int, parts: int) -> Progress:
    """The progress of one of several equal parts of a job."""
    return lambda done: progress((index + done) / parts)
