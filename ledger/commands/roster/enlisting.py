"""From a recruit to the events that add it: names, ids and hit points."""

import re
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from ledger.book.draft import Draft
from ledger.errors import Refusal
from ledger.parsing import exported_hit_dice, hit_dice, recruit, words
from ledger.parsing.recruit import Recruit
from projections.engine.dice import Dice
from projections.engine.events import Added, Event, Sheet
from projections.engine.state import creature_id, name_key
from projections.rules import levels
from projections.rules.roster import class_supplies, highest_number, with_class


def spelled_out(draft: Draft, new: Recruit) -> Recruit:
    """With hit dice that an export will read as they are meant here."""
    if not new.hd or new.kind == "pc" or draft.as_exported:
        return new
    meant = hit_dice.read(new.hd)
    if meant == exported_hit_dice.read(new.hd):
        return new
    stated = Dice((), meant.hp) if meant.hp and not new.hp_each else None
    # For an NPC, a bare 1d10 would be a die for each level.
    bare = new.kind == "npc" and re.fullmatch("1d[0-9]+", meant.spelled())
    return replace(new, hd=meant.spelled() + "+0" * bool(bare), hp=new.hp or stated)


def enlist(draft: Draft, new: Recruit) -> list[Added]:
    """`new` has been `spelled_out`."""
    if new.talents and draft.state.rules.hp != "tier":
        raise Refusal(
            "talents count only in the Advantage Dice System", "Use `rules advantage`, or leave them out."
        )
    sheet, book_dice = _sheet(new)
    typed_die = bool(new.hd) and draft.state.rules.class_of(sheet) is not None
    in_play = with_class(sheet, class_supplies(draft.state.rules, sheet, typed_die))
    events = []
    for name, own_hp in zip(_names(draft, new), _own_hit_points(new), strict=True):
        max_hp, rolled = (own_hp, None) if own_hp else _hit_points(draft, new, in_play, book_dice)
        stem = new.name if new.count else None
        events.append(
            Added(
                creature_id(name, draft.entry),
                name,
                sheet,
                max_hp,
                new.current,
                rolled,
                stem,
                typed_die,
                new.kind == "monster" and new.level == 1,
                new.party,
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
    highest = highest_number(draft.state, new.name)
    if new.count:
        return [f"{new.name}-{number}" for number in range(highest + 1, highest + new.count + 1)]
    if highest and name_key(new.name) not in draft.state.ids_by_name:
        raise Refusal(
            f"{new.name} could be confused with the numbered ones on the roster",
            f"Add the next of them with `add {words.quote(new.name)} --count 1`, or choose another name.",
        )
    return [new.name]


def _sheet(new: Recruit) -> tuple[Sheet, Dice | None]:
    """The dice are a bestiary's hit dice, if that is what `--hd` gave."""
    hit_die, level, book_dice = Sheet().hit_die, new.level, None
    written = (new.hd or "").lower()
    if new.kind == "pc" and (a_die_a_level := re.fullmatch("([1-9][0-9]?)(d[0-9]+)", written)):
        hit_die, level = recruit.hit_die(a_die_a_level[2]), level or int(a_die_a_level[1])
    elif written and (new.kind == "pc" or (new.kind == "npc" and re.fullmatch("1?d[0-9]+", written))):
        hit_die = recruit.hit_die(written)
    elif written:
        book_dice = exported_hit_dice.read(written).dice
        hit_die = book_dice.terms[0][1] if book_dice.terms else hit_die
    shown = (book_dice or new.hp) if new.kind == "monster" else None
    as_given = {
        key: value for key, value in vars(new).items() if key in Sheet.__struct_fields__ and value is not None
    }
    as_given |= {"level": level or 1, "hit_die": hit_die, "hit_dice": shown and str(shown)}
    return Sheet(**as_given), book_dice


def _hit_points(
    draft: Draft, new: Recruit, sheet: Sheet, book_dice: Dice | None
) -> tuple[int | None, str | None]:
    if amount := new.hp or book_dice:
        return (max(1, amount.average), None) if new.average else draft.roll(amount, at_least=1)
    if draft.state.rules.hp == "tier":
        return None, None
    if new.kind == "monster":
        raise Refusal(
            f"{new.name} has no hit points", "Give the HP (--hp 9), or hit dice to roll (--hd 2+1)."
        )
    if new.average:
        return levels.starting_average(sheet), None
    rolled = levels.starting_dice(sheet)
    return draft.roller(rolled), rolled


def settled(draft: Draft, events: Sequence[Added]) -> list[Event]:
    """With their ids, and those of their leaders, who may be newcomers too."""
    events = _keeping_identities(draft, events)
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


def _keeping_identities(draft: Draft, events: Sequence[Added]) -> list[Added]:
    """An amended `add` keeps its creatures' ids, by name or else by order, for later entries' sake."""
    earlier = {name_key(event.name): event.who for event in draft.earlier if isinstance(event, Added)}
    if not earlier:
        return list(events)
    names = {name_key(event.name) for event in events}
    spare = [who for name, who in earlier.items() if name not in names]
    taken = set(earlier.values())
    kept = []
    for event in events:
        who = earlier.get(name_key(event.name)) or (spare.pop(0) if spare else None)
        # The id that its name would give may belong to one that an earlier amendment renamed.
        who = who or (creature_id(event.name, draft.history().head + 1) if event.who in taken else event.who)
        kept.append(structs.replace(event, who=who))
    return kept
