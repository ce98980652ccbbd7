"""From a recruit to the events that add it: names, ids and hit points."""

import re
from collections.abc import Sequence

from msgspec import structs

from ledger.book.draft import Draft
from ledger.commands.stock import thing_named
from ledger.errors import Refusal, some_of
from ledger.parsing import hit_dice, recruit, things, words
from ledger.parsing.hit_dice import HitDice
from ledger.parsing.recruit import Recruit
from projections.engine.events import Added, Event, StockCounted
from projections.engine.state import name_key
from projections.references import creature_id
from projections.rulebook.sheet import Sheet
from projections.rulebook.tables import NPC_CON
from projections.rules import levels
from projections.rules.roster import assumed_con, class_supplies, highest_number, next_names, with_class

_A_DIE_A_LEVEL = re.compile("([1-9][0-9]?)(d[0-9]+)")


def enlist(draft: Draft, new: Recruit) -> list[Added]:
    if new.talents and not levels.counts_talents(draft.state.rules):
        raise Refusal(
            "talents count only in the Advantage Dice System", "Use `rules advantage`, or leave them out."
        )
    sheet, printed = _sheet(new)
    typed_die = bool(new.hd) and draft.state.rules.class_of(sheet) is not None
    in_play = with_class(sheet, class_supplies(draft.state.rules, sheet, typed_die))
    events = []
    for name, known_as, own_hp in zip(
        _names(draft, new), _false_names(draft, new), _own_hit_points(new), strict=True
    ):
        max_hp, rolled = (own_hp, None) if own_hp else _hit_points(draft, new, in_play, printed)
        stem = new.name if new.count else None
        events.append(
            Added(
                creature_id(name, draft.entry),
                name,
                structs.replace(sheet, known_as=known_as),
                max_hp,
                new.current,
                rolled,
                stem,
                typed_hit_die=typed_die,
                typed_level=new.kind == "monster" and new.level == 1,
                no_level=_level(new) is None,
                party=new.party,
            )
        )
    return events


def _own_hit_points(new: Recruit) -> Sequence[int | None]:
    count = new.count or 1
    if not new.hp_each:
        return [None] * count
    if new.hp:
        raise Refusal("--hp and --hp-each both give the HP", "Give one of them.")
    if len(new.hp_each) != count:
        raise Refusal(
            f"the count is {count}, and there are HP for {len(new.hp_each)}", "Give one number for each."
        )
    return new.hp_each


def _names(draft: Draft, new: Recruit) -> list[str]:
    if new.count:
        _require_no_telltale_gap(draft, new)
        return next_names(draft.state, new.name, new.count)
    if highest_number(draft.state, new.name) and name_key(new.name) not in draft.state.ids_by_name:
        raise Refusal(
            f"{new.name} could be confused with the numbered ones on the roster",
            f"Add the next of them with `add {words.quote(new.name)} --count 1`, or choose another name.",
        )
    return [new.name]


def _require_no_telltale_gap(draft: Draft, new: Recruit) -> None:
    numbered = re.compile(rf"{re.escape(name_key(new.name))}-[0-9]+")
    lurking = [
        each.name
        for each in draft.state.creatures.values()
        if each.sheet.hidden and numbered.fullmatch(name_key(each.name))
    ]
    if lurking and not (new.hidden or new.known_as):
        raise Refusal(
            f"numbering these past the hidden {some_of(lurking)} would tell the players of them",
            "Give these another name, or else add them `--hidden` and `reveal` them.",
        )


def _false_names(draft: Draft, new: Recruit) -> Sequence[str | None]:
    """A batch is numbered on from those that the players know by that name."""
    if not (new.known_as and new.count):
        return [new.known_as] * (new.count or 1)
    known = {name_key(each.sheet.known_as or each.name): who for who, each in draft.state.creatures.items()}
    return next_names(structs.replace(draft.state, ids_by_name=known), new.known_as, new.count)


def _level(new: Recruit) -> int | None:
    """As it was given. A player character's `--hd 3d8` gives it too."""
    dice = _A_DIE_A_LEVEL.fullmatch((new.hd or "").lower())
    return int(dice[1]) if new.level is None and new.kind == "pc" and dice else new.level


def _sheet(new: Recruit) -> tuple[Sheet, HitDice | None]:
    """With a bestiary's hit dice, if that is what `--hd` gave."""
    hit_die, level, printed = Sheet().hit_die, _level(new), None
    written = (new.hd or "").lower()
    if new.kind == "pc" and (a_die_a_level := _A_DIE_A_LEVEL.fullmatch(written)):
        hit_die = recruit.hit_die(a_die_a_level[2])
    elif written and (new.kind == "pc" or (new.kind == "npc" and re.fullmatch("1?d[0-9]+", written))):
        hit_die = recruit.hit_die(written)
    elif written:
        printed = hit_dice.read(written)
        hit_die = printed.dice.terms[0][1] if printed.dice.terms else hit_die
    shown = (printed.dice if printed else new.hp) if new.kind == "monster" else None
    as_given = {
        key: value for key, value in vars(new).items() if key in Sheet.__struct_fields__ and value is not None
    }
    as_given |= {"level": 1 if level is None else level, "hit_die": hit_die, "hit_dice": shown and str(shown)}
    return Sheet(**as_given), printed


def _hit_points(
    draft: Draft, new: Recruit, sheet: Sheet, printed: HitDice | None
) -> tuple[int | None, str | None]:
    if printed and printed.hp and not new.hp:
        return printed.hp, None
    if amount := new.hp or (printed and printed.dice):
        return (max(1, amount.average), None) if new.average else draft.roll(amount, at_least=1)
    if draft.state.rules.hp == "tier":
        return None, None
    if new.goes_by_class(draft.state.rules):
        return sum(levels.class_hp(draft.state.rules, sheet).values()), None
    if not levels.has_hit_dice(sheet):
        raise Refusal(
            f"{new.name} has no hit points", "Give the HP (--hp 9), or hit dice to roll (--hd 2+1)."
        )
    if new.average:
        return levels.starting_average(sheet), None
    rolled = levels.starting_dice(sheet)
    return draft.roller(rolled), rolled


def con_remark(names: Sequence[str]) -> str:
    line = words.join(["set", names[0], "con=N", "--why", "TEXT"])
    return f"CON is taken as {NPC_CON} for {some_of(names)}. To give another: `{line}`."


def _with_con(draft: Draft, events: Sequence[Added]) -> list[Added]:
    found, names = [], []
    for event in events:
        if con := assumed_con(draft.state.rules, event.sheet.kind, event.sheet.con):
            event = structs.replace(event, sheet=structs.replace(event.sheet, con=con))
            names.append(event.name)
        found.append(event)
    if names:
        draft.remarks.append(con_remark(names))
    return found


def stocked(draft: Draft, new: Recruit, arrivals: Sequence[Event]) -> list[Event]:
    """The supplies that their row gives them."""
    return [
        StockCounted(each.who, things.checked(thing_named(draft.state, thing)), count, daily=False)
        for each in arrivals
        if isinstance(each, Added)
        for count, thing in new.stock
    ]


def settled(draft: Draft, events: Sequence[Added]) -> list[Event]:
    """With their ids, those of their leaders, who may be newcomers too, and a CON for each NPC."""
    events = _with_con(draft, draft.keeping_identities(events))
    newcomers = {name_key(event.name): event for event in events}
    found: list[Event] = []
    for event in events:
        if named := event.sheet.follows:
            newcomer = newcomers.get(name_key(named))
            try:
                leader = newcomer.who if newcomer else draft.one(named).id
            except Refusal as refusal:
                raise refusal.within(draft.sources.get(event.who, "--follows")) from None
            party = event.party or (newcomer.party if newcomer else None)
            event = structs.replace(event, sheet=structs.replace(event.sheet, follows=leader), party=party)
        found.append(event)
    return found
