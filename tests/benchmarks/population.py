"""The figures in docs/population.md: simulated days beside the survey's, kind guesses, and CPU times.

python -m tests.benchmarks.population ATUS_FOLDER LOG.csv...
"""

import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from timeit import repeat

import numpy as np

from assistant.outlook.situation import situation_at
from assistant.settings.schema import Settings
from models.atus.diaries import DIARY_START, KIND_VOCABULARY
from models.atus.people import OCCUPATIONS
from models.atus.reader import read_survey
from models.episodes import DAY
from models.kind_guess import FEWEST_EPISODES, guess_kinds
from models.kinds import Kind
from models.population.forecaster import Population
from models.profile import Occupation, Profile
from models.simulate import PATHS, simulate
from tests.benchmarks.partial_logs import FullLog

SHOWN = [KIND_VOCABULARY.names.index(kind) for kind in ("sleep", "work", "study", "tv")]
WORK, MEETING = (KIND_VOCABULARY.names.index(kind) for kind in ("work", "meeting"))


def compare_days(diaries):
    print("Hours of sleep, work, study and TV, simulated / surveyed")
    for occupation in (Occupation.OFFICE, Occupation.STUDENT, Occupation.RETIRED):
        for weekday, name in ((1, "Tuesday"), (5, "Saturday")):
            people, start = diaries.people, weekday * DAY + DIARY_START
            real = diaries[(people.occupation == OCCUPATIONS.index(occupation)) & (people.weekday == weekday)]
            weight = real.people.weight / real.people.weight.sum()
            surveyed = np.bincount(real.activity, real.minutes * weight[real.diary]) / 60
            empty = replace(real.history(0)[:0], profile=Profile(occupation))
            days = simulate(Population.shipped().begin(empty), start, start + DAY, count=2000)
            minutes = np.diff(days.edges.clip(max=start + DAY)) / len(days.edges)
            simulated = np.bincount(days.activity.ravel(), minutes.ravel()) / 60
            simulated[WORK] += simulated[MEETING]
            print(occupation, name, *(f"{simulated[k]:.1f} / {surveyed[k]:.1f}" for k in SHOWN), sep=" | ")


def history_of(path):
    log = FullLog(path)
    now = log.entries[-1][1]
    return situation_at(log.past([(*entry, 0) for entry in log.entries], now), now, Settings()).history


def unnamed(history):
    kinds = (Kind.OTHER,) * len(history.vocabulary)
    return replace(history, vocabulary=replace(history.vocabulary, kinds=kinds))


def check_guesses(histories):
    """Ten windows each of 3, 7 and 28 days from every log. Read the guesses against the hidden names."""
    seen, guessed = Counter(), {}
    for history in map(unnamed, histories):
        for days in (3, 7, 28):
            last = max(history.end - days * DAY, history.start[0])
            for start in np.unique(np.linspace(history.start[0], last, 10)):
                window = history[slice(*np.searchsorted(history.start, [start, start + days * DAY]))]
                kinds = guess_kinds(window)
                for activity in np.flatnonzero(np.bincount(window.activity)[1:] >= FEWEST_EPISODES) + 1:
                    name = history.vocabulary.names[activity]
                    seen[name] += 1
                    guessed.setdefault(kinds[activity], Counter())[name] += 1
    print(f"No guess for {guessed.pop(Kind.OTHER).total()} of {seen.total()} activities in a window")
    for kind, names in guessed.items():
        print(f"{kind}:", ", ".join(f"{name} {count}/{seen[name]}" for name, count in names.most_common()))


def time_calls(history):
    population, activity, minutes = Population.shipped(), np.ones(PATHS, int), np.full(PATHS, 30.0)
    paths = population.begin(history).take(np.zeros(PATHS, int))
    calls = {
        "begin": lambda: population.begin(history),
        "step": lambda: (paths.next_odds(), paths.duration_odds(activity), paths.then(activity, minutes)),
        "replay of 1,000 episodes": lambda: population.replay([history[-1000:]]),
        "guess_kinds": lambda: guess_kinds(history),
    }
    for name, call in calls.items():
        times = 1000 * np.array(repeat(call, timer=time.thread_time, number=1, repeat=100))
        print(f"{name}: {np.median(times):.2f} ms of CPU, at best {times.min():.2f}")


if __name__ == "__main__":
    compare_days(read_survey(Path(sys.argv[1])).by_kind().cut())
    logs = [history_of(Path(path)) for path in sys.argv[2:]]
    check_guesses(logs)
    time_calls(max(logs, key=len))
