"""When the assistant asks, reminds and keeps quiet."""

import re
from datetime import time, timedelta
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from assistant.errors import DaycastError
from assistant.settings.fields import Section, Written
from assistant.when import parse_length, parse_time_of_day


class PromptMode(StrEnum):
    REGULAR = "regular"
    SMART = "smart"
    OFF = "off"


class Hours(Written):
    """Part of each day, which may run past midnight. Equal ends mean all day."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        if len(ends := re.split("[-–]", text)) != 2:
            raise DaycastError(f"“{text}” is not a range of hours; write it like 07:00-23:00.")
        self.first, self.last = map(parse_time_of_day, ends)

    def __contains__(self, at: time) -> bool:
        if self.first < self.last:
            return self.first <= at < self.last
        return at >= self.first or at < self.last


class OwnReminder(Written):
    """A reminder that is anchored to an activity or a kind, instead of to the clock."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        anchor, _, message = " ".join(text.split()).partition(": ")
        ahead = re.fullmatch(r"(.+?) before (.+)", anchor, re.IGNORECASE)
        edge = re.fullmatch(r"when (.+) (starts|ends)", anchor, re.IGNORECASE)
        if not message or not (found := edge or ahead):
            raise DaycastError(
                f"“{text}” is not a reminder; write it like “20 minutes before exercise: pack shoes”, "
                "“when commute starts: podcast” or “when work ends: stretch”."
            )
        self.message: str = message
        self.subject: str = found[1] if edge else found[2]
        self.lead: timedelta | None = None if edge else parse_length(found[1])
        self.at_end = bool(edge and edge[2].lower() == "ends")


class PromptSettings(Section, frozen=True):
    mode: Annotated[
        PromptMode,
        Meta(description="Ask what you are doing: regular, smart (when it has probably changed) or off."),
    ] = PromptMode.REGULAR
    every_minutes: Annotated[int, Meta(description="Minutes between prompts.", ge=5, le=180)] = 60
    active_hours: Annotated[Hours, Meta(description="The hours in which to ask.")] = Hours("07:00-23:00")
    skip_unlogged: Annotated[
        bool, Meta(description="Do not ask about times of day that you usually leave unlogged.")
    ] = True
    forgotten_timers: Annotated[
        bool, Meta(description="Ask about an entry that runs far longer than usual, even with prompts off.")
    ] = True


class ReminderSettings(Section, frozen=True):
    meal: Annotated[bool, Meta(description="A meal is coming.")] = True
    skipped_meal: Annotated[bool, Meta(description="A usual meal was skipped.")] = True
    exercise: Annotated[bool, Meta(description="Eat something before exercise.")] = True
    commute: Annotated[bool, Meta(description="Leave soon for the commute.")] = True
    bedtime: Annotated[bool, Meta(description="Wind down before bed.")] = True
    long_work: Annotated[bool, Meta(description="Take a break after unusually long work.")] = True
    own: Annotated[
        tuple[OwnReminder, ...],
        Meta(
            description='Your own, such as ["20 minutes before exercise: pack shoes", '
            '"when commute starts: podcast", "when work ends: stretch"].'
        ),
    ] = ()
    daily_cap: Annotated[
        int,
        Meta(description="The most reminders in one day. Those of a coming meal are counted apart.", ge=0),
    ] = 12


class QuietSettings(Section, frozen=True):
    at_work: Annotated[bool, Meta(description="Hold ordinary notifications during work and meetings.")] = True
    do_not_disturb: Annotated[
        bool, Meta(description="Turn on the desktop's Do Not Disturb during work and meetings.")
    ] = False
    on_command: Annotated[str, Meta(description="Your own shell command to turn Do Not Disturb on.")] = ""
    off_command: Annotated[str, Meta(description="Your own shell command to turn it off again.")] = ""

    def __post_init__(self) -> None:
        if self.on_command and not self.off_command:
            raise ValueError("an on_command needs an off_command to undo it")
