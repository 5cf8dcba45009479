"""Keeping the log right from answers alone: where an entry ends, and where the next one begins."""

from datetime import datetime, timedelta
from typing import NamedTuple

from assistant.agent.presence import LONG_ABSENCE
from assistant.agent.scene import MOST_FILLED, Scene, has_lapsed, last_known
from assistant.clock import MINUTE, Span
from assistant.journal.records import Entry, Source
from assistant.settings.assistant import PromptMode
from models.kinds import WORKING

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


def handover(scene: Scene) -> tuple[Boundary, Boundary]:
    """Where the ongoing entry ended and the new one began, on hearing that something else is going on.

    With an idle spell between them, the spell itself stays unknown.
    """
    now, entry, latest = scene.now, ongoing(scene), scene.latest
    reach = MOST_FILLED if entry else min(1.5 * scene.interval, MOST_FILLED)
    known = min(last_known(entry), now) if entry else latest and latest.end
    since = max(known or now - reach, now - reach)
    unsure = Span(since, now)
    spells = scene.presence.absences_since(known or now - MOST_FILLED)
    if spells := [spell for spell in spells if spell.end > since]:
        left, back = max(spells, key=lambda spell: spell.length).start, min(spells[-1].end, now)
        return Boundary(left, Span(known or left, back)), Boundary(back, unsure)
    if not entry and any(spell.end == since for spell in scene.presence.absences):
        return (Boundary(since, unsure),) * 2  # The spell has been filled, and its end is still an idle edge.
    if not entry:
        since = max(since, now - scene.interval)
    midway = Boundary(since + timedelta(seconds=(now - since).total_seconds() // 2), unsure)
    return midway, midway
