"""Activities' names where there is little room."""

import re

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from assistant.journal.records import Activity
from assistant.tui.look import fitted, named


def short_name(name: str, width: int) -> str:
    """A name in levels, such as Home/Food/Lunch, keeps its last, as that tells it from its siblings."""
    if cell_len(name) <= width:
        return name
    last = re.split(r"(?<=\w) ?[-/:>] ?(?=\w)", name)[-1]
    if (room := width - cell_len(last) - 1) < 0:
        return fitted(Content(last), width).plain
    return f"{set_cell_size(name, room).rstrip()}…{last}"


def named_within(activity: Activity, width: int) -> Content:
    return fitted(named(activity._replace(name=short_name(activity.name, width - 2))), width)
