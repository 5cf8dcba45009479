"""Writes docs/settings.md from the settings' own declarations: `python -m tests.settings_page`."""

import json
from itertools import groupby
from pathlib import Path
from typing import get_args, get_type_hints

from assistant.settings.editing import describe
from assistant.settings.schema import Settings
from assistant.settings.typed import choices

PAGE = Path(__file__).parents[1] / "docs" / "settings.md"
INTRODUCTION = """\
# Settings

<!-- Written by `python -m tests.settings_page`. To change it, edit assistant/settings/ or that script. -->

Daycast needs no settings to start. Change them in the app (`S`) or in `settings.toml`, whose path the page
shows. A running app or daemon picks up a change by itself.

| System | Folder of `settings.toml` |
|---|---|
| Linux | `~/.config/daycast` |
| macOS | `~/Library/Application Support/daycast` |
| Windows | `%LOCALAPPDATA%\\daycast` |
| Any, with `DAYCAST_HOME` set | that folder |

```toml
[day]
starts = "05:00"

[prompts]
every_minutes = 45
```

In the app, `space` takes a setting's next choice or opens it for typing, and `d` restores its default. A
value that is refused is not saved, and your own comments in the file are kept.

While there is no settings file, the app opens on a welcome screen. It asks for `[profile]`, the prompts'
`mode` and `active_hours`, and whether to start the daemon at login. `esc` skips it.
"""


def values(setting):
    if listed := [value for value in choices(setting) if value is not None]:
        return ", ".join(f"`{json.dumps(value)}`" for value in listed)
    section = get_type_hints(Settings)[setting.section]
    limits = get_args(get_type_hints(section, include_extras=True)[setting.name])[1]
    if limits.ge is not None:
        return f"{limits.ge} or more" if limits.le is None else f"{limits.ge} to {limits.le}"
    return {str: "text", list: "list", tuple: "list", dict: "table"}.get(type(setting.value), "number")


def page():
    lines = [INTRODUCTION]
    for section, settings in groupby(describe(Settings()), lambda setting: setting.section):
        lines += [f"## `[{section}]`", "", "| Setting | Default | Values | Meaning |", "|---|---|---|---|"]
        for setting in settings:
            default = "unset" if setting.value is None else f"`{json.dumps(setting.value)}`"
            meaning = setting.description.replace("|", "\\|")
            lines.append(f"| `{setting.name}` | {default} | {values(setting)} | {meaning} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
