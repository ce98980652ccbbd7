"""A fight's headings and reckoning."""

from collections.abc import Sequence

from ledger.dates import moment
from ledger.queries.replay import Replay, Round
from ledger.queries.tally import Tally, closest_to_death
from ledger.views.prose.wording import counted, face, opening
from projections.engine.calendar import Calendar

AMOUNTS = {
    "dealt": "Dealt",
    "taken": "Taken",
    "spent": "Luck spent",
    "healed": "Healed",
    "lowest_hp": "Lowest HP",
}
COUNTS = {"blows_dealt": "Blows dealt", "blows_taken": "Blows taken"}
COLUMNS = AMOUNTS | COUNTS


def round_title(each: Round) -> str:
    return f"Round {each.first}" if each.first == each.last else f"Rounds {each.first} to {each.last:,}"


def subtitle(replay: Replay, calendar: Calendar | None) -> str:
    length = counted(replay.rounds[-1].last, "round")
    return f"{opening(moment(replay.clock, calendar))}; {length}" + (
        "" if replay.ended else " so far, not yet ended"
    )


def verdict(tallies: Sequence[Tally]) -> str:
    closest = closest_to_death(tallies)
    if closest is None:
        return (
            "The party came through unhurt."
            if any(each.blows_taken for each in tallies)
            else "No blows were struck."
        )
    if closest.died:
        how = "who died"
    elif closest.lowest_hp is not None:
        how = (
            f"down to {closest.lowest_hp} HP, "
            f"{closest.lowest_hp - (closest.who.death_floor or 0)} above the death floor"
        )
    elif closest.fell:
        how = "who fell"
    else:
        how = (
            f"who held the {face(closest.worst_card)}"
            if closest.worst_card
            else "who was never in real danger"
        )
    return f"Closest to death: {closest.who.name}, {how}."


def summary_table(tallies: Sequence[Tally]) -> tuple[list[str], list[list[object]]]:
    """Where amounts are hidden, counts of blows stand in for them."""
    hidden = [each.taken is None for each in tallies]
    keys = [*(() if all(hidden) else AMOUNTS), *(COUNTS if any(hidden) else ())]
    rows = [
        [each.who.name, *("?" if getattr(each, key) is None else getattr(each, key) for key in keys)]
        for each in tallies
    ]
    return ["Name", *(COLUMNS[key] for key in keys)], rows
