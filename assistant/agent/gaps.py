"""The one question about an absence, asked on coming back from it."""

from assistant import wording
from assistant.agent.presence import IDLE, LONG_ABSENCE
from assistant.agent.scene import MOST_FILLED, OPTIONS, Scene, last_known
from assistant.clock import HOUR, MINUTE, ONE_DAY, Span
from assistant.journal.notices import Notice, Option, Topic
from assistant.journal.records import Activity
from models.kinds import Kind

_SHORTEST_MEAL, _LONGEST_MEAL = 15 * MINUTE, 2 * HOUR
_MEALTIME = 0.08
"""The share of the time around a spell that meals must usually fill."""
_MEAL_MARGIN = 30 * MINUTE
_LONGEST_NIGHT = 14 * HOUR


def gap_question(scene: Scene) -> Notice | None:
    if not scene.presence.absences or scene.now - scene.presence.absences[-1].end > scene.interval:
        return None
    spell, latest = scene.presence.absences[-1], scene.latest
    asked_until = [notice.span.end for notice in scene.said_about({Topic.GAP}) if notice.span]
    start = max([(latest.end or last_known(latest)) if latest else spell.start, *asked_until])
    spell = Span(max(spell.start, start), spell.end)
    if spell.length < _SHORTEST_MEAL:
        return None
    meal = _likely_meal(scene, spell)
    if running := scene.running:
        if not meal or spell.start - running.start < IDLE:  # Starting it and leaving explains the spell.
            return None
        gap, name = spell, running.activity.name
        options = [
            Option(meal.name, meal.name, spell),
            Option(f"Still {name}", name),
            *_fillers(scene, spell),
        ]
    else:
        gap = Span(start, spell.end)
        if not meal and (spell.length < LONG_ABSENCE or scene.leaves_unlogged(gap)):
            return None
        options = _sensed(scene, gap) + ([_option(meal, spell, gap)] if meal else [])
        options += _fillers(scene, gap) if gap.length <= MOST_FILLED else _parts(scene, gap)
    distinct = {option.activity: option for option in reversed(options)}
    return Notice(
        Topic.GAP,
        f"gap {spell.end.timestamp():.0f}",
        f"What did you do {wording.span(gap, scene.now)}?",
        f"You were away for {wording.length(spell.length)}{', around a mealtime' if meal else ''}.",
        scene.now,
        scene.now + MOST_FILLED,
        span=gap,
        options=tuple(option for option in options if distinct[option.activity] is option)[:OPTIONS],
    )


def _likely_meal(scene: Scene, spell: Span) -> Activity | None:
    """Most meals are too short to meet an hourly prompt, so a spell that could be one is asked about."""
    around = Span(spell.start - _MEAL_MARGIN, spell.end + _MEAL_MARGIN)
    if spell.length > _LONGEST_MEAL or scene.has_eaten_since(spell.start - HOUR):
        return None
    if scene.foresight.habits.shares(around).meal < _MEALTIME:
        return None
    return next((each for each in scene.foresight.likeliest(spell) if each.kind is Kind.MEAL), None)


def _sensed(scene: Scene, gap: Span) -> list[Option]:
    """The longest thing that devices saw, which is better than any guess."""
    seen = (each for each in scene.foresight.sensed_in(gap) if each.end - each.start <= MOST_FILLED)
    longest = max(seen, key=lambda each: each.end - each.start, default=None)
    return [_option(longest.activity, Span(longest.start, longest.end), gap)] if longest else []


def _fillers(scene: Scene, gap: Span) -> list[Option]:
    """Activities that may have filled all of a short gap, likeliest first."""
    ranked = scene.foresight.likeliest(gap)
    before = [scene.latest.activity] if scene.latest else []
    return [_option(activity, gap, gap) for activity in [*ranked[:2], *before, *ranked[2:]]]


def _parts(scene: Scene, gap: Span) -> list[Option]:
    """The longest things that a long gap probably held, with a night's sleep first."""
    blocks = scene.foresight.guess_gap(Span(max(gap.start, gap.end - ONE_DAY), gap.end))
    blocks.sort(key=lambda block: (block.activity.kind is not Kind.SLEEP, block.start - block.end))
    options = []
    for start, end, activity, _ in blocks:
        longest = _LONGEST_NIGHT if activity.kind is Kind.SLEEP else MOST_FILLED
        options.append(_option(activity, Span(start, min(end, start + longest)), gap))
    return options


def _option(activity: Activity, span: Span, gap: Span) -> Option:
    times = "" if span == gap else f" {span.start:%H:%M}–{span.end:%H:%M}"
    return Option(activity.name + times, activity.name, span)
