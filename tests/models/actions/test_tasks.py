from models.actions.action import APP, AWAY, FOCUS, Action
from models.actions.tasks.discovery import discover
from models.actions.tasks.partition import timeline_groups
from models.actions.tasks.ties import Stretch, Tie, propose_ties, untangle
from models.actions.tasks.words import in_words
from tests.actions import simulated, stream

DAY = 24 * 60
EDITOR, BROWSER, CHAT = (Action("", APP, name, FOCUS) for name in ("Editor.exe", "Browser", "Chat"))
KETTLE, FRIDGE = Action("Kitchen", "Kettle", "K1", "ON"), Action("Kitchen", "Fridge", "K2", "OPEN")
DOOR, TV = Action("Hall", "Door", "H1", "OPEN"), Action("Den", "TV", "D1", "ON")


def spans(*events):
    events = stream(*events)
    return [(events.clock[g.first] / 60, events.clock[g.last] / 60, g.quiet) for g in timeline_groups(events)]


def test_a_glance_at_another_app_does_not_end_a_group_but_moving_to_it_does():
    glances = [(0, EDITOR), (20, CHAT), (21, EDITOR), (40, CHAT), (42, EDITOR)]
    assert spans(*glances, (60, BROWSER), (62, CHAT), (63, BROWSER), (90, CHAT)) == [
        (0, 60, False),
        (60, 90, False),
    ]


def test_hours_in_one_app_are_an_absence_unless_absences_are_recorded():
    assert spans((0, CHAT), (10, EDITOR), (130, CHAT))[1] == (10, 130, True)
    assert spans((0, AWAY), (10, EDITOR), (130, AWAY), (400, CHAT))[:2] == [
        (10, 130, False),
        (130, 400, True),
    ]


def test_a_trip_to_another_room_does_not_split_a_group():
    assert spans((0, KETTLE), (2, DOOR), (5, FRIDGE)) == [(0, 5, False), (2, 2, False)]


def test_a_device_that_is_on_keeps_its_group_open_while_nothing_else_happens():
    assert spans((0, TV), (90, TV.opposite())) == [(0, 90, False)]
    assert (0, 90, False) not in spans((0, TV), (30, DOOR), (90, TV.opposite()))


def test_a_task_is_told_in_plain_words():
    days = [day for day in range(14) if day % 7 < 5]
    breakfast = [(420, KETTLE), (425, KETTLE.opposite()), (432, FRIDGE)]
    events = stream(*((day * DAY + time, action) for day in days for time, action in breakfast))
    (task,) = discover(events, {}, {}, 1).values()
    assert in_words(events, task.groups).full == "weekday mornings, kitchen, about 12 minutes: kettle, fridge"


def test_a_named_task_keeps_its_occurrences_and_takes_no_unrelated_ones():
    before, after = simulated(10), simulated(30)
    first = discover(before, {}, {}, 1)
    number = next(n for n, task in first.items() if "oven" in in_words(before, task.groups).what)
    centres = {n: task.centre for n, task in first.items()}
    named = {number: centres.pop(number)}
    kept = discover(after, named, centres, len(first) + 1)[number]
    assert kept.centre == named[number]
    assert kept.groups[: len(first[number].groups)] == first[number].groups
    assert len(kept.groups) > len(first[number].groups)
    assert {after.actions[a].location for group in kept.groups for a in group.amounts} == {"Kitchen"}


def test_a_tie_needs_several_coincidences_and_ignores_unlogged_time():
    occurrences = [Stretch(1000 * n, 1000 * n + 100, 7) for n in range(20)]
    logged = [Stretch(1000 * n, 1000 * n + 500, activity) for n, activity in enumerate([1, 1, 2, 1, 2, 2])]
    assert propose_ties(occurrences, logged[:3]) == {}
    assert propose_ties(occurrences, logged[:4]) == {7: Tie(1, 3, 4)}
    assert propose_ties(occurrences, logged) == {}


def test_suggestions_never_overlap_and_neighbours_that_agree_join():
    seen = [Stretch(0, 600, 1), Stretch(700, 1000, 2), Stretch(800, 900, 3), Stretch(900, 2000, 3)]
    assert untangle(seen, {1: 10, 2: 10, 3: 20}) == [Stretch(0, 1000, 1), Stretch(1000, 2000, 3)]
