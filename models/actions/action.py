"""What a low-level action is. Free of NumPy, so that the journal can use it too."""

from typing import NamedTuple, Self

APP, FOCUS = "App", "FOCUS"
_PAIRS = {"ON": "OFF", "OPEN": "CLOSED", "LOCKED": "UNLOCKED"}
_OPPOSITES = {
    case(a): case(b)
    for pair in _PAIRS.items()
    for a, b in (pair, pair[::-1])
    for case in (str.upper, str.lower, str.title)
}


class Action(NamedTuple):
    """The paper's action without its time: "Kitchen Light D1 ON". Location and device may be empty."""

    location: str
    device: str
    device_id: str
    status: str

    @property
    def key(self) -> tuple[str, str]:
        """What makes two actions the same one."""
        return self.device_id, self.status

    @property
    def name(self) -> str:
        return f"{self.device_id} {self.status}"

    @property
    def is_app(self) -> bool:
        return self.status == FOCUS or self == AWAY

    def opposite(self) -> Self:
        """The action that undoes this one, or this one if none does."""
        return self._replace(status=_OPPOSITES.get(self.status, self.status))


AWAY = Action("", "Computer", "computer", "AWAY")
"""The person left the computer, which ends the turn of the app in front."""
