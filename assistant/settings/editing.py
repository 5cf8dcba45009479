"""Changing the settings file while keeping the user's own comments and layout."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import wrap
from typing import Any, NamedTuple, get_args

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError

from assistant.files import replacing
from assistant.settings.file import load_settings, parse_settings
from assistant.settings.home import private_folder
from assistant.settings.schema import Settings


class Setting(NamedTuple):
    section: str
    name: str
    type: Any
    description: str
    value: Any
    """As the file would hold it."""


def describe(settings: Settings) -> Iterator[Setting]:
    values = msgspec.to_builtins(settings, enc_hook=str)
    for section in msgspec.structs.fields(settings):
        for field in msgspec.structs.fields(section.type):
            declared, meta = get_args(field.type)
            yield Setting(
                section.name, field.name, declared, meta.description, values[section.name][field.name]
            )


def commented_defaults() -> str:
    """A settings file that explains every setting and changes none."""
    lines, section = ["# Daycast's settings. To change one, remove the # before it."], ""
    for setting in describe(Settings()):
        if setting.section != section:
            section = setting.section
            lines += ["", f"[{section}]"]
        lines += wrap(setting.description, 100, initial_indent="# ", subsequent_indent="# ")
        example = True if setting.value is None else setting.value
        lines.append(f"# {setting.name} = {'{}' if example == {} else tomlkit.item(example).as_string()}")
    return "\n".join(lines) + "\n"


def save_settings(path: Path, changes: Mapping[str, Any]) -> None:
    """Set each `section.name`, or reset it with None. Invalid values are refused, and nothing is written."""
    try:
        document = tomlkit.parse(path.read_text("utf-8-sig") if path.exists() else commented_defaults())
    except (TOMLKitError, UnicodeDecodeError):
        load_settings(path)  # Says what is wrong in the usual words.
        raise
    for key, value in changes.items():
        section, name = key.split(".")
        table = document.setdefault(section, tomlkit.table())
        if value is None:
            table.pop(name, None)
        else:
            table[name] = value
    content = tomlkit.dumps(document).encode()
    parse_settings(content, path)
    private_folder(path.parent)
    with replacing(path) as draft:
        draft.write_bytes(content)
