"""Settings as a form shows them and as people type them, worked out from each one's declared type."""

import re
from enum import Enum
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from assistant.errors import DaycastError
from assistant.settings.editing import Setting, save_settings
from assistant.settings.file import load_settings

_BOUNDS = {"<": "at most", ">": "at least"}


def key_of(setting: Setting) -> str:
    return f"{setting.section}.{setting.name}"


def choices(setting: Setting) -> list[Any]:
    """Every value that it can take, if those are few."""
    declared = setting.type
    if declared in (bool, bool | None):
        return [True, False] if declared is bool else [None, True, False]
    if isinstance(declared, type) and issubclass(declared, Enum):
        return [member.value for member in declared]
    return list(get_args(declared)) if get_origin(declared) is Literal else []


def shown(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return {None: "not said", True: "yes", False: "no"}[value]
    if isinstance(value, dict):
        return "; ".join(lines_of(value))
    return "; ".join(value) if isinstance(value, list | tuple) else str(value)


def lines_of(value: Any) -> list[str]:
    """The lines that it is typed on: one for each item of a list or a table."""
    if isinstance(value, dict):
        return [f"{name} = {item}" for name, item in value.items()]
    return list(value) if isinstance(value, list | tuple) else [shown(value)]


def from_lines(setting: Setting, lines: list[str]) -> Any:
    items = [line.strip() for line in lines if line.strip()]
    if isinstance(setting.value, list | tuple):
        return items
    if isinstance(setting.value, dict):
        if wrong := next((item for item in items if "=" not in item), None):
            raise DaycastError(f"“{wrong}” needs a name and a value, written name = value.")
        pairs = (item.split("=", 1) for item in items)
        return {name.strip(' "'): value.strip(' "') for name, value in pairs}  # The file has them quoted.
    text = "".join(items)
    if setting.type not in (int, float):
        return text
    try:
        return setting.type(text)
    except ValueError:
        raise DaycastError(f"“{text}” is not a {'whole ' * (setting.type is int)}number.") from None


def save_typed(path: Path, changes: dict[str, Any]) -> None:
    """Like `save_settings`, but a refused value is not blamed on the file, which never held it."""
    load_settings(path)
    try:
        save_settings(path, changes)
    except DaycastError as error:
        problem = str(error.__cause__).partition(" - at `$")[0]
        problem = re.sub(r"Expected `\w+` ([<>])=", lambda found: f"it must be {_BOUNDS[found[1]]}", problem)
        raise DaycastError(f"{problem[0].upper()}{problem[1:]}.") from error
