"""Living through days with the real assistant, a made-up desktop and a user who follows a true log."""

import random
from bisect import bisect_right
from collections import Counter
from datetime import datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from assistant.agent import replies
from assistant.agent.assistant import Assistant
from assistant.agent.presence import Presence
from assistant.clock import HOUR, MINUTE, ONE_DAY, Span
from assistant.desktop.base import Desktop
from assistant.desktop.popups import Popup
from assistant.errors import DaycastError
from assistant.journal import activities, entries, notices
from assistant.journal.change import changing
from assistant.journal.notices import QUESTIONS, REMINDERS, WAITING, Notice, Topic
from assistant.journal.records import Activity, Source
from models.kinds import Kind

AT_THE_COMPUTER = {Kind.WORK, Kind.STUDY, Kind.INTERNET, Kind.GAMES, Kind.TV, Kind.HOBBY, Kind.OTHER}
_ROUTINE = {
    "07:00": "grooming",
    "07:30": "meal",
    "08:00": "commute",
    "08:45": "work",
    "12:30": "meal",
    "13:15": "work",
    "17:00": "exercise",
    "18:00": "cooking",
    "19:00": "meal",
    "19:45": "tv",
    "23:00": "sleep",
}


def routine_rows(first, days):
    """The same day over and over."""
    starts = [
        (datetime.combine(first + day * ONE_DAY, time.fromisoformat(at)), name)
        for day in range(days)
        for at, name in _ROUTINE.items()
    ]
    return [(start, end, name) for (start, name), (end, _) in pairwise(starts)]


class Shown(NamedTuple):
    at: datetime
    popup: Popup


class FakeDesktop(Desktop):
    def __init__(self, clock):
        self.clock = clock
        self.shown, self.withdrawn = [], []
        self.last_input = None
        """None for a desktop that does not tell."""
        self.has_server = True

    @property
    def titles(self):
        return [popup.title for _, popup in self.shown]

    def server(self):
        if not self.has_server:
            raise DaycastError("No notification server is running in this session.")
        return "fake"

    def show(self, popup):
        self.server()
        self.shown.append(Shown(self.clock.now(), popup))

    def withdraw(self, id):
        self.withdrawn.append(id)

    def idle(self):
        return self.last_input and self.clock.now() - self.last_input


class Lived(NamedTuple):
    start: datetime
    end: datetime
    activity: Activity


class Life:
    """What really happened, from rows of (start, end, name). A name that tells no kind may be given one."""

    def __init__(self, workspace, rows, kinds):
        known = {}
        with changing(workspace.journal, "Kinds") as change:
            for name in sorted({name for _, _, name in rows}):
                activity = activities.find_or_add(change, name)
                known[name] = activities.set_kind(change, activity, kinds.get(name, activity.kind))
        local = workspace.clock.local
        self.lived = [Lived(local(start), local(end), known[name]) for start, end, name in rows]
        self._starts = [entry.start for entry in self.lived]

    def at(self, moment):
        entry = self.lived[max(bisect_right(self._starts, moment) - 1, 0)]
        return entry if entry.start <= moment < entry.end else None

    def shares(self, span):
        """Time by activity name."""
        found = Counter()
        for entry in self.lived[
            max(bisect_right(self._starts, span.start) - 1, 0) : bisect_right(self._starts, span.end)
        ]:
            found[entry.activity.name] += span.overlap(Span(entry.start, entry.end)) / MINUTE
        return +found


class Replay:
    def __init__(self, workspace, life, *, senses_input=True, step=2 * MINUTE):
        self.workspace, self.life, self.step, self.senses_input = workspace, life, step, senses_input
        self.clock, self.journal = workspace.clock, workspace.journal
        self.desktop = FakeDesktop(self.clock)
        self.began = self.clock.now()
        self.restart()
        self.log_as_lived()

    def log_as_lived(self, since=None):
        with changing(self.journal, "The past") as change:
            for start, end, activity in self.life.lived:
                if end <= change.now and (not since or end > since):
                    entries.log(change, activity.name, Span(start, end), source=Source.IMPORT)

    def restart(self):
        """As after a crash: nothing in memory survives."""
        self.assistant = Assistant(self.workspace, self.desktop, lambda reply: self.assistant.hear(reply))

    def moments(self, days):
        while self.clock.now() < self.began + days * ONE_DAY:
            self.clock.advance(self.step)
            yield self.clock.now()

    def is_at_computer(self, now):
        doing = self.life.at(now)
        return bool(doing and doing.activity.kind in AT_THE_COMPUTER)

    def tick(self, now):
        if self.senses_input and (self.is_at_computer(now) or not self.desktop.last_input):
            self.desktop.last_input = now
        self.assistant.tick()

    def said(self):
        return {notice.id: notice for notice in notices.latest(self.journal, 10**6)}

    def per_day(self, days):
        said = self.said()
        return {
            topic: count / days
            for topic, count in Counter(said[p.id].topic for _, p in self.desktop.shown).items()
        }


class Timekeeper(Replay):
    """Times everything, on a computer that never goes off, but crashes, is suspended and gets messages."""

    def live(self, days, seed=0):
        chance, suspended_until, self.messages = random.Random(seed), self.began, 0
        for now in self.moments(days):
            self._keep_time(now)
            if chance.random() < self.step / ONE_DAY:
                suspended_until = now + chance.randrange(15, 9 * 60) * MINUTE
            if now < suspended_until:
                continue
            if chance.random() < 3 * self.step / ONE_DAY:
                self.restart()
            if chance.random() < 6 * self.step / ONE_DAY:
                self.messages += 1
                text = f"<message {self.messages}>"
                notices.add(self.journal, Notice(Topic.MESSAGE, text, text, "", now, now + ONE_DAY))
            self.tick(now)
            prompt, running = replies.open_prompt(self.workspace), self.journal.running()
            if prompt and not prompt.span and running and self.is_at_computer(now):
                replies.answer(self.workspace, running.activity.name, prompt.id)

    def faults(self):
        """Judged from what reached the screen and what really happened, and not by the gate's own tests."""
        said, faults = self.said(), []
        for at, popup in self.desktop.shown:
            notice, doing = said[popup.id], self.life.at(at)
            if doing and doing.activity.kind is Kind.SLEEP:
                faults.append(("during sleep", at, popup.title))
            if at >= notice.expires or (
                notice.topic in REMINDERS - {Topic.BEDTIME} and at - notice.created > HOUR
            ):
                faults.append(("late", at, popup.title))
            if notice.topic in REMINDERS and doing and doing.activity.kind == notice.subject:
                faults.append(("already done", at, popup.title))
        for topic in REMINDERS | QUESTIONS:
            alike = [(at, popup) for at, popup in self.desktop.shown if said[popup.id].topic is topic]
            for (before, first), (at, second) in pairwise(alike):
                between = self.life.at(before) is not self.life.at(at)
                if first.id == second.id or (
                    first.title == second.title and at - before < HOUR / 2 and not between
                ):
                    faults.append(("twice", at, second.title))
        text = "\n".join(f"{popup.title} {popup.body}" for _, popup in self.desktop.shown)
        messages = [notice for notice in said.values() if notice.topic is Topic.MESSAGE]
        faults += [("twice", each.created, each.title) for each in messages if text.count(each.title) > 1]
        faults += [
            ("lost", each.created, each.title)
            for each in messages
            if not each.sent and each.state not in WAITING
        ]
        return faults

    def _keep_time(self, now):
        doing, running = self.life.at(now), self.journal.running()
        if (doing and doing.start) == (running and running.start):
            return
        with changing(self.journal, "Timer") as change:
            if running:
                entries.stop(change, self.life.at(running.start).end)
            if doing:
                entries.start(change, doing.activity.name, doing.start)


class Answerer(Replay):
    """Only ever answers prompts, truthfully, on a laptop that is shut at night and at weekends."""

    def live(self, days, *, ignoring=0.1, seed=0):
        chance, seen = random.Random(seed), set()
        self.open_minutes = self.typed = self.answers = 0
        for now in self.moments(days):
            if not self.is_open(now):
                continue
            self.tick(now)
            self.open_minutes += self.step / MINUTE
            if (
                self.is_at_computer(now)
                and (prompt := replies.open_prompt(self.workspace))
                and prompt.id not in seen
            ):
                seen.add(prompt.id)
                if chance.random() >= ignoring and (choice := self._true_answer(prompt, now)) is not None:
                    self.answers, self.typed = self.answers + 1, self.typed + isinstance(choice, str)
                    replies.answer(self.workspace, choice, prompt.id)

    def is_open(self, now):
        doing = self.life.at(now)
        return now.weekday() < 5 and 7 <= now.hour < 22 and not (doing and doing.activity.kind is Kind.SLEEP)

    def logged(self):
        return self.journal.select("WHERE start >= :began ORDER BY start", began=self.began.timestamp())

    def minutes(self, *, sleep=True):
        """How many were logged at times that the true log covers, and how many of those were right."""
        logged = right = 0
        for entry in (entry for entry in self.logged() if sleep or entry.activity.kind is not Kind.SLEEP):
            truth = self.life.shares(entry.span(self._last_tick()))
            logged, right = logged + truth.total(), right + truth[entry.activity.name]
        return logged, right

    def runaways(self):
        """Entries that were kept running through over three hours of something else."""
        spans = ((entry, entry.span(self._last_tick())) for entry in self.logged() if entry.confirmed)
        return [
            entry
            for entry, span in spans
            if span.length - self.life.shares(span)[entry.activity.name] * MINUTE > 3 * HOUR
        ]

    def lunches(self):
        """How many days had a lunch while the laptop was open, and on how many of those the log has it."""
        meals = [entry.span(self.clock.now()) for entry in self.logged() if entry.activity.kind is Kind.MEAL]
        days = {}
        for entry in self.life.lived:
            lunch = (
                entry.activity.kind is Kind.MEAL and 11 <= entry.start.hour < 15 and self.is_open(entry.start)
            )
            if lunch and self.began <= entry.start < self.clock.now():
                kept = any(meal.overlap(Span(entry.start, entry.end)) > timedelta() for meal in meals)
                days[entry.start.date()] = days.get(entry.start.date()) or kept
        return len(days), sum(days.values())

    def _last_tick(self):
        return notices.recall(self.journal, Presence).seen

    def _true_answer(self, prompt, now):
        """An option if one is true, or else what to type, or None to leave it."""
        for index, option in enumerate(prompt.options):
            if self._mostly(option.span or Span(now, now + MINUTE / 60)) == option.activity:
                return index
        if prompt.span and prompt.span.length > 3 * HOUR:
            return None
        truth = self._mostly(prompt.span or Span(now, now + MINUTE / 60))
        return None if truth in {option.activity for option in prompt.options} else truth

    def _mostly(self, span):
        shares = self.life.shares(span).most_common(1)
        return shares[0][0] if shares and shares[0][1] >= span.length / MINUTE / 2 else None
