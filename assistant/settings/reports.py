"""Settings for looking back."""

from typing import Annotated, Literal

from msgspec import Meta

from assistant.settings.fields import Section


class ReportSettings(Section, frozen=True):
    week_starts: Annotated[
        Literal["monday", "saturday", "sunday"],
        Meta(
            description="The first day of the week in reports and weekly goals: monday, saturday or sunday."
        ),
    ] = "monday"
