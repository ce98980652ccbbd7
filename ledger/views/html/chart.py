"""The HP chart of a page. Each creature is scaled to its own maximum and floor, so all share the bands."""

from collections.abc import Sequence
from dataclasses import dataclass

from projections.queries.standing import Standing
from projections.rulebook.tables import BAND_NAMES, FACES

# Heights, in percent from the top.
FULL, ZERO, FLOOR = 3.0, 77.0, 95.0
COLOURS = 8


@dataclass
class Series:
    name: str
    colour: str
    secret: bool
    points: list[tuple[float, float]]
    died_at: tuple[float, float] | None = None


@dataclass
class Chart:
    bands: list[tuple[str, float, float]]
    floor: float
    series: list[Series]
    ticks: list[tuple[float, str]]


def colours(everyone: Sequence[Standing]) -> dict[str, str]:
    party = [each.id for each in everyone if each.kind != "monster"]
    return {each.id: "foe" for each in everyone} | {
        who: f"c{index % COLOURS}" for index, who in enumerate(party)
    }


def height(standing: Standing) -> float | None:
    """One whose HP are hidden is drawn in the middle of their card's band, or not at all."""
    if standing.hp is None and standing.wound_system == "basic":
        return None
    if standing.state == "dead":
        return FLOOR
    if standing.hp is None or standing.max_hp is None:
        band = FACES.index(standing.card)
        return (ZERO + FLOOR) / 2 if standing.card == "A" else FULL + (ZERO - FULL) * (band + 0.5) / 4
    if standing.hp >= 0:
        return ZERO - (ZERO - FULL) * standing.hp / standing.max_hp
    return ZERO + (FLOOR - ZERO) * min(1, standing.hp / (standing.death_floor or -1))


def chart(samples: Sequence[tuple[float, Sequence[Standing]]], ticks: list[tuple[float, str]]) -> Chart:
    """Each sample is a place across the chart, from 0 to 100, and how everyone stood there."""
    everyone = list({each.id: each for _, standings in samples for each in standings}.values())
    colour = colours(everyone)
    series = {each.id: Series(each.name, colour[each.id], each.hp is None, []) for each in everyone}
    for across, standings in samples:
        for each in standings:
            if (down := height(each)) is not None:
                line, point = series[each.id], (round(across, 2), round(down, 2))
                line.points.append(point)
                line.died_at = (line.died_at or point) if each.state == "dead" else None

    advanced = any(each.wound_system == "advanced" for each in everyone)
    names = BAND_NAMES if advanced else ("above ¾", "above ½", "above ¼", "down to 0", "below 0")
    edges = [0.0, *(FULL + (ZERO - FULL) * quarter / 4 for quarter in range(1, 5)), FLOOR]
    bands = [(name, edges[index], edges[index + 1] - edges[index]) for index, name in enumerate(names)]
    return Chart(bands, FLOOR, [each for each in series.values() if each.points], ticks)
