"""Home Assistant's history: every entity's states, of which only some are things that a person did."""

import re

from assistant.exchange.actions.rows import ActionFile, tidy_action
from models.actions.action import Action

# The history names no areas, but people put the room in the entity's name.
_ROOM = re.compile(
    r"\b(?:(?:master|main|guest|kids|upstairs|downstairs) )?(?:(?:living|dining|bed|bath|utility) ?room|"
    r"kitchen|toilet|hall(?:way)?|lounge|office|study|garage|garden|basement|laundry|nursery|porch)\b"
)
_NOT_A_PERSON = ("sun.", "weather.", "update.", "automation.", "zone.")
_NO_STATE = ("UNAVAILABLE", "UNKNOWN")
# Companion apps report the window in front, the last notification and the street address as states.
_HOLDS_TEXT = ("sensor.", "text.", "input_text.")
_PRIVATE = re.compile(r"active_?window|title|notification|clipboard|geocoded", re.IGNORECASE)


def action(location: str, device: str, entity: str, state: str, app: str) -> Action:
    if entity.lower().startswith(_HOLDS_TEXT) and (_PRIVATE.search(entity) or not state.isidentifier()):
        state = ""
    name = entity.rpartition(".")[2].replace("_", " ")
    room = _ROOM.search(name)
    name = _ROOM.sub("", name, count=1).strip() or entity.partition(".")[0].replace("_", " ")
    return tidy_action(location or (room[0] if room else ""), device or name, entity, state or "unknown")


def keep_changes(file: ActionFile) -> None:
    file.sort()
    opening = file.events[0].millis if file.events else 0
    file.keep(
        [n for n, event in enumerate(file.events) if _is_deed(event.action)], "readings, text or unavailable"
    )
    states: dict[str, str] = {}
    changes = []
    for row, event in enumerate(file.events):
        # An export opens, on the minute, with the state that each entity was already in.
        already = event.millis == opening and opening % 60_000 == 0
        if states.get(event.action.device_id) != event.action.status and not already:
            changes.append(row)
        states[event.action.device_id] = event.action.status
    file.keep(changes, "no change of state")


def _is_deed(action: Action) -> bool:
    is_reading = action.status[0] in "-0123456789"
    return not (is_reading or action.status in _NO_STATE or action.device_id.startswith(_NOT_A_PERSON))
