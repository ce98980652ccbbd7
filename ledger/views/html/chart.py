"""The HP chart of a page. Each creature is scaled to its own maximum and floor, so all share the bands."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from ledger.queries.levels import Level, thinned
from projections.queries.standing import Standing
from projections.rulebook.tables import BAND_NAMES

# Heights, in percent from the top.
FULL, ZERO, FLOOR = 5.0, 77.0, 95.0
EDGES = [0.0, *(FULL + (ZERO - FULL) * quarter / 4 for quarter in range(1, 5)), FLOOR]
LANE = 1.5
MOST_POINTS = 400
# Beyond this many, lines are drawn finer.
BUSY = 150

Point = tuple[float, float]
# Places across the chart, from 0 to 100, and the level at each.
Track = Sequence[tuple[float, Level]]


@dataclass
class Series:
    """`runs` are the stretches in which there is something to draw. `badge_at` is where `badge` sits."""

    name: str
    colour: str
    badge: str
    secret: bool
    runs: list[list[Point]]
    deaths: list[Point] = field(default_factory=list)
    badge_at: Point = (0, 0)
    # Another line has its colour already.
    second: bool = False
    # Its lowest point and when that was, if it is the one that the verdict speaks of.
    low: tuple[Point, str] | None = None

    @property
    def busy(self) -> bool:
        return sum(map(len, self.runs)) > BUSY


@dataclass
class Chart:
    bands: list[tuple[str, float, float]]
    floor: float
    series: list[Series]
    ticks: list[tuple[float, str]]

    @property
    def lows(self) -> list[Series]:
        """Those with a label, in the order in which the labels hang: from the right."""
        return sorted(
            (each for each in self.series if each.low), key=lambda each: each.low or (), reverse=True
        )


def height(share: float) -> float:
    return ZERO - share * (ZERO - FULL if share >= 0 else FLOOR - ZERO)


def series(who: Standing, track: Track, colours: Mapping[str, str]) -> Series:
    line = named_series(who.name, track, who.hp is None)
    line.badge = initials(who.name)
    line.colour = colours.get(who.id, line.colour)
    return line


def named_series(name: str, track: Track, secret: bool) -> Series:
    """In the foes' grey. It ends at a death that nothing undoes."""
    end = len(track)
    while end > 2 and track[end - 2][1].dead and track[end - 1][1].dead:
        end -= 1
    track = track[:end]
    heights = [height(level.drawn or 0) for _, level in track]
    kept = thinned(track, heights, MOST_POINTS)
    runs = [
        _corners([(round(across, 2), round(height(level.drawn or 0), 2)) for across, level in run])
        for is_drawn, run in groupby(kept, lambda each: each[1].drawn is not None)
        if is_drawn
    ]
    deaths = [
        (round(across, 2), FLOOR)
        for (_, before), (across, level) in pairwise(kept)
        if level.dead and level.drawn and not before.dead
    ]
    return Series(name, "foe", "", secret, runs, deaths)


def _corners(points: list[Point]) -> list[Point]:
    last = len(points) - 1
    return [
        point
        for index, point in enumerate(points)
        if index in (0, last) or not points[index - 1][1] == point[1] == points[index + 1][1]
    ]


def chart(lines: Sequence[Series], ticks: list[tuple[float, str]], advanced: bool) -> Chart:
    drawn = [each for each in lines if each.runs]
    _fan_out(drawn)
    badged = [each for each in drawn if each.badge]
    for index, line in enumerate(badged):
        line.second = line.colour != "foe" and any(each.colour == line.colour for each in badged[:index])
        line.badge_at = _along(max(line.runs, key=len), (index + 0.5) / len(badged))
    names = BAND_NAMES if advanced else ("above ¾", "above ½", "above ¼", "down to 0", "below 0")
    bands = [(name, top, bottom - top) for name, (top, bottom) in zip(names, pairwise(EDGES), strict=True)]
    return Chart(bands, FLOOR, drawn, ticks)


def _fan_out(lines: Sequence[Series]) -> None:
    """Lines that would run at one height are laid side by side, without leaving their band."""
    sharing: dict[tuple[int, int], dict[int, float]] = defaultdict(dict)
    for index, line in enumerate(lines):
        for run in line.runs:
            for (_, before), (_, down) in pairwise(run):
                if before == down:
                    sharing[_shelf(down)][index] = down
    moved = {}
    for (band, _), sharers in sharing.items():
        if len(sharers) > 1:
            top, bottom = EDGES[band] + LANE / 2, EDGES[band + 1]
            lane = min(LANE, (bottom - top) / len(sharers))
            spread = lane * (len(sharers) - 1)
            first = min(max(top, (sum(sharers.values()) / len(sharers)) - spread / 2), bottom - spread)
            for rank, index in enumerate(sorted(sharers, key=sharers.__getitem__)):
                moved[index, sharers[index]] = round(first + rank * lane, 2)
    for index, line in enumerate(lines):
        line.runs = [[(across, moved.get((index, down), down)) for across, down in run] for run in line.runs]
        if line.low:
            (across, down), when = line.low
            line.low = (across, moved.get((index, down), down)), when


def _shelf(down: float) -> tuple[int, int]:
    # A level on an edge is in the band below it, except that 0 HP is not yet below 0.
    band = 4 if down > ZERO else sum(down >= edge for edge in EDGES[1:4])
    return band, round(down / LANE)


def _along(run: Sequence[Point], share: float) -> Point:
    across = run[0][0] + share * (run[-1][0] - run[0][0])
    for (left, start), (right, end) in pairwise(run):
        if left <= across < right:
            return round(across, 2), round(start + (end - start) * (across - left) / (right - left), 2)
    return run[0]


def initials(name: str) -> str:
    stem, _, number = name.rpartition("-")
    return stem[:1] + number if stem and number.isdecimal() and len(number) < 3 else name[:2]
