"""How the app looks, and its keys."""

from typing import Annotated, Literal

from msgspec import Meta

from assistant.settings.fields import Section

Keys = Annotated[str, Meta(pattern=r"^[^\s,]+(,[^\s,]+)*$")]


class AppSettings(Section, frozen=True):
    theme: Annotated[Literal["dark", "light"], Meta(description="The app's colours: dark or light.")] = "dark"
    keys: Annotated[
        dict[str, Keys],
        Meta(description='Other keys for the commands whose ids help shows, as in { "today.add" = "i,f2" }.'),
    ] = {}  # noqa: RUF012 (msgspec copies it)
