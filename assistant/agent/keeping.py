"""Keeping the log right from answers alone: where an entry ends, and where the next one begins."""

from datetime import datetime, timedelta
from typing import NamedTuple

from assistant.agent.presence import IDLE, LONG_ABSENCE
from assistant.agent.scene import LONGEST_NIGHT, MOST_FILLED, Scene, has_lapsed, last_known
from assistant.clock import MINUTE, Span
from assistant.journal.records import Entry, Source
from assistant.settings.assistant import PromptMode
from models.kinds import WORKING, Kind

_TIME_TO_ANSWER = 30 * MINUTE


class Boundary(NamedTuple):
    at: datetime
    between: Span
    """The two observations that it lies between."""


def patience(scene: Scene, entry: Entry | None) -> timedelta:
    """The longest wait from one answer to the next prompt."""
    stretch = 1.0
    if entry and scene.settings.prompts.mode is PromptMode.SMART:
        stretch = 2.0
    elif entry and entry.activity.kind in WORKING and scene.settings.quiet.at_work:
        stretch = 1.5
    return max(scene.interval, min(stretch * scene.interval, MOST_FILLED - _TIME_TO_ANSWER))


def lapse(scene: Scene) -> tuple[Boundary, str] | None:
    """Where an entry that only answers keep alive has ended, and why. A timer never ends by itself."""
    if not (entry := scene.running) or entry.source is not Source.PROMPT:
        return None
    known = last_known(entry)
    spells = scene.presence.absences_since(known)
    has_left = any(spell.length >= LONG_ABSENCE for spell in spells)
    if not has_left and scene.now < known + patience(scene, entry) + _TIME_TO_ANSWER:
        return None
    trusted_until = known + (patience(scene, entry) if has_left else scene.interval)
    end = max(min([trusted_until, *(spell.start for spell in spells)]), entry.start + MINUTE)
    return Boundary(end, Span(known, scene.now)), "You left the computer." if has_left else "No answer came."


def ongoing(scene: Scene) -> Entry | None:
    """What “still the same” would mean: the running entry, or one that lapsed only for want of an answer."""
    if scene.running or not (entry := scene.latest) or not has_lapsed(entry):
        return scene.running
    known = last_known(entry)
    stayed = not scene.presence.absences_since(known, LONG_ABSENCE)
    return entry if stayed and scene.now - known <= MOST_FILLED else None


def explains(entry: Entry, spell: Span) -> bool:
    """Whether the entry is what the user left the computer to do."""
    if entry.activity.kind is Kind.SLEEP:
        return spell.length <= LONGEST_NIGHT
    return spell.start - entry.start < IDLE and spell.length <= MOST_FILLED


def handover(scene: Scene) -> tuple[Boundary, Boundary]:
    """Where the ongoing entry ended and the new one began, on hearing that something else is going on.

    An idle spell between them stays unknown, unless the entry explains it.
    """
    now, entry, latest = scene.now, ongoing(scene), scene.latest
    reach = MOST_FILLED if entry else min(1.5 * scene.interval, MOST_FILLED)
    known = min(last_known(entry), now) if entry else latest and latest.end
    since = max(known or now - reach, now - reach)
    unsure = Span(since, now)
    spells = scene.presence.absences_since(known or now - MOST_FILLED)
    if spells and spells[-1].end > since:
        start = Boundary(min(spells[-1].end, now), unsure)
    elif not entry and any(spell.end == since for spell in scene.presence.absences):
        start = Boundary(since, unsure)  # The spell has been filled, and its end is still an idle edge.
    else:
        since = since if entry else max(since, now - scene.interval)
        start = Boundary(since + timedelta(seconds=(now - since).total_seconds() // 2), unsure)
    return (entry and _last_sign(scene, entry, start)) or start, start


def _last_sign(scene: Scene, entry: Entry, following: Boundary) -> Boundary | None:
    """Where an entry ended, if there is reason to think that it did not last until the next one."""
    known = last_known(entry)
    spells = scene.presence.absences_since(known)
    # A short break of hours ago says nothing about a change that has only now been heard of.
    spells = [each for each in spells if each.length > MOST_FILLED or each.end > following.between.start]
    if not spells:
        return (
            None if scene.believed or entry.end else Boundary(known + scene.interval, Span(known, scene.now))
        )
    spell = max(spells, key=lambda each: min(each.length, MOST_FILLED))  # Of several nights, the first.
    if explains(entry, spell):
        return Boundary(min(spell.end, following.at), Span(spell.start, scene.now))
    return Boundary(spell.start, Span(known, spell.end))
