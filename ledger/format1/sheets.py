"""The sheets that `add`, `import` and `set` stored in format 1."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ledger.errors import Refusal
from ledger.format1.line import OldLine
from ledger.parsing import dice, hit_dice, sheet_keys, values
from ledger.parsing.recruit import READERS, hit_die
from projections.engine.dice import Dice
from projections.engine.events import Added
from projections.engine.state import name_key
from projections.references import creature_id
from projections.rulebook.sheet import Sheet
from projections.rules import levels
from projections.rules.roster import class_supplies, highest_number, with_class

AS_GIVEN = (
    *("con", "con_bonus", "calling", "save", "wounds", "attack", "defence", "damage", "armour"),
    *("regenerates", "played_by", "follows"),
)
_FRACTIONS = {"1/2": 4, "½": 4, "0.5": 4, "0,5": 4, ".5": 4, "1/4": 2, "¼": 2, "0.25": 2, "0,25": 2}
_HIT_POINTS = r"(?:hps?|hitpoints?)\.?"


def newcomers(line: OldLine, rows: Sequence[OldLine]) -> list[Added]:
    events = line.draft.keeping_identities([event for row in rows for event in _added(row)])
    by_name = {name_key(event.name): event for event in events}
    for place, event in enumerate(events):
        if named := event.sheet.follows:
            leader = by_name.get(name_key(named))
            sheet = replace(event.sheet, follows=leader.who if leader else line.creature(named).id)
            events[place] = replace(event, sheet=sheet, party=event.party or (leader and leader.party))
    return events


def _added(row: OldLine) -> Iterator[Added]:
    def given(key: str) -> Any:
        text = row.text("class" if key == "calling" else key.replace("_", "-"))
        return None if text is None else READERS[key](text)

    kind = READERS["kind"](next((kind for kind in ("monster", "npc", "pc") if row.flag(kind)), "pc"))
    stem, written = values.new_name(row.words[1]), (row.text("hd") or "").strip().lower()
    hp, each_hp, current, count, level, party = map(
        given, ("hp", "hp_each", "current", "count", "level", "party")
    )
    die, book_dice, typed_level = 8, None, kind == "monster" and level == 1
    if kind == "pc" and (a_die_a_level := re.fullmatch("([1-9][0-9]?)(d[0-9]+)", written)):
        die, level = hit_die(a_die_a_level[2]), level or int(a_die_a_level[1])
    elif written and (kind == "pc" or (kind == "npc" and re.fullmatch("1?d[0-9]+", written))):
        die = hit_die(written)
    elif written:
        book_dice = _hit_dice(written)
        die = book_dice.terms[0][1] if book_dice.terms else die
    sheet = Sheet(
        kind=kind,
        level=level or 1,
        hit_die=die,
        hit_dice=str(book_dice or hp) if kind == "monster" and (book_dice or hp) else None,
        bonded=row.flag("bonded"),
        talents=tuple(talent for text in row.each("talent") for talent in READERS["talents"](text)),
        save_vs={
            key: to for text in row.each("save-vs") for key, to in READERS["save_vs"](text).items() if to
        },
        **{key: given(key) for key in AS_GIVEN},
    )
    typed_die, average = bool(written) and row.state.rules.class_of(sheet) is not None, row.flag("average")
    row.require_all_read()
    in_play = with_class(sheet, class_supplies(row.state.rules, sheet, typed_die))
    highest = highest_number(row.state, stem)
    for place in range(count or 1):
        name = f"{stem}-{highest + place + 1}" if count else stem
        max_hp, rolled = (
            (each_hp[place], None) if each_hp else _hit_points(row, hp or book_dice, average, in_play)
        )
        who = creature_id(name, row.draft.entry)
        yield Added(
            who,
            name,
            sheet,
            max_hp,
            current,
            rolled,
            stem if count else None,
            typed_die,
            typed_level,
            party=party,
        )


def _hit_points(
    row: OldLine, amount: Dice | None, average: bool, sheet: Sheet
) -> tuple[int | None, str | None]:
    if amount:
        return (max(1, amount.average), None) if average else row.draft.roll(amount, at_least=1)
    if row.state.rules.hp == "tier":
        return None, None
    if average:
        return levels.starting_average(sheet), None
    return row.draft.roller(rolled := levels.starting_dice(sheet)), rolled


def changes(line: OldLine, pairs: Sequence[str]) -> dict[str, Any]:
    found, printed = list(pairs), "none"
    for place, (key, text) in enumerate(map(values.key_and_value, pairs)):
        if key == "hit_dice":
            found[place], printed = "hit_dice=none", text
    settings = sheet_keys.settings(found)
    if printed.lower() != "none":
        settings["hit_dice"] = str(_hit_dice(printed))
    if settings.get("follows"):
        settings["follows"] = line.creature(settings["follows"]).id
    return settings


def _hit_dice(text: str) -> Dice:
    """As 1.0 read them, rightly or not. 1.1 spelled out any that 1.0 would have read otherwise."""
    tidy = re.sub(r"\([^()]*\)|\[[^][]*\]|\*|hd$|hitdice$|hitdie$", "", dice.tidied(text))
    if tidy in _FRACTIONS:
        return Dice(((1, _FRACTIONS[tidy]),))
    if spread := re.fullmatch(rf"([0-9]{{1,6}})-([0-9]{{1,6}}){_HIT_POINTS}", tidy):
        return Dice(((1, int(spread[2]) - int(spread[1]) + 1),), int(spread[1]) - 1)
    if points := re.fullmatch(rf"([0-9d+-]+){_HIT_POINTS}", tidy):
        tidy = points[1]
    elif plain := re.fullmatch(r"([0-9]+)(?:[.,]0{1,2})?([+-][0-9d+-]+)?", tidy):
        tidy = f"{int(plain[1])}d8{plain[2] or ''}"
    elif not re.fullmatch(r"[0-9]*d[0-9][0-9d+-]*", tidy):
        return hit_dice.read(text).dice
    try:
        return dice.amount(tidy)
    except Refusal:
        return hit_dice.read(text).dice
