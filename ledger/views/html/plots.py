"""The chart of a fight, an evening or a life: what goes where across it."""

from collections.abc import Sequence

from ledger.dates import date_text
from ledger.queries.evening import Evening
from ledger.queries.levels import Level, level_of
from ledger.queries.life import Life
from ledger.queries.reckoning import Turn
from ledger.queries.replay import Replay
from ledger.views.html import chart
from ledger.views.html.chart import Chart, Series, Track
from ledger.views.html.colours import colours_of
from ledger.views.replay import lowest_points, when
from projections.engine.calendar import Calendar
from projections.engine.clock import day_of
from projections.queries.standing import Standing

MOST_TICKS = 8
MOST_FOE_LINES = 3
MOST_LOWS = 4
# A fight lasts minutes, so each change takes a little width of its own beside the days.
SHARE_OF_TIME = 0.65
# The width of a letter on a phone, in percent of the chart.
LETTER = 2.9


def of_fight(replay: Replay) -> Chart:
    scale = 100 / len(replay.rounds)
    party = [each for each in replay.opening if each.kind != "monster"]
    foes = [each for each in replay.opening if each.kind == "monster"]
    shown = party + foes if len(foes) <= MOST_FOE_LINES else party
    colours = colours_of(replay.company)
    by_id = {each.id: chart.series(each, _track(replay.courses[each.id], scale), colours) for each in shown}
    for each in lowest_points(replay)[:MOST_LOWS]:
        if each.low and each.low.level.drawn is not None and each.who.id in by_id:
            point = round(each.low.place * scale, 2), round(chart.height(each.low.level.drawn), 2)
            by_id[each.who.id].low = point, when(each.low)
    lines = list(by_id.values())
    if len(foes) > MOST_FOE_LINES:
        lines += _together(replay, foes, scale)
    labels = ["start", *(str(each.last) for each in replay.rounds)]
    ticks = [(round(index * scale, 2), label) for index, label in enumerate(labels)]
    return chart.chart(lines, ticks[:: len(ticks) // MOST_TICKS + 1], _any_advanced(replay.opening))


def _track(course: Sequence[Turn], scale: float) -> Track:
    track: list[tuple[float, Level]] = []
    for turn in course:
        if track and turn.since * scale > track[-1][0]:
            track.append((turn.since * scale, track[-1][1]))
        track.append((turn.place * scale, turn.level))
    return track


def _together(replay: Replay, foes: Sequence[Standing], scale: float) -> list[Series]:
    """One line for what is left of all their HP, counting any who have yet to come."""
    if any(each.hp is None for each in foes):
        return []
    left = {each.id: max(0, each.hp or 0) for each in foes}
    whole = sum(each.max_hp or 0 for each in foes)
    turns = sorted(
        ((turn, who) for who in left for turn in replay.courses[who]), key=lambda each: each[0].place
    )

    def level() -> Level:
        share = min(1.0, sum(left.values()) / whole)
        return Level(share, share, share)

    course = [Turn(0, 0, 1, level())]
    for turn, who in turns:
        left[who] = max(0, turn.level.hp or 0)
        course.append(turn._replace(level=level()))
    return [chart.named_series(f"all {len(foes)} foes together", _track(course, scale), secret=False)]


def of_evening(evening: Evening, calendar: Calendar | None) -> Chart:
    samples = evening.samples * 2 if len(evening.samples) == 1 else evening.samples
    clocks = [each.clock for each in samples]
    places = _places(clocks, by_time=len(evening.spans()) == 1)
    everyone = {each.id: each for sample in samples for each in sample.standings}
    tracks: dict[str, list[tuple[float, Level]]] = {who: [] for who in everyone}
    for place, sample in zip(places, samples, strict=True):
        for each in sample.standings:
            tracks[each.id].append((place, level_of(each)))
    colours = colours_of(evening.company)
    lines = [chart.series(each, tracks[who], colours) for who, each in everyone.items()]
    return chart.chart(lines, _dates(places, clocks, calendar), _any_advanced(list(everyone.values())))


def of_life(story: Life, calendar: Calendar | None) -> Chart:
    """A level holds until the moment that it changes."""
    clocks = [each.clock for each in story.points for _ in range(2)][1:-1]
    levels = [each.level for each in story.points for _ in range(2)][:-2]
    places = _places(clocks, by_time=True)
    line = chart.series(story.who, list(zip(places, levels, strict=True)), colours_of(story.company))
    line.badge = ""
    return chart.chart([line], _dates(places, clocks, calendar), _any_advanced([story.who]))


def _any_advanced(everyone: Sequence[Standing]) -> bool:
    return any(each.wound_system == "advanced" for each in everyone)


def _places(clocks: Sequence[int], by_time: bool) -> list[float]:
    start, length = clocks[0], clocks[-1] - clocks[0]
    share = SHARE_OF_TIME if by_time and length > 0 else 0.0
    return [
        100 * (share * (clock - start) / max(1, length) + (1 - share) * index / (len(clocks) - 1))
        for index, clock in enumerate(clocks)
    ]


def _dates(
    places: Sequence[float], clocks: Sequence[int], calendar: Calendar | None
) -> list[tuple[float, str]]:
    """As many as fit on a phone. A label at `place` percent has that share of itself to the left."""
    ticks: list[tuple[float, str]] = []
    free, last = 0.0, None
    for place, day in zip(places, map(day_of, clocks), strict=True):
        if day != last and place >= free:
            label = date_text(day, calendar)
            width = LETTER * len(label)
            if (left := place * (1 - width / 100)) >= free:
                ticks.append((round(place, 2), label))
                free, last = left + width + LETTER, day
    return ticks
