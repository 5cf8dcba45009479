"""The one question about an absence, asked on coming back from it."""

from assistant import wording
from assistant.agent.keeping import explains
from assistant.agent.presence import LONG_ABSENCE
from assistant.agent.scene import LONGEST_NIGHT, MOST_FILLED, OPTIONS, Scene, last_known
from assistant.clock import HOUR, MINUTE, ONE_DAY, Span
from assistant.journal.notices import Notice, Option, Topic
from assistant.journal.records import Activity
from models.kinds import Kind

_SHORTEST_MEAL, _LONGEST_MEAL = 15 * MINUTE, 2 * HOUR
_MEALTIME = 0.08
"""The share of the time around a spell that meals must usually fill."""
_MEAL_MARGIN = 30 * MINUTE
_COMMON_MEAL = 45 * MINUTE
_MEAL_RECALLED_FOR = 6 * HOUR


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
        if not meal or explains(running, spell):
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
        if gap.length <= MOST_FILLED:
            options += _fillers(scene, gap)
        else:
            options += _parts(scene, gap, [] if meal else _meals_within(scene, spell, gap))
    return Notice(
        Topic.GAP,
        f"gap {spell.end.timestamp():.0f}",
        f"What did you do {wording.span(gap, scene.now)}?",
        f"You were away for {wording.length(spell.length)}{', around a mealtime' if meal else ''}.",
        scene.now,
        scene.now + MOST_FILLED,
        span=gap,
        options=_distinct(options)[:OPTIONS],
    )


def _likely_meal(scene: Scene, spell: Span) -> Activity | None:
    """Most meals are too short to meet an hourly prompt, so a spell that could be one is asked about."""
    if spell.length > _LONGEST_MEAL or scene.has_eaten_since(spell.start - HOUR):
        return None
    if _meal_share(scene, spell) < _MEALTIME:
        return None
    return next((each for each in scene.foresight.likeliest(spell) if each.kind is Kind.MEAL), None)


def _meal_share(scene: Scene, span: Span) -> float:
    return scene.foresight.habits.shares(Span(span.start - _MEAL_MARGIN, span.end + _MEAL_MARGIN)).meal


def _meals_within(scene: Scene, spell: Span, gap: Span) -> list[Option]:
    """A meal in a spell too long to be only that: at the usual time, or just before coming back."""
    count = (min(spell.length, _MEAL_RECALLED_FOR) - HOUR) // _SHORTEST_MEAL + 1
    ends = (spell.end - back * _SHORTEST_MEAL for back in range(count))
    if not (hours := [Span(end - HOUR, end) for end in ends]):
        return []
    habits, options = scene.foresight.habits, []
    for hour in max(hours, key=lambda hour: habits.shares(hour).meal + _meal_share(scene, hour)), hours[0]:
        if meal := _likely_meal(scene, hour):
            usual = habits.usual_length(meal) or _COMMON_MEAL
            length = min(max(usual, _SHORTEST_MEAL), _LONGEST_MEAL)
            end = min(hour.end + (length - HOUR) // (10 * MINUTE) * 5 * MINUTE, spell.end)
            options.append(_option(meal, Span(max(end - length, spell.start), end), gap))
    return options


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


def _parts(scene: Scene, gap: Span, meals: list[Option]) -> list[Option]:
    """What a long gap probably held: a night's sleep, the meals, and then the longest other things."""
    blocks = scene.foresight.guess_gap(Span(max(gap.start, gap.end - ONE_DAY), gap.end))
    nights, others = list[Option](), list[Option]()
    for start, end, activity, _ in sorted(blocks, key=lambda block: block.start - block.end):
        group, longest = (nights, LONGEST_NIGHT) if activity.kind is Kind.SLEEP else (others, MOST_FILLED)
        group.append(_option(activity, Span(start, min(end, start + longest)), gap))
    return [*nights[:1], *meals, *others]


def _distinct(options: list[Option]) -> tuple[Option, ...]:
    """Without those that name an earlier one's activity at much the same time."""
    kept: list[Option] = []
    for option in options:
        if not any(option.activity == other.activity and _coincide(option, other) for other in kept):
            kept.append(option)
    return tuple(kept)


def _coincide(first: Option, second: Option) -> bool:
    if not first.span or not second.span:
        return True
    return first.span.overlap(second.span) > min(first.span.length, second.span.length) / 2


def _option(activity: Activity, span: Span, gap: Span) -> Option:
    times = "" if span == gap else f" {span.start:%H:%M}–{span.end:%H:%M}"
    return Option(activity.name + times, activity.name, span)
