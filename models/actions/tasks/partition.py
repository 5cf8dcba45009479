"""Cutting a stream into groups of actions that probably belong to one task."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from models.actions.action import AWAY
from models.actions.stream import HOUR, MINUTE, Stream
from models.actions.tasks.ties import LONGEST

PAPER_GAP = 90 * MINUTE
PAPER_DEVICES = 15

ROOM_GAP = 8 * MINUTE
LONGEST_STAY = 4 * HOUR
TAKEOVER = 5 * MINUTE
"""How far another app must pull ahead of the main one to begin a new group."""
QUIET = 45 * MINUTE


class Group(NamedTuple):
    first: int
    last: int
    """The events at which it begins and ends."""
    actions: int
    amounts: dict[int, float]
    """By action: how often it was done, or for how many seconds an app was in front."""
    quiet: bool = False
    """Nothing happened after the first event, as during a night or an outing."""

    def seconds(self, stream: Stream) -> float:
        return max(float(stream.clock[self.last] - stream.clock[self.first]), 0)


def paper_starts(stream: Stream) -> list[int]:
    """The first event of each group: after a long gap, in another location, or on a 16th device."""
    cuts = (stream.gap > PAPER_GAP) | (np.diff(stream.location, prepend=-1) != 0)
    starts, devices = [], set()
    for event, (cut, device) in enumerate(zip(cuts.tolist(), stream.device.tolist(), strict=True)):
        devices.add(device)
        if cut or len(devices) > PAPER_DEVICES:
            starts.append(event)
            devices = {device}
    return starts


def paper_groups(stream: Stream) -> list[Group]:
    actions = stream.action.tolist()
    bounds = pairwise([*paper_starts(stream), len(stream)])
    return [Group(first, stop - 1, stop - first, _counted(actions[first:stop])) for first, stop in bounds]


def timeline_groups(stream: Stream) -> list[Group]:
    """Groups that could each be an entry in a log, by their start. Those of different rooms may overlap."""
    is_app = np.array([action.is_app for action in stream.actions])[stream.action]
    spells = [
        *_app_spells(stream, np.flatnonzero(is_app).tolist()),
        *_room_spells(stream, np.flatnonzero(~is_app).tolist()),
    ]
    busy = np.zeros(len(stream), bool)
    for spell in spells:
        busy[spell.first + 1 : spell.last + 1] = True
    silences = np.flatnonzero((stream.gap > QUIET) & ~busy).tolist()
    spells += [Group(end - 1, end, 1, {int(stream.action[end - 1]): 1}, quiet=True) for end in silences]
    return sorted(spells, key=lambda spell: (spell.first, spell.last))


def _room_spells(stream: Stream, events: list[int]) -> Iterator[Group]:
    """Each room is cut on its own, so that a trip to the hall does not split the cooking."""
    clock, actions, locations = stream.clock.tolist(), stream.action.tolist(), stream.location.tolist()
    rooms: defaultdict[int, list[list[int]]] = defaultdict(list)
    begun: dict[str, int] = {}  # When each device that is on came on.
    for before, event in pairwise([*events[:1], *events]):
        action, spells = stream.actions[actions[event]], rooms[locations[event]]
        spell = spells[-1] if spells else None
        on_since = begun.pop(action.device_id, -1)
        # Someone who turns the TV on, and off again with nothing between, was there all along.
        stayed = spell and spell[-1] == before and on_since >= spell[0]
        if spell and clock[event] - clock[spell[-1]] <= (LONGEST_STAY if stayed else ROOM_GAP):
            spell.append(event)
        else:
            spells.append([event])
        if action.status.upper() == "ON":
            begun[action.device_id] = event
    for spells in rooms.values():
        for spell in spells:
            yield Group(spell[0], spell[-1], len(spell), _counted(actions[event] for event in spell))


def _app_spells(stream: Stream, events: list[int]) -> Iterator[Group]:
    """The app that holds most of the time stands in for the location."""
    clock, actions = stream.clock.tolist(), stream.action.tolist()
    away = stream.actions.index(AWAY) if AWAY in stream.actions else None
    told_from = len(stream) if away is None else stream.known_from[away]
    sitting: list[_Turn] = []
    for event, following in pairwise([*events, *events[-1:]]):
        seconds = max(clock[following] - clock[event], 0)
        # Unless absences are recorded, a long wait for the next switch is taken to be one.
        left = actions[event] == away or seconds > (LONGEST if following >= told_from else QUIET)
        if left:
            yield from _by_main_app(sitting)
            sitting = []
        else:
            sitting.append(_Turn(event, following, actions[event], seconds))
    yield from _by_main_app(sitting)


class _Turn(NamedTuple):
    first: int
    last: int
    app: int
    seconds: float


def _by_main_app(turns: list[_Turn]) -> Iterator[Group]:
    """Cut where another app began a lead over the main one that went on to reach TAKEOVER."""
    starts, main = [0], None
    leads: dict[int, tuple[float, int]] = {}
    for index, turn in enumerate(turns):
        if turn.app == main:
            leads = {
                app: (lead - turn.seconds, at) for app, (lead, at) in leads.items() if lead > turn.seconds
            }
            continue
        lead, since = leads.get(turn.app, (0, index))
        leads[turn.app] = lead + turn.seconds, since
        if lead + turn.seconds >= TAKEOVER:
            if main is not None:
                starts.append(since)
            main, leads = turn.app, {}
    for first, stop in pairwise([*starts, len(turns)] if turns else []):
        seconds: defaultdict[int, float] = defaultdict(float)
        for turn in turns[first:stop]:
            seconds[turn.app] += turn.seconds + 1e-3  # Even a glance counts for something.
        yield Group(turns[first].first, turns[stop - 1].last, stop - first, dict(seconds))


def _counted(actions: Iterable[int]) -> dict[int, float]:
    return dict(Counter(actions))
