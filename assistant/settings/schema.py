"""Every setting, with its default."""

from typing import Annotated

from msgspec import Meta

from assistant.settings.app import AppSettings
from assistant.settings.assistant import PromptSettings, QuietSettings, ReminderSettings
from assistant.settings.fields import Section, TimeOfDay
from assistant.settings.reports import ReportSettings
from models.profile import Occupation
from models.registry import DEFAULT_MODEL, MODELS


class DaySettings(Section, frozen=True):
    starts: Annotated[TimeOfDay, Meta(description="When one day ends and the next begins.")] = TimeOfDay(
        "04:00"
    )


class ForecastSettings(Section, frozen=True):
    model: Annotated[str, Meta(description=f"The model that forecasts: {', '.join(MODELS)}.")] = DEFAULT_MODEL

    def __post_init__(self) -> None:
        if self.model not in MODELS:
            raise ValueError(f"the model must be one of {', '.join(MODELS)}")


class ProfileSettings(Section, frozen=True):
    occupation: Annotated[
        Occupation, Meta(description=f"Shapes the forecast in your first days: {', '.join(Occupation)}.")
    ] = Occupation.UNSPECIFIED
    children: Annotated[bool | None, Meta(description="Whether children live with you.")] = None


class Settings(Section, frozen=True):
    app: AppSettings = AppSettings()
    day: DaySettings = DaySettings()
    forecast: ForecastSettings = ForecastSettings()
    profile: ProfileSettings = ProfileSettings()
    prompts: PromptSettings = PromptSettings()
    reminders: ReminderSettings = ReminderSettings()
    quiet: QuietSettings = QuietSettings()
    reports: ReportSettings = ReportSettings()
