"""What a person chooses to tell the population model about themselves."""

from enum import StrEnum
from typing import NamedTuple


class Occupation(StrEnum):
    UNSPECIFIED = "unspecified"
    OFFICE = "office"
    SERVICE = "service"
    MANUAL = "manual"
    STUDENT = "student"
    RETIRED = "retired"
    NOT_EMPLOYED = "not-employed"


class Profile(NamedTuple):
    occupation: Occupation = Occupation.UNSPECIFIED
    children: bool | None = None
