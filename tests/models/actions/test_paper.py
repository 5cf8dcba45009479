from datetime import date

import numpy as np
import pytest

from models.actions.action import Action
from models.actions.paper.markov import Markov
from models.actions.paper.states import States
from models.actions.predictor import NONE
from models.actions.registry import Setup, fit
from models.actions.simulate import simulate
from models.actions.tasks.partition import paper_starts
from tests.actions import simulated, stream

DAY = 24 * 60
LIGHT, KETTLE, OVEN = (Action("Kitchen", name, name, "ON") for name in ("Light", "Kettle", "Oven"))


def test_the_same_action_at_nearby_times_of_day_is_one_state():
    times = [1215, DAY + 1211, 2 * DAY + 1221, 3 * DAY - 1, 3 * DAY + 2]
    assert States(stream(*((time, LIGHT) for time in times)), 300).visited.tolist() == [0, 0, 1, 2, 2]


def test_markov_follows_the_time_of_day_and_has_no_guess_at_a_new_one():
    past = [(420, LIGHT), (421, KETTLE), (1100, LIGHT), (1101, OVEN)]
    events = stream(*past, (DAY + 422, LIGHT), (DAY + 800, LIGHT), (DAY + 1098, LIGHT))
    guesses = Markov(events[:4], Setup()).rank(events, 4).action[:, 0]
    assert guesses.tolist() == [events.actions.index(KETTLE), NONE, events.actions.index(OVEN)]


def test_groups_end_at_a_long_gap_another_location_or_a_sixteenth_device():
    hall = [(200 + n, Action("Hall", "Lamp", f"H{n}", "ON")) for n in range(17)]
    assert paper_starts(stream((0, LIGHT), (90, KETTLE), (181, OVEN), *hall)) == [0, 2, 3, 18]


@pytest.mark.parametrize("name", ["task-hmm", "seeded-hmm"])
def test_the_hmm_ranks_as_the_forward_algorithm_does_on_each_ending(name):
    events = simulated(4)
    model = fit(name, events, Setup(clusters=5, window=3))
    model.hmm.startprob_ = model.opening
    window = model.symbols.match(events)[-3:].tolist()
    endings = np.exp([model.hmm.score(np.c_[[*window, last]]) for last in range(len(model.symbols))])
    odds = np.bincount(model.symbols.action, endings) / endings.sum()
    assert model.hmm.n_components == 5
    assert model.rank(events, len(events) - 1).odds[0] == pytest.approx(np.sort(odds)[::-1][:5])


def test_a_model_per_task_tells_the_morning_light_from_the_evening_one():
    day = [(420, LIGHT), (421, KETTLE), (1100, LIGHT), (1101, OVEN)]
    events = stream(*((DAY * n + time, action) for n in range(10) for time, action in day))

    def right(clusters):
        guesses = fit("task-markov", events, Setup(clusters=clusters)).rank(events[:-1], 0).action[:, 0]
        return (guesses == events.action[1:]).mean()

    assert right(2) == 1
    assert right(1) < 0.8


def test_the_generator_has_two_patterns_and_seeded_noise():
    monday = date(2026, 2, 23)
    bare = simulate(monday, 7, noise=0)
    assert {event.time.weekday() for event in bare if event.label == "driving"} == {0, 1, 2, 3, 4}
    assert {event.time.weekday() for event in bare if event.label == "laundry"} == {5, 6}
    assert simulate(monday, 7, seed=1) == simulate(monday, 7, seed=1) != simulate(monday, 7, seed=2)
    assert 1500 < len(simulate(monday, 50)) < 1700
