"""The paper's data generator: one inhabitant with a weekday and a weekend pattern, and noise."""

import random
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from models.actions.action import Action

_DEVICES = {
    "Bedroom": "Lamp Radio",
    "Bathroom": "Light Fan",
    "Kitchen": "Light Kettle Toaster Oven",
    "Living Room": "Lamp TV Stereo",
    "Garage": "Door",
    "Utility Room": "Washer",
}
_IDS = {
    (location, device): f"{chr(ord('A') + room)}{number}"
    for room, (location, devices) in enumerate(_DEVICES.items())
    for number, device in enumerate(devices.split(), start=1)
}
START_SPREAD = timedelta(minutes=5)
PACE_SPREAD = 0.1
SKIPPED = 0.05
STRAYS_A_DAY = 0.5


class Routine(NamedTuple):
    activity: str
    location: str
    uses: dict[str, tuple[float, float]]
    """By device: the minutes after the start at which it goes on and off."""


_GET_UP = Routine("getting up", "Bedroom", {"Lamp": (0, 6), "Radio": (1, 5)})
_SHOWER = Routine("shower", "Bathroom", {"Light": (0, 16), "Fan": (2, 15)})
_BREAKFAST = Routine("breakfast", "Kitchen", {"Light": (0, 22), "Kettle": (1, 4), "Toaster": (5, 8)})
_DRIVE = Routine("driving", "Garage", {"Door": (0, 2)})
_DINNER = Routine("dinner", "Kitchen", {"Light": (0, 55), "Oven": (5, 30)})
_TV = Routine("tv", "Living Room", {"Lamp": (0, 85), "TV": (2, 83)})
_MUSIC = Routine("music", "Living Room", {"Stereo": (0, 70)})
_LAUNDRY = Routine("laundry", "Utility Room", {"Washer": (0, 50)})
_TEA = Routine("tea", "Kitchen", {"Kettle": (0, 3)})
_WASH = Routine("washing", "Bathroom", {"Light": (0, 7)})
_READ = Routine("reading", "Bedroom", {"Lamp": (0, 20)})

WEEKDAY = {
    "06:45": _GET_UP,
    "07:00": _SHOWER,
    "07:30": _BREAKFAST,
    "08:10": _DRIVE,
    "17:40": _DRIVE,
    "18:30": _DINNER,
    "19:55": _TEA,
    "20:15": _TV,
    "22:15": _WASH,
    "22:35": _READ,
}
WEEKEND = {
    "08:45": _GET_UP,
    "09:05": _BREAKFAST,
    "10:00": _SHOWER,
    "11:00": _LAUNDRY,
    "15:00": _MUSIC,
    "16:45": _TEA,
    "19:00": _DINNER,
    "21:00": _TV,
    "23:00": _WASH,
    "23:20": _READ,
}


class Simulated(NamedTuple):
    time: datetime
    action: Action
    label: str


def simulate(first: date, days: int, seed: int = 0, noise: float = 1) -> list[Simulated]:
    """About 32 actions a day. `noise` scales every kind of randomness, and 0 leaves the bare pattern."""
    chance = random.Random(seed)
    events = [event for day in range(days) for event in _day(first + timedelta(days=day), chance, noise)]
    return sorted(events, key=lambda event: event.time)


def _day(day: date, chance: random.Random, noise: float) -> Iterator[Simulated]:
    pattern = WEEKEND if day.weekday() >= 5 else WEEKDAY
    plan = [(time.fromisoformat(at), routine) for at, routine in pattern.items()]
    plan = [item for item in plan if chance.random() >= SKIPPED * noise]
    for hour in range(7, 23):
        if chance.random() < STRAYS_A_DAY * noise / 16:
            location, device = chance.choice(list(_IDS))
            stray = Routine("", location, {device: (0, chance.uniform(1, 10))})
            plan.append((time(hour, chance.randrange(60)), stray))
    for at, routine in plan:
        start = datetime.combine(day, at) + chance.gauss(0, noise) * START_SPREAD
        pace = chance.lognormvariate(0, PACE_SPREAD * noise)
        for device, minutes in routine.uses.items():
            for status, minute in zip(("ON", "OFF"), minutes, strict=True):
                when = (start + timedelta(minutes=minute * pace)).replace(microsecond=0)
                action = Action(routine.location, device, _IDS[routine.location, device], status)
                yield Simulated(when, action, routine.activity)
