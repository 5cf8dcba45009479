import tomllib
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from assistant.journal.names import kind_in_name
from models.atus.reader import read_survey
from models.episodes import DAY, History, Vocabulary
from models.kind_guess import guess_kinds
from models.kind_guess_training import pretrain
from models.kinds import Kind
from models.shipped import SHIPPED
from resources import RESOURCES
from tests.surveys import write_survey

WORKDAY = {7: "wash", 7.5: "eat", 7.9: "ride", 8.5: "job", 12.2: "eat", 12.9: "job", 17.2: "ride"}
DAY_OFF = {8.5: "wash", 9: "eat", 9.5: "odd jobs", 12.5: "eat", 13.2: "evening", 16: ""}
EVENING = {17.8: "odd jobs", 18.7: "eat", 19.3: "evening", 22.6: "wash", 23: "night"}
NAMES = ("", "night", "wash", "eat", "ride", "job", "odd jobs", "evening", "never done")


def log(days):
    """A regular life whose names say nothing to the guesser."""
    changes = [
        (day * DAY + 60 * hour, NAMES.index(name))
        for day in range(days)
        for hour, name in ((WORKDAY if day % 7 < 5 else DAY_OFF) | EVENING).items()
    ]
    edges, activity = np.transpose([*changes, (days * DAY + 7 * 60, 0)])
    edges = edges + np.random.default_rng(0).uniform(-8, 8, len(edges))
    vocabulary, minutes = Vocabulary(tuple(range(9)), NAMES, (Kind.OTHER,) * 9), np.diff(edges)
    return History(vocabulary, activity[:-1].astype(int), edges[:-1], minutes, minutes, minutes, edges[-1])


def guessed(history, weights=None):
    return dict(zip(NAMES, guess_kinds(history, weights), strict=True))


@pytest.mark.parametrize("days", [3, 10, 100])
def test_sleep_meals_and_work_are_known_by_their_hours(days):
    kinds = guessed(log(days))
    assert (kinds["night"], kinds["eat"], kinds["job"]) == (Kind.SLEEP, Kind.MEAL, Kind.WORK)
    assert kinds[""] == kinds["never done"] == Kind.OTHER
    assert not {kinds[name] for name in ("wash", "ride", "odd jobs", "evening")} & {"sleep", "meal", "work"}


@pytest.mark.parametrize("hours_later", [6, 9, 12])
def test_a_night_shift_is_not_taken_for_sleep(hours_later):
    history = log(21)
    kinds = guessed(replace(history, start=history.start + 60 * hours_later))
    assert (kinds["night"], kinds["job"]) == (Kind.SLEEP, Kind.WORK)


@pytest.mark.parametrize("episodes", [0, 1, 4])
def test_what_was_done_once_gets_no_guess(episodes):
    assert set(guess_kinds(log(3)[:episodes])) == {Kind.OTHER}


def test_a_log_of_random_names_gets_no_kind_that_changes_reminders():
    history = log(30)
    shuffled = replace(history, activity=np.random.default_rng(0).permutation(history.activity))
    assert not set(guess_kinds(shuffled)) & {Kind.SLEEP, Kind.MEAL, Kind.WORK}


def test_training_on_a_tiny_survey_learns_sleep(tmp_path):
    weights = pretrain(read_survey(write_survey(tmp_path)), lambda _: None, people=60)
    assert guessed(log(10), weights)["night"] == Kind.SLEEP


def test_the_shipped_weights_are_small():
    assert (SHIPPED / "kind_guess.safetensors").stat().st_size < 30_000
    assert sum(path.stat().st_size for path in SHIPPED.glob("*.safetensors")) < 500_000


def test_each_everyday_word_leads_to_its_own_kind_alone():
    table = tomllib.loads((RESOURCES / "kind_words.toml").read_text(encoding="utf-8"))
    assert max(Counter(word for words in table.values() for word in words).values()) == 1
    assert [word for kind, words in table.items() for word in words if kind_in_name(word) != kind] == []
