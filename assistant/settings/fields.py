"""The pieces that settings are declared with.

A setting is `name: Annotated[type, Meta(description=..., ge=...)] = default`. The description becomes
its comment in the file. Types of our own are written there as text.
"""

from datetime import time

from msgspec import Struct

from assistant.when import parse_time_of_day


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A table in the settings file."""


class Written:
    """A value that the file holds as text: `Type(text)` reads it, or raises DaycastError."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and other.text == self.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text


class TimeOfDay(Written):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.time: time = parse_time_of_day(text)
